"""Filters for templates: numbers, dates and names as people write them."""

import html
import re
from collections.abc import Callable, Iterable
from datetime import datetime

from markupsafe import Markup

from indexer.search.request import BANDS
from indexer.search.shapes import Piece


def number(value: int) -> str:
    return f"{value:,}"


def counted(value: int, noun: str, plural: str = "") -> str:
    return f"{value:,} {noun if value == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    return ">99%" if 0.995 <= share < 1 else "<1%" if 0 < share <= 0.005 else f"{share:.0%}"


def day(moment: str) -> str:
    time = datetime.fromisoformat(moment).astimezone()
    return f"{time.day} {time:%b %Y}"


def day_and_time(moment: str) -> str:
    return f"{day(moment)}, {datetime.fromisoformat(moment).astimezone():%H:%M %Z}"


def short_name(author: str) -> str:
    """From "Brenner, Sydney" to "Brenner S"."""
    family, _, given = author.partition(", ")
    names = given.replace(".", " ").replace("-", " ").split()
    initials = "".join(name if name.isupper() and len(name) <= 3 else name[0] for name in names)
    return f"{family} {initials}" if 0 < len(initials) <= 4 else author


def full_name(author: str) -> str:
    """From "Brenner, Sydney" to "Sydney Brenner"."""
    return " ".join(reversed(author.split(", "))) if author.count(", ") == 1 else author


def phrase(text: str) -> str:
    """As a query for these words in this order."""
    return '"{}"'.format(text.replace('"', " "))


def byline(authors: list[str]) -> str:
    """The first two and the last, who in biology leads the lab."""
    shown = authors if len(authors) <= 4 else [*authors[:2], "…", authors[-1]]
    return ", ".join(map(short_name, shown)).replace(", …,", " …")


def band(probability: float) -> str:
    return next(name for name, (low, high) in BANDS.items() if low <= probability < high)


def with_bold_label(paragraph: str) -> str:
    """For a part of a structured abstract, such as "Methods and Findings: …"."""
    label = re.match(r"[A-Z][A-Za-z/&]+(,? [A-Za-z/&]+){0,3}:(?= )", paragraph)
    return Markup("<strong>{}</strong>{}").format(label[0], paragraph[label.end() :]) if label else paragraph


def marked(pieces: Iterable[Piece]) -> Markup:
    return Markup("".join(f"<mark>{html.escape(text)}</mark>" if hit else html.escape(text) for text, hit in pieces))


FILTERS: dict[str, Callable[..., str]] = {
    each.__name__: each
    for each in (number, counted, percent, day, day_and_time, full_name, phrase, byline, band, with_bold_label, marked)
}
