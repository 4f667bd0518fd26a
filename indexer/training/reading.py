"""The library as a corpus. The last run's is kept on disk, so that a weekly run reads only what has changed."""

import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from zipfile import BadZipFile

from indexer import progress, workers
from indexer.batches import batches, characters
from indexer.entry import Entry
from indexer.files import replacing
from indexer.live.findings import Definitions, definitions_job
from indexer.paper import Paper
from indexer.parts import Parts
from indexer.store.generations import Generation
from indexer.store.papers import Papers
from indexer.text.corpus import Corpus

_JOB_CHARACTERS = 1_000_000


class Reader:
    def __init__(self, papers: Papers, folder: Path, abbreviations: Definitions) -> None:
        """`abbreviations` has those that are known already, and gains the rest."""
        self._papers, self._abbreviations = papers, abbreviations
        self._cache = folder / "cache" / "corpus.npz"

    def read(self, generation: Generation, since: Generation | None) -> Corpus:
        """The papers as they were at the generation's mark."""
        corpus = (since and self._revised(since, generation.mark)) or self._whole(generation.mark)
        shutil.rmtree(self._cache.parent, ignore_errors=True)
        with suppress(OSError):  # The next run only takes longer.
            self._cache.parent.mkdir(mode=0o700)
            with replacing(self._cache) as file:
                facts, arrays = corpus.to_parts()
                Parts(facts | {"created": generation.created, "mark": generation.mark}, arrays).write(file)
        return corpus

    def _whole(self, mark: int) -> Corpus:
        return Corpus.of(self._with_abbreviations(self._papers.active(mark), self._papers.count()))

    def _revised(self, since: Generation, mark: int) -> Corpus | None:
        try:
            with self._cache.open("rb") as file:
                parts = Parts.read(file)
        except OSError, BadZipFile, EOFError, ValueError:
            return None
        if parts.facts["created"] != since.created:
            return None
        changed = set(self._papers.changed_since(parts.facts["mark"]))
        entries = self._papers.active(mark, after=parts.facts["mark"])
        corpus = Corpus.from_parts(parts)
        del parts  # Or the old fields would outlive their revision.
        return corpus.revised(changed, self._with_abbreviations(entries, len(changed)))

    def _with_abbreviations(self, entries: Iterable[Entry], total: int) -> Iterator[Paper]:
        """Other cores look for them while this one numbers the words."""
        waiting: deque[list[Paper]] = deque()

        def jobs() -> Iterator[workers.Job[Definitions]]:
            for batch in batches((entry.paper for entry in entries), characters, _JOB_CHARACTERS):
                waiting.append(batch)
                yield partial(definitions_job, [paper for paper in batch if paper.id not in self._abbreviations])

        results: Iterator[Definitions] = workers.in_order(jobs())
        done = 0
        for found in results:
            self._abbreviations |= found
            yield from (batch := waiting.popleft())
            done += len(batch)
            progress.tick(f"Read {done:,} of {total:,} papers")
