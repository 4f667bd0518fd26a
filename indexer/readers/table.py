"""Tables of papers: CSV, TSV and workbooks, with the header wherever it is."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from indexer.errors import InputError
from indexer.paper import Paper, Problem, Wanted
from indexer.readers import lists, rows
from indexer.readers.content import Content
from indexer.readers.fields import Fields, Values
from indexer.readers.records import Record, checked
from indexer.readers.rows import Row
from indexer.readers.vocabulary import RIS, WEB_OF_SCIENCE, WORDS, Vocabulary, key_of

_TEXT = {"title", "abstract"}
_IDS = {"doi", "pmid", "pmcid"}
_TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|count)( (number of )?(paper|article|record|result)s)?\b[\d\s:=.,%]*", re.I
)


def fields_named(sample: str) -> int:
    """How many of a paper's fields the text has columns for. One known word is a header only at the very top."""
    start = rows.first_rows(sample, rows.best_delimiter(sample, _score))
    if _is_by_row(start):
        return len(_known([row.cells[0] for row in start], WORDS))
    if (score := _score(start)) != 1:
        return score
    for at, row in enumerate(start[:4]):
        if _score([row]):
            if len(row.cells) > 1:
                return int(all(len(each.cells) == len(row.cells) for each in start[at : at + 2]))
            return int(key_of(row.cells[0]) in WORDS["title"] and "\nabstract" not in sample.lower())
    return 0


def read(content: Content) -> Iterator[Record]:
    found = False
    for sheet in rows.sheets(content, _score):
        start = list(islice(sheet, rows.LOOKAHEAD))
        if _score(start):
            found = True
            at = max(range(len(start)), key=lambda at: _score(start[at : at + 1]))
            if _is_by_row(start):
                yield from _by_row(chain(start, sheet))
            else:
                yield from _by_column(start[at], chain(start[at + 1 :], sheet))
        elif start and lists.is_list("\n".join(" ".join(row.cells) for row in start)):
            found = True
            yield from lists.wanted(" ".join(row.cells) for row in chain(start, sheet))
    if not found:
        raise InputError("No column is headed Title, Abstract, DOI or PMID. Add a header row that names them.")


def _known(cells: list[str], vocabulary: Vocabulary) -> set[str]:
    keys = {key_of(cell) for cell in cells if len(cell) < 80}
    fields = {field for field, names in vocabulary.items() if not keys.isdisjoint(names)}
    return fields if fields & (_TEXT | _IDS) and (vocabulary is WORDS or len(fields) > 2) else set()


def _vocabulary(cells: list[str]) -> Vocabulary:
    return max((WORDS, WEB_OF_SCIENCE, RIS), key=lambda vocabulary: len(_known(cells, vocabulary)))


def _score(start: list[Row]) -> int:
    """The most fields that any one row of short cells names."""
    headers = (row.cells for row in start if row.cells[0] == "TITLE" or max(map(len, row.cells)) < 120)
    return max((len(_known(cells, _vocabulary(cells))) for cells in headers), default=0)


def _by_column(header: Row, body: Iterable[Row]) -> Iterator[Record]:
    vocabulary, keys = _vocabulary(header.cells), list(map(key_of, header.cells))
    has_text = bool(_known(header.cells, vocabulary) & _TEXT)
    for number, cells, is_broken in body:
        if cells == header.cells:  # Files that were joined.
            continue
        if _TOTAL.fullmatch(" ".join(cells).strip()):
            continue
        if is_broken or any(cell.strip() for cell in cells[len(keys) :]):
            why = "opens a quote that is never closed" if is_broken else "has more cells than the header has"
            yield Problem("", f"Row {number} {why}, so it was left out.")
            continue
        values: Values = {}
        for key, cell in zip(keys, cells, strict=False):
            if cell:
                values.setdefault(key, []).append(cell)
        paper = Fields(values, vocabulary).paper("wos" if vocabulary is WEB_OF_SCIENCE else "table")
        yield checked(paper, f"Row {number}") if has_text else _wanted(paper, number)


def _wanted(paper: Paper, number: int) -> Wanted | Problem:
    identifier = paper.pmid or paper.doi or paper.pmcid
    return Wanted(identifier) if identifier else Problem("", f"Row {number} has no PMID, PMCID or DOI.")


def _is_by_row(start: list[Row]) -> bool:
    """Embase can put each field on a row of its own."""
    return {"TITLE", "AUTHOR NAMES"} <= {row.cells[0] for row in start if len(row.cells) > 1}


def _by_row(body: Iterable[Row]) -> Iterator[Record]:
    values: Values = {}
    for _, (name, *cells), _ in chain(body, [Row(0, ["TITLE"])]):
        if name == "TITLE" and "title" in values:
            yield checked(Fields(values, WORDS).paper("table"), "A record")
            values = {}
        values[key_of(name)] = cells
