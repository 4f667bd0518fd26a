"""Years of publication and times of arrival, as people type them."""

import re
from datetime import UTC, datetime, timedelta

from indexer.times import stamp

RECENT_DAYS = {"week": 7, "month": 31, "year": 365}
LAST_RUN = "run"

# PubMed's dates, such as 2010/03/15:2015, count by their years.
_YEAR = r"([0-9]{4})(?:/[0-9]{1,2}){0,2}"
_YEARS = re.compile(rf"(?:{_YEAR}|\*)?\s*(-|–|—|:|\.\.|to)?\s*(?:{_YEAR}|\*)?")
_COMPARISON = re.compile(r"([<>])(=?)\s*([0-9]{4})")
_DAY_LENGTH = len("2026-01-31")


def read_years(text: str) -> str | None:
    """As "2015", "2010-2015", "2010-" or "-2015"."""
    text = " ".join(text.lower().strip("[]").split())
    if match := _COMPARISON.fullmatch(text):
        step = 0 if match[2] else 1
        return f"{min(int(match[3]) + step, 9999):04}-" if match[1] == ">" else f"-{max(int(match[3]) - step, 0):04}"
    if not (match := _YEARS.fullmatch(text)) or not (match[1] or match[3]):
        return None
    first, dash, last = match.groups("")
    if not dash:
        return None if last else first
    if first and last:
        first, last = sorted((first, last))
    return first if first == last else f"{first}-{last}"


def year_bounds(years: str) -> tuple[int, int]:
    """The first and last year of what `read_years` gave."""
    return int(years.partition("-")[0] or 0), int(years.rpartition("-")[2] or 9999)


def read_added(text: str) -> str | None:
    if text.lower() in (*RECENT_DAYS, LAST_RUN):
        return text.lower()
    # A time zone's plus sign, put in a URL as it is, arrives as a space.
    text = re.sub(r"(?<=:\d\d) (?=\d\d:\d\d)|(?<=\.\d{3}) (?=\d\d:\d\d)", "+", text)
    try:
        return text if any(added_bounds(text)) else None
    except ValueError, OverflowError:
        return None


def added_bounds(added: str) -> tuple[str, str]:
    """From when, and until before when; either may be empty. A lone date means since then; a last day is included."""
    if added in RECENT_DAYS:
        # To the hour, so that the engine can answer from its cache.
        hour = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
        return stamp(hour - timedelta(days=RECENT_DAYS[added])), ""
    start, _, end = (part.strip() for part in added.partition(".."))
    return _moment(start, 0), _moment(end, 1 if len(end) <= _DAY_LENGTH else 0)


def _moment(text: str, days_later: int) -> str:
    if not text:
        return ""
    moment = datetime.fromisoformat(text) + timedelta(days=days_later)
    return stamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
