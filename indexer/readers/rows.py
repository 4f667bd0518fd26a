"""The rows of a table, from delimited text or a workbook."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from indexer.errors import InputError
from indexer.readers import limits
from indexer.readers.content import Content
from indexer.writers.table import unguarded

LOOKAHEAD = 40  # How far down a header may be.
_BLANK = re.compile(r"[\s-]*|```\w*")  # With rules, and the fences that come with a copied table.
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    number: int
    cells: list[str]
    is_broken: bool = False  # It opens a quote that is never closed.


Score = Callable[[list[Row]], float]


def is_workbook(head: bytes) -> bool:
    return head.startswith((b"PK\3\4", _OLD_EXCEL))


def sheets(content: Content, score: Score) -> Iterator[Iterator[Row]]:
    """The rows that are not empty. Text is split at the delimiter that makes its first rows score best."""
    if not is_workbook(content.head):
        yield delimited(content.lines(), best_delimiter(content.sample, score))
        return
    data = content.whole(limits.WHOLE_FILE_SIZE)
    for sheet in _xls(data) if data.startswith(_OLD_EXCEL) else _xlsx(data):
        rows = (Row(number, list(map(_text, values))) for number, values in enumerate(sheet, 1))
        yield (row for row in rows if any(row.cells))


def best_delimiter(sample: str, score: Score) -> str:
    return max("\t,;|", key=lambda delimiter: score(first_rows(sample, delimiter)))


def first_rows(sample: str, delimiter: str) -> list[Row]:
    return list(islice(delimited(io.StringIO(sample), delimiter), LOOKAHEAD))


def delimited(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """A stray quote, which exports that never quote are full of, spoils no row but its own."""
    csv.field_size_limit(limits.RECORD_SIZE)
    source, number = iter(lines), 1
    again: deque[str] = deque()
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        while line := (again.popleft() if again else next(source, "")):
            taken.append(line)
            yield line

    while True:
        taken.clear()
        broken = False
        try:
            cells = next(csv.reader(recorded(), delimiter=delimiter, strict=True, skipinitialspace=True), None)
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            line = taken[0].rstrip("\r\n")
            broken = delimiter != "\t" and line.count('"') % 2 == 1
            loose = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
            cells = line.split("\t") if delimiter == "\t" else next(loose)
        if cells is None:
            return
        if not all(map(_BLANK.fullmatch, cells)):
            yield Row(number, list(map(_cell, cells)), broken)
        number += len(taken)


def _cell(text: str) -> str:
    """Exporters write ="0123" to keep a spreadsheet from making it a number."""
    return text[2:-1] if text.startswith('="') and text.endswith('"') else unguarded(text)


def _xlsx(data: bytes) -> Iterator[Iterable[Iterable[object]]]:
    from openpyxl import load_workbook

    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False).worksheets:
        sheet.reset_dimensions()  # Some exporters state a wrong size.
        yield sheet.iter_rows(values_only=True)


def _xls(data: bytes) -> Iterator[Iterable[Iterable[object]]]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)
    except xlrd.XLRDError:
        raise InputError("It is an office document of a kind that is not read. Save it as PDF, CSV or xlsx.") from None
    for sheet in book.sheets():
        yield (
            [xlrd.xldate_as_datetime(c.value, book.datemode) if c.ctype == xlrd.XL_CELL_DATE else c.value for c in row]
            for row in sheet.get_rows()
        )


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return "" if value is None else unguarded(str(value).replace("_x000D_", ""))
