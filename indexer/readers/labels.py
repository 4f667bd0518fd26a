"""Label files, lists of papers and tables of verdicts, as people save them."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from indexer.errors import InputError
from indexer.identifiers import is_public, normalise
from indexer.paper import Problem
from indexer.readers import lists, rows, unpacking
from indexer.readers.rows import Row
from indexer.readers.vocabulary import WORDS, key_of

VERDICT_COLUMNS = ("paper", "scheme", "category", "verdict", "author", "time", "note", "via", "doi", "pmid", "title")

_YES = {"yes", "y", "1", "1.0", "true", "x", "+", "✓", "✔"}
_NO = {"no", "n", "0", "0.0", "false", "", "-"}
_CATEGORY_COLUMN = re.compile(r"(?:categor(?:y|ies)|labels?|class(?:es)?|topics?|subjects?|tags?)\d*")
_OTHER_COLUMNS = {key for keys in WORDS.values() for key in keys} | {"comment", "comments", "curator", "time"}


class LabelRow(NamedTuple):
    paper: str  # As typed.
    categories: list[str]  # Empty for "none of them". A name that the scheme lacks stays as typed.


def read_labels(path: Path, categories: Sequence[str]) -> list[LabelRow]:
    """One row for each paper, however many lines name it."""
    known = {_folded(name): name for name in categories} | {name: name for name in categories}

    def score(start: list[Row]) -> float:
        cells = [cell for row in start for cell in row.cells]
        named = sum(_folded(cell) in known or key_of(cell) in lists.HEADINGS for cell in cells)
        return named + sum(len(row.cells) > 1 for row in start) / (len(start) + 1)

    labels: dict[str, LabelRow] = {}
    for sheet in _sheets(path, score):
        for number, paper, cells in _labelled(path, sheet, known):
            if not paper:
                raise InputError(f"Line {number} of {path} names no paper. Put its id, DOI or PMID first.")
            found = labels.setdefault(normalise(paper), LabelRow(paper, [])).categories
            found += [name for name in dict.fromkeys(_names(cells, known)) if name not in found]
        if labels:  # Further sheets are notes.
            break
    return list(labels.values())


def read_identifiers(text: str) -> list[str]:
    return lists.identifiers(text)


def read_identifier_file(path: Path) -> list[str]:
    """A bare list, or the column of a table that names its papers."""
    for sheet in _sheets(path, lambda start: sum(len(_paper_columns(row)) for row in start if len(row.cells) > 1)):
        at = next((at for at, row in enumerate(sheet[: rows.LOOKAHEAD]) if _paper_columns(row)), None)
        if at is not None and len(sheet[at].cells) > 1:
            columns = _paper_columns(sheet[at])
            return list(dict.fromkeys(filter(None, (_paper(row, columns) for row in sheet[at + 1 :]))))
        if found := lists.identifiers("\n".join("\t".join(row.cells) for row in sheet)):
            return found
    return []


def read_verdict_table(path: Path) -> list[dict[str, str]] | None:
    """Each row with all of VERDICT_COLUMNS, or None if the file is not such a table."""
    for sheet in _sheets(path, lambda start: any(map(_is_verdict_header, start))):
        for at, header in enumerate(sheet[: rows.LOOKAHEAD]):
            if _is_verdict_header(header):
                keys = list(map(key_of, header.cells))
                found = (dict(zip(keys, row.cells, strict=False)) for row in sheet[at + 1 :] if row != header)
                return [
                    {key: row.get(key, "") if key == "note" else row.get(key, "").strip() for key in VERDICT_COLUMNS}
                    for row in found
                ]
    return None


def _sheets(path: Path, score: rows.Score) -> list[list[Row]]:
    sheets: list[list[Row]] = []
    for content in unpacking.contents(path):
        try:
            if isinstance(content, Problem):
                raise InputError(content.reason)
            if not rows.is_workbook(content.head) and (content.head[:4] == b"%PDF" or "\0" in content.sample):
                raise InputError("It is not a table. Save it as tab-separated text, CSV or xlsx.")
            sheets += map(list, rows.sheets(content, score))
        except Exception as error:  # Each kind of archive and workbook has errors of its own.
            raise InputError(f"{path}: {unpacking.problem('', error).reason}") from None
    if broken := next((row for sheet in sheets for row in sheet if row.is_broken), None):
        raise InputError(f"Line {broken.number} of {path} opens a quote that is never closed. Close or remove it.")
    return sheets


def _is_verdict_header(row: Row) -> bool:
    return {"scheme", "category", "verdict"} <= set(map(key_of, row.cells)) and bool(_paper_columns(row))


def _labelled(path: Path, sheet: list[Row], known: dict[str, str]) -> Iterator[tuple[int, str, list[str]]]:
    sheet = [Row(row.number, [cell.strip() for cell in row.cells]) for row in sheet]
    margin = min((next(at for at, cell in enumerate(row.cells) if cell) for row in sheet if any(row.cells)), default=0)
    sheet = [Row(number, cells[margin:]) for number, cells, _ in sheet if any(cells)]
    at = next((at for at in range(min(len(sheet), 10)) if _is_header(sheet[at], sheet[at + 1 : at + 9], known)), None)
    if at is None:
        for number, (paper, *cells), _ in _without_title(sheet, known):
            first, _, rest = paper.partition(" ")  # Typed with a space for the tab.
            yield (number, first, [rest]) if not any(cells) and _folded(rest) in known else (number, paper, cells)
        return
    header, body = sheet[at].cells, [row for row in sheet[at + 1 :] if _is_data(row) and row.cells != sheet[at].cells]
    papers, keys = _paper_columns(sheet[at]) or [0], list(map(key_of, header))
    if "verdict" in keys:
        raise InputError(f"{path} has a verdict column, so it needs the columns paper, scheme, category and verdict.")
    others = [
        n
        for n, key in enumerate(keys)
        if n not in papers and (key not in _OTHER_COLUMNS or _folded(header[n]) in known)
    ]
    named = [n for n in others if _CATEGORY_COLUMN.fullmatch(keys[n])]
    if is_matrix := _is_matrix(sheet[at], body, known):  # A column of remarks is no category.
        others = [n for n in others if _folded(header[n]) in known or all(_is_mark(row, n) for row in body)]
    for row in body:
        cells = row.cells + [""] * (len(header) - len(row.cells))
        if is_matrix:
            chosen = [header[n] for n in others if keys[n] and _is_yes(path, row.number, cells[n])]
        else:
            chosen = [cells[n] for n in others if not named or n in named or not keys[n]] + cells[len(header) :]
        yield row.number, _paper(row, papers), chosen


def _is_header(row: Row, below: list[Row], known: dict[str, str]) -> bool:
    if _is_matrix(row, below, known):
        return True
    return bool(_paper_columns(row)) and not any(_folded(cell) in known for cell in row.cells[1:])


def _is_matrix(header: Row, below: list[Row], known: dict[str, str]) -> bool:
    """Categories across the top, and yes or no under them."""
    columns = [at for at, cell in enumerate(header.cells) if at and _folded(cell) in known]
    marks = [row.cells[at].lower() for row in below[:8] for at in columns if at < len(row.cells) and row.cells[at]]
    return bool(marks) and sum(mark in _YES or mark in _NO for mark in marks) > len(marks) / 2


def _is_mark(row: Row, column: int) -> bool:
    return "".join(row.cells[column : column + 1]).lower() in _YES | _NO


def _is_yes(path: Path, number: int, cell: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise InputError(f"Line {number} of {path} has “{cell[:40]}” under a category. Write yes, no, 1 or 0.")
    return cell.lower() in _YES


def _is_data(row: Row) -> bool:
    return not row.cells[0].startswith("#")


def _without_title(sheet: list[Row], known: dict[str, str]) -> list[Row]:
    """A title or an unknown header names no category, and does not start as the rows under it do."""
    sheet = list(filter(_is_data, sheet))
    numbered = sum(any(map(str.isdigit, row.cells[0])) for row in sheet) >= len(sheet) / 2
    for at, (_, cells, _) in enumerate(sheet[:5]):
        words = cells[0].split()
        like_an_id = len(words) == 1 and "=" not in cells[0] and (not numbered or any(map(str.isdigit, cells[0])))
        if (
            like_an_id
            or is_public(cells[0])
            or any(name in known for name in _names([*cells[1:], " ".join(words[1:])], known))
        ):
            return sheet[at:]
    return sheet


def _paper_columns(header: Row) -> list[int]:
    """Best first: a column of plain ids may only count the rows."""
    keys = list(map(key_of, header.cells))
    return sorted((at for at, key in enumerate(keys) if key in lists.HEADINGS), key=lambda at: keys[at] == "id")


def _paper(row: Row, columns: list[int]) -> str:
    return next((cell for at in columns if at < len(row.cells) and (cell := row.cells[at].strip())), "")


def _names(cells: list[str], known: dict[str, str]) -> Iterator[str]:
    for cell in filter(None, cells):
        if name := known.get(cell) or known.get(_folded(cell)):
            yield name
            continue
        for separator in ";|\n,":  # Several in one cell.
            parts = [part.strip() for part in cell.split(separator)]
            if any(_folded(part) in known for part in parts):
                yield from _names(parts, known)
                break
        else:
            yield cell


def _folded(name: str) -> str:
    return "".join(normalise(f"id:{name}")[3:].split())
