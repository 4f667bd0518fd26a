"""The library's dictionary of abbreviations."""

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from flask import Blueprint, Response, render_template, request

from indexer.writers.table import write_table
from webui.current import view
from webui.downloads import attachment

if TYPE_CHECKING:
    from indexer.abbreviations.dictionary import Dictionary, Entry

pages = Blueprint("abbreviations", __name__)

_PAGE_SIZE = 50
_LAST_PAGE = 200
_LONGEST_QUERY = 300


class Lookup(NamedTuple):
    q: str
    page: int
    entries: list[Entry]
    more: bool
    size: int  # The short forms in the whole dictionary.


@pages.get("/abbreviations")
def dictionary() -> str:
    found = look_up()
    years = [year for entry in found.entries for sense in entry.senses for year in sense.years]
    span = dict.fromkeys((min(years), max(years)), 0) if years else {}  # Gives every trend the same axis.
    return render_template("abbreviations.html", found=found, span=span, trained=bool(view().generation.name))


@pages.get("/abbreviations.tsv")
def table() -> Response:
    rows = _dictionary().rows()
    return attachment(write_table(next(rows), rows, "\t"), "abbreviations.tsv", "text/tab-separated-values")


def look_up() -> Lookup:
    typed, known = request.args.get("q", "").strip()[:_LONGEST_QUERY], _dictionary()
    page = min(max(request.args.get("page", 1, int), 1), _LAST_PAGE)
    end = page * _PAGE_SIZE
    entries = list(islice(known.search(typed, end + 1) if typed else known, end - _PAGE_SIZE, end + 1))
    return Lookup(typed, page, entries[:_PAGE_SIZE], len(entries) > _PAGE_SIZE and page < _LAST_PAGE, len(known))


def _dictionary() -> Dictionary:
    from indexer.abbreviations.dictionary import Dictionary

    return view().models.dictionary or Dictionary()
