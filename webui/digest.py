"""What a week brought."""

from datetime import date, datetime, time, timedelta

from flask import Blueprint, render_template, request

from indexer.errors import InputError
from indexer.search import news
from indexer.search.request import SearchRequest
from indexer.search.results import search
from webui.current import view

pages = Blueprint("digest", __name__)

_WEEK, _DAY = timedelta(days=7), timedelta(days=1)


@pages.get("/digest")
def digest() -> str:
    last = last_day()
    week = week_until(last)
    return render_template(
        "digest.html",
        digest=week,
        first=last - _WEEK + _DAY,
        last=last,
        earlier=last - _WEEK,
        later=min(last + _WEEK, date.today()) if last < date.today() else None,
        latest=None if week.total else _day_of_last_addition(),
    )


def last_day() -> date:
    typed = request.args.get("until", "").strip()
    try:
        return min(max(date.fromisoformat(typed), date(2000, 1, 1)), date.today()) if typed else date.today()
    except ValueError:
        raise InputError("The week’s last day, until, must be a date such as 2026-01-31.") from None


def week_until(last: date) -> news.Digest:
    end = datetime.combine(last + _DAY, time())
    return news.digest(view(), (end - _WEEK).astimezone(), end.astimezone())


def _day_of_last_addition() -> date | None:
    hits = search(view(), SearchRequest(sort="added", size=1), authors=False).hits
    return datetime.fromisoformat(hits[0].added).astimezone().date() if hits else None
