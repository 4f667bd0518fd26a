"""The history of runs."""

from dataclasses import asdict, dataclass, field
from typing import Literal

from indexer.store.connection import Json
from indexer.store.index import Index

Outcome = Literal["running", "promoted", "held", "failed", "interrupted"]


@dataclass
class Run:
    id: str
    started: str
    trigger: Literal["manual", "schedule"]
    outcome: Outcome = "running"
    finished: str | None = None
    seconds: float = 0
    generation: str | None = None
    papers: int = 0
    new_papers: int = 0
    steps: list[Json] = field(default_factory=list)  # Each has a name and its seconds.
    doing: str = ""
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Runs:
    def __init__(self, index: Index) -> None:
        self._index = index

    def save(self, run: Run) -> None:
        self._index.write([(run.id, asdict(run))])
        self._index.refresh()

    def latest(self, count: int) -> list[Run]:
        """Newest first."""
        hits = self._index.search({"size": count, "sort": [{"started": "desc"}]})["hits"]["hits"]
        return [Run(**hit["_source"]) for hit in hits]
