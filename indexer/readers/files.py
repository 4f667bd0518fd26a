"""Files, folders and archives to records. Bad input gives a Problem, never an exception."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from indexer import workers
from indexer.errors import LimitError
from indexer.identifiers import find_database_ids
from indexer.paper import Paper, Problem
from indexer.readers import detection, limits, unpacking
from indexer.readers.content import Content
from indexer.readers.records import Record

_ONE_PAPER = ("pdf", "text", "jats", "tei")


def read(paths: Iterable[Path]) -> Iterator[Record]:
    return workers.in_order(work for path in paths for found in unpacking.contents(path) for work in _work(found))


def read_bytes(name: str, data: bytes) -> list[Record]:
    """The records in one small file that is not an archive."""
    records = list(_records(Content(name, io.BytesIO(data))))
    if len(records) == 1 and isinstance(paper := records[0], Paper) and paper.origin in _ONE_PAPER:
        paper.other_ids += find_database_ids(Path(name).name)
    return records


def _work(found: Content | Problem) -> Iterator[workers.Job[Record] | Record]:
    """Jobs for what any core can read, and records for what has to be streamed here."""
    if isinstance(found, Problem):
        yield found
        return
    try:
        if detection.is_pubmed_set(found.head):
            from indexer.readers.xml_files import pubmed_pieces

            yield from (partial(_read_piece, found.name, *piece) for piece in pubmed_pieces(found))
        elif found.is_whole or detection.is_pdf(found.head):
            yield partial(read_bytes, found.name, found.whole(limits.WHOLE_FILE_SIZE))
        else:
            yield from _records(found)
    except Exception as error:  # Whatever is wrong with one file, the others are still read.
        yield unpacking.problem(found.name, error)


def _read_piece(name: str, prolog: bytes, piece: bytes) -> list[Record]:
    from indexer.readers.xml_files import read_pubmed_piece

    return [_placed(record, name) for record in read_pubmed_piece(prolog, piece)]


def _records(content: Content) -> Iterator[Record]:
    empty, failures = True, 0
    try:
        for record in detection.reader_for(content)(content):
            yield _placed(record, content.name)
            empty, failures = False, failures + 1 if isinstance(record, Problem) else 0
            if failures >= limits.PROBLEMS:
                raise LimitError(f"The rest of it was not read, after {limits.PROBLEMS:,} unreadable records in a row.")
        if empty:
            yield Problem(content.name, "It holds no papers.")
    except Exception as error:
        yield unpacking.problem(content.name, error)


def _placed(record: Record, name: str) -> Record:
    return Problem(name, record.reason) if isinstance(record, Problem) else record
