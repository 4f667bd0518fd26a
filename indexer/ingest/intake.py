"""Storing a stream of records, a batch at a time, so that memory does not grow with it."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from indexer import progress
from indexer.batches import batches, characters
from indexer.ingest.merging import MAX_NAMESAKES, Merger, natural_id
from indexer.keys import id_key, record_keys
from indexer.live.sync import sync_live
from indexer.live.view import Context
from indexer.paper import Deletion, Paper, Problem, Wanted
from indexer.times import now

Item = Paper | Deletion | Problem | Wanted

_BATCH_CHARACTERS = 10_000_000
_TURN_FOR_OTHERS_SECONDS = 0.02


@dataclass
class Summary:
    """Counts of records. `excluded` ones are of papers that were removed or marked as out of scope."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    excluded: int = 0
    flagged: int = 0  # Deleted by their source, but kept, since a curator had labelled them.
    problems: list[Problem] = field(default_factory=list)

    def counts(self) -> dict[str, int]:
        return {name: value for name, value in vars(self).items() if name != "problems"}

    def __str__(self) -> str:
        always = ("added", "updated", "unchanged")
        return ", ".join(f"{count:,} {name}" for name, count in self.counts().items() if count or name in always)


class Intake:
    def __init__(self, context: Context, revive: bool) -> None:
        self.summary = Summary()
        self.wanted: list[str] = []
        self._context = context
        self._revive = revive

    def take(self, items: Iterable[Item]) -> None:
        """Returns once all are safely stored and searchable. One batch is stored while the next is read."""
        with ThreadPoolExecutor(1) as writer:
            storing: Future[None] | None = None
            for batch in batches(self._records(items), characters, _BATCH_CHARACTERS):
                if storing:
                    storing.result()
                    time.sleep(_TURN_FOR_OTHERS_SECONDS)
                storing = writer.submit(self._store, batch)
            if storing:
                storing.result()

    def _records(self, items: Iterable[Item]) -> Iterator[Paper | Deletion]:
        for item in items:
            if isinstance(item, Problem):
                self.summary.problems.append(item)
            elif isinstance(item, Wanted):
                self.wanted.append(item.identifier)
            else:
                yield item

    def _store(self, batch: list[Paper | Deletion]) -> None:
        store = self._context.store
        keyed = [(item, record_keys(item) if isinstance(item, Paper) else [f"pmid:{item.pmid}"]) for item in batch]
        sought = {key for _, keys in keyed for key in keys}
        sought.update(id_key(natural_id(item, keys)) for item, keys in keyed if isinstance(item, Paper))
        with store.writing() as hold:
            store.refresh()
            owners = store.papers.owners(sought)
            related = {id for key in sought & owners.keys() for id in owners[key][: _most_owners(key)]}
            merger = Merger(store.papers.get(related).values(), now(), self._revive)
            for item, keys in keyed:
                if isinstance(item, Paper):
                    outcome = merger.merge(item, keys)
                    setattr(self.summary, outcome, getattr(self.summary, outcome) + 1)
                else:
                    self._delete(merger, keys[0])
            # A survivor goes before the paper that it absorbed, so that a crash between them loses neither.
            store.papers.put(sorted(merger.changed.values(), key=lambda each: each.state == "merged"), hold.sequence)
            sync_live(self._context, hold, merger.changed)
        progress.tick(f"Storing papers: {self.summary}")

    def _delete(self, merger: Merger, key: str) -> None:
        for entry in merger.with_key(key):
            if entry.state == "active" and not entry.withdrawn:
                if self._context.store.decisions.verdicts_on([entry])[entry.id]:
                    entry.withdrawn = True
                    self.summary.flagged += 1
                else:
                    entry.state = "deleted"
                    self.summary.deleted += 1
                merger.changed[entry.id] = entry


def _most_owners(key: str) -> int | None:
    return MAX_NAMESAKES + 1 if key.startswith("title:") else None
