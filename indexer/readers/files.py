"""Files and folders to records."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path

from indexer.errors import InputError
from indexer.paper import Problem
from indexer.readers import json_files, xml_files
from indexer.readers.records import Record


def read(paths: Iterable[Path]) -> Iterator[Record]:
    for path in paths:
        if path.is_dir():
            yield from read(sorted(each for each in path.iterdir() if not each.name.startswith(".")))
            continue
        try:
            with path.open("rb") as raw:
                stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
                reader = xml_files.read if stream.peek(9).lstrip()[:1] == b"<" else json_files.read_lines
                for record in reader(stream):
                    yield record._replace(file=str(path)) if isinstance(record, Problem) else record
        except (InputError, OSError, EOFError) as error:
            yield Problem(str(path), str(error))
