"""From the papers and verdicts to models, with what those say of each paper."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import orjson

from indexer.abbreviations.dictionary import Definition, Dictionary
from indexer.categories.classifier import Classifier
from indexer.categories.prediction import Prediction, Verdicts
from indexer.clusters.forest import Forest, Grove
from indexer.live.findings import Definitions, findings_at, in_added_clusters
from indexer.scheme import Scheme
from indexer.store.documents import Findings
from indexer.taxonomy import WHOLE_LIBRARY, Taxonomy
from indexer.text.corpus import Corpus
from indexer.text.covers import Covers
from indexer.text.vocabulary import Vocabulary
from indexer.verdicts import Verdict, categories_of, standing


def vocabulary_files(folder: Path) -> list[Path]:
    return sorted(path for path in (folder / "vocabularies").glob("[!.]*") if path.is_file())


def fingerprint_of_files(paths: list[Path]) -> str:
    return hashlib.blake2b(b"".join(hashlib.blake2b(path.read_bytes()).digest() for path in paths)).hexdigest()[:16]


def answers_for_learning(verdicts: dict[str, list[Verdict]], schemes: list[Scheme], ids: list[str]) -> Verdicts:
    """The standing yes and no verdicts, on known papers and categories."""
    known = {scheme.name: scheme.categories for scheme in schemes}
    answers: dict[str, dict[str, dict[str, bool]]] = {name: {} for name in known}
    for id in filter(verdicts.__contains__, ids):
        for verdict in standing(verdicts[id]).values():
            if verdict.answer != "unsure" and verdict.category in known.get(verdict.scheme, ()):
                answers[verdict.scheme].setdefault(id, {})[verdict.category] = verdict.answer == "yes"
    return answers


@dataclass
class Lesson:
    """One run's learning, a step at a time."""

    schemes: list[Scheme]
    verdicts: dict[str, list[Verdict]]
    corpus: Corpus
    abbreviations: Definitions
    dictionary: Dictionary = field(init=False)
    answers: Verdicts = field(init=False)
    forest: Forest = field(init=False)
    classifier: Classifier | None = None
    added: dict[str, list[str]] = field(default_factory=dict)

    @property
    def predictions(self) -> dict[str, Prediction]:
        return self.classifier.predictions_ if self.classifier else {}

    def __post_init__(self) -> None:
        self.answers = answers_for_learning(self.verdicts, self.schemes, self.corpus.ids)
        self.dictionary = Dictionary.build(
            (year, [Definition(*pair) for pair in self.abbreviations[id]])
            for id, year in zip(self.corpus.ids, self.corpus.years, strict=True)
        )

    def classify(self, covers: Covers, previous: Classifier | None) -> None:
        if self.schemes:
            self.classifier = Classifier().fit(self.corpus, self.schemes, self.answers, covers, previous)

    def cluster(
        self,
        covers: Covers,
        vocabulary: Vocabulary,
        banned: list[str],
        first_id: int,
        previous: Forest | None,
        refit: bool,
    ) -> None:
        self.forest = Forest().fit(
            self.corpus,
            self._groves(),
            covers,
            synonyms=self.dictionary.synonyms(),
            vocabulary=vocabulary,
            banned=banned,
            first_id=first_id,
            previous=previous,
            refit=refit,
        )

    def fill_added_clusters(self, taxonomy: Taxonomy, covers: Covers) -> None:
        self.added = in_added_clusters(taxonomy, covers)

    def findings(self, row: int) -> Findings:
        id, findings = self.corpus.ids[row], findings_at(row, self.predictions)
        findings.placed = self.added.get(id, []) + self.forest.members_.get(id, [])
        findings.abbreviations = self.abbreviations[id]
        return findings

    def models(self) -> Iterator[tuple[str, bytes]]:
        trees = {"roots": [root.to_json() for root in self.forest.roots_], "successors": self.forest.successors_}
        yield "trees", orjson.dumps(trees)
        yield "forest", self.forest.to_parts().to_bytes()
        yield "dictionary", orjson.dumps(self.dictionary.to_json())
        if self.classifier:
            yield "classifier", self.classifier.to_parts().to_bytes()
            yield "teaching", orjson.dumps(self.classifier.teaching_)

    def notes(self) -> list[str]:
        if not len(self.corpus):
            return ["The library has no papers yet. Add some with `litgrove add` or `litgrove fetch`."]
        return [*(self.classifier.notes_ if self.classifier else ()), *self.forest.notes_]

    def _groves(self) -> list[Grove]:
        clustered = [scheme for scheme in self.schemes if scheme.clusters and scheme.categories]
        if not clustered:
            return [Grove(WHOLE_LIBRARY, "All papers", [], np.arange(len(self.corpus)))]
        rows: dict[str, list[int]] = {}
        predictions = {scheme.name: self.predictions[scheme.name] for scheme in clustered}
        for row, id in enumerate(self.corpus.ids):
            found = findings_at(row, predictions)
            answers = {tag: verdict.answer for tag, verdict in standing(self.verdicts.get(id, ())).items()}
            for tag in categories_of(answers, found.chosen, found.probabilities, clustered):
                rows.setdefault(tag, []).append(row)
        return [
            Grove(scheme.tag(name), name, seeds, np.array(rows.get(scheme.tag(name), []), dtype=np.intp))
            for scheme in clustered
            for name, seeds in scheme.categories.items()
        ]
