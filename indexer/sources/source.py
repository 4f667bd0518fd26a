"""What every source of papers offers."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple, Protocol

from indexer.paper import Deletion, Paper, Problem

Cursor = dict[str, Any]

_OVERLAP = timedelta(days=2)  # The services keep other time zones, and index a record some hours after dating it.


class Batch(NamedTuple):
    """Store the records, then the cursor. A fetch that is given that cursor goes on from here."""

    records: list[Paper | Deletion | Problem]
    cursor: Cursor


class Source(Protocol):
    """With `since`, a query finds what is new, revised or retracted from that day on. Failures raise SourceError."""

    name: str

    def close(self) -> None: ...

    def count(self, query: str, since: date | None = None) -> int: ...

    def fetch(self, query: str, since: date | None = None, cursor: Cursor | None = None) -> Iterator[Batch]: ...

    def lookup(self, keys: Iterable[str]) -> Iterator[Paper]:
        """The papers that a search for these normalised identifiers finds, which may include others."""


def first_day(since: date) -> date:
    return since - _OVERLAP


def keys_of(paper: Paper) -> list[str]:
    ids = {"pmid": paper.pmid, "pmcid": paper.pmcid, "doi": paper.doi}
    return [f"{kind}:{value}" for kind, value in ids.items() if value]
