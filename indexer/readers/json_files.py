from collections.abc import Iterator
from typing import IO
import orjson
from indexer.paper import Paper, Problem
from indexer.readers.cleaning import line, prose
from indexer.readers.names import name
from indexer.readers.records import Record, checked


def read_lines(stream: IO[bytes]) -> Iterator[Record]:
    for number, text in enumerate(stream, 1):
        if text.strip():
            try:
                paper = Paper.from_json(orjson.loads(text))
            except (ValueError, TypeError, AttributeError):
                yield Problem("", f"Line {number} is not a JSON object.")
                continue
            paper.title, paper.abstract, paper.doi = (
                line(paper.title or ""),
                prose(paper.abstract or ""),
                (paper.doi or "").lower(),
            )
            paper.authors, paper.origin = [name(each) for each in paper.authors or ()], paper.origin or "json"
            yield checked(paper, f"Line {number}")
