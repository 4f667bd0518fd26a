"""Building a generation out of sight."""

from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from itertools import batched
from pathlib import Path

import orjson

from indexer import progress
from indexer.curation.judging import all_verdicts
from indexer.entry import Entry
from indexer.live.findings import Definitions
from indexer.live.sync import sync
from indexer.live.view import Context, View
from indexer.store.connection import Json
from indexer.store.covers import IndexCovers
from indexer.store.documents import (
    CLUSTER_FIELDS,
    Findings,
    abbreviation_fields,
    cluster_fields,
    label_fields,
    text_fields,
)
from indexer.store.generations import Generation
from indexer.text.vocabulary import Vocabulary
from indexer.times import now
from indexer.training.learning import Lesson, fingerprint_of_files, vocabulary_files
from indexer.training.reading import Reader
from indexer.training.recording import Recorder

MUCH_GROWTH = 1.25
A_HAIR = 0.03  # A probability that moved by less is not worth indexing the paper again.
_COMPARED = ("categories", "model_categories", *CLUSTER_FIELDS)


class Build:
    def __init__(self, context: Context, folder: Path, afresh: bool) -> None:
        """Fixes the moment that the generation is learned from. A sync brings in what comes later."""
        self._context, self._store, self._folder = context, context.store, folder
        self._schemes = list(context.schemes.all().values())
        self._vocabulary_files = vocabulary_files(folder)
        vocabulary = fingerprint_of_files(self._vocabulary_files)
        with self._store.writing() as hold:
            live = self._store.live()
            sync(context, live, hold)
            self.live = View(context, live)
            self._banned = sorted(
                {p for edit in self._store.decisions.edits() if edit.action == "ban" for p in edit.phrases}
            )
            self._verdicts, _ = all_verdicts(self._store)
            recipe = {"vocabulary": vocabulary, "banned": self._banned, "litgrove": version("litgrove")}
            papers, fitted_on = self._store.papers.count(), live.facts.get("fitted_on", 0)
            self._refit = (
                afresh
                or self._schemes != self.live.models.schemes
                or recipe != live.facts.get("recipe")
                or not fitted_on / MUCH_GROWTH < papers < fitted_on * MUCH_GROWTH
            )
            self.generation = Generation(
                self._store.generations.index_name(hold.sequence),
                name=f"g{hold.sequence}",
                created=now(),
                schemes=[asdict(scheme) for scheme in self._schemes],
                mark=hold.sequence,
                facts={
                    "recipe": recipe,
                    "fitted_on": papers if self._refit else fitted_on,
                    "since": live.created if live.name else "",
                },
            )
            self._cloned = not self._refit and self._store.generations.is_current(live)
            if self._cloned:
                self._store.generations.clone(live, self.generation)
            else:
                tags = [scheme.tag(category) for scheme in self._schemes for category in scheme.categories]
                self._store.generations.create(self.generation, tags)
        self._index = self._store.generations.index(self.generation)
        self._source = self._index if self._cloned else self.live.index
        self._indexed: dict[str, bytes] = {}

    def learn(self, recorder: Recorder) -> Lesson:
        models, generations = self.live.models, self._store.generations
        vocabulary = Vocabulary.read(self._vocabulary_files)
        with recorder.step("Reading the papers"):
            abbreviations, since = self._recall(), None if self._refit else self.live.generation
            corpus = Reader(self._store.papers, self._folder, abbreviations).read(self.generation, since)
            lesson = Lesson(self._schemes, self._verdicts, corpus, abbreviations)
            covers = IndexCovers(self._source, frozenset(lesson.corpus.ids))
        with recorder.step("Sorting into categories"):
            lesson.classify(covers, None if self._refit else models.classifier)
        with recorder.step("Growing the clusters"):
            ids = self._store.state("library")
            first_id = (ids.get("clusters") or {"next_id": 1})["next_id"]
            lesson.cluster(covers, vocabulary, self._banned, first_id, models.forest, self._refit)
            ids.put("clusters", {"next_id": lesson.forest.next_id_})
        with recorder.step("Indexing"):
            for part, data in lesson.models():
                generations.put_model(self.generation, part, data)
            if self._vocabulary_files:
                generations.put_model(self.generation, "vocabulary", orjson.dumps(vocabulary.to_json()))
            generations.save(self.generation)
            lesson.fill_added_clusters(self._context.taxonomy(self.generation), covers)
            self._index.write(self._documents(lesson))
            self._index.refresh()
        return lesson

    def _recall(self) -> Definitions:
        """Notes what the clone holds, and gives the abbreviations that need not be looked for again."""
        abbreviations = {}
        if self.live.generation.facts.get("recipe", {}).get("litgrove") == version("litgrove"):
            fields = (*_COMPARED, "probability") if self._cloned else ()
            for document in self._source.scan(fields=["id", "abbreviations", *fields], size=5000):
                abbreviations[document["id"]] = Findings.from_document(document).abbreviations
                document.pop("abbreviations", None)
                self._indexed[document["id"]] = orjson.dumps(document)
        return abbreviations

    def _documents(self, lesson: Lesson) -> Iterator[tuple[str, Json]]:
        taxonomy = self._context.taxonomy(self.generation)
        rows = {id: row for row, id in enumerate(lesson.corpus.ids)}

        def computed(ids: list[str]) -> Json:
            findings = lesson.findings(rows[ids[0]])
            fields = label_fields(findings, self._verdicts.get(ids[0], []), self._schemes)
            return fields | cluster_fields(ids, findings.placed, fields.get("categories", ()), taxonomy)

        entries: Iterator[Entry] = self._store.papers.active(self.generation.mark)
        changed = list(rows)
        if self._cloned:
            changed = [id for id in rows if _differs(computed([id]), orjson.loads(self._indexed.get(id, b"{}")))]
            entries = (entry for ids in batched(changed, 500) for entry in self._store.papers.get(ids).values())
        for done, entry in enumerate(entries, start=1):
            # One that has changed since is left to the sync.
            if entry.id in rows and entry.sequence <= self.generation.mark:
                yield (
                    entry.id,
                    text_fields(entry) | abbreviation_fields(lesson.abbreviations[entry.id]) | computed(entry.ids),
                )
            if done % 250 == 0:
                progress.tick(f"Indexed {done:,} of {len(changed):,} papers")


def _differs(new: Json, old: Json) -> bool:
    if not old or any(new.get(name) != old.get(name) for name in _COMPARED):
        return True
    before = old.get("probability", {})
    return any(abs(value - before.get(name, -1)) > A_HAIR for name, value in new.get("probability", {}).items())
