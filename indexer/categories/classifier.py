"""One SVM per category, learned from seed words, the unlabelled papers and curators' verdicts."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Self

import numpy as np

from indexer.categories.evidence import explain
from indexer.categories.model import Model
from indexer.categories.notes import library_notes, scheme_notes
from indexer.categories.prediction import Evidence, Prediction, Verdicts, label_matrix
from indexer.categories.seeds import Seed, Seeds, mentions
from indexer.categories.space import Features, Space
from indexer.categories.teaching import most_instructive
from indexer.paper import Paper
from indexer.parts import Parts
from indexer.scheme import Scheme
from indexer.text.corpus import Corpus
from indexer.text.covers import Covers

__all__ = ["Classifier", "Evidence", "Prediction", "Verdicts"]

_TEACHING = 250


class Classifier:
    predictions_: dict[str, Prediction]  # A judged paper's comes from models that did not see its verdicts.
    teaching_: dict[str, list[str]]
    notes_: list[str]
    _space: Space
    _schemes: list[Scheme]
    _models: dict[str, Model]  # None for a scheme with no category, or in an empty library.

    def fit(
        self,
        corpus: Corpus,
        schemes: Sequence[Scheme],
        verdicts: Verdicts,
        covers: Covers,
        previous: Self | None = None,
    ) -> Self:
        """Keeps what `previous` learned from the unlabelled papers, and all that it learned if no verdict is new."""
        self._space = previous._space if previous else Space.learn(corpus)
        self._schemes, self._models = list(schemes), {}
        self.predictions_, self.teaching_, self.notes_ = {}, {}, []
        kept = {name: each for name, each in (previous._models if previous else {}).items() if each.scheme in schemes}
        seeds = [
            kept[each.name].seeds if each.name in kept else Seeds.of(each, self._space.vocabulary) for each in schemes
        ]
        for scheme, own, papers in zip(schemes, seeds, self._features(corpus, seeds), strict=True):
            labels = label_matrix(corpus.ids, list(scheme.categories), verdicts.get(scheme.name, {}))
            prediction, picks = Prediction.of_nothing(scheme.categories, len(corpus)), []
            if scheme.categories and len(corpus):
                model = kept.get(scheme.name) or Model.from_seeds(scheme, own, papers, corpus.ids, covers)
                self._models[scheme.name], prediction = model.learn(papers, labels)
                judged = np.count_nonzero(labels, axis=1) > 0
                picks = most_instructive(papers, prediction.probabilities, judged, _TEACHING).tolist()
            self.predictions_[scheme.name] = prediction
            self.teaching_[scheme.name] = [corpus.ids[row] for row in picks]
            self.notes_ += scheme_notes(scheme, papers.mentions @ own.weights(), labels, prediction)
        self.notes_ += library_notes(corpus)
        return self

    def predict(self, corpus: Corpus) -> dict[str, Prediction]:
        features = self._features(corpus, [model.seeds for model in self._models.values()])
        found = {
            name: model.predict(papers) for (name, model), papers in zip(self._models.items(), features, strict=True)
        }
        return {
            scheme.name: found.get(scheme.name, Prediction.of_nothing(scheme.categories, len(corpus)))
            for scheme in self._schemes
        }

    def explain(self, paper: Paper, scheme: str, category: str) -> Evidence:
        if (model := self._models.get(scheme)) is None:
            return Evidence([], "")
        return explain(paper, self._space, model, list(model.scheme.categories).index(category))

    def to_parts(self) -> Parts:
        facts, arrays = self._space.to_parts()
        facts["schemes"] = [asdict(scheme) for scheme in self._schemes]
        facts["seeds"] = {name: [list(seed) for seed in model.seeds.seeds] for name, model in self._models.items()}
        for name, model in self._models.items():
            arrays |= {f"{name}:{key}": array for key, array in model.arrays().items()}
        return Parts(facts, arrays)

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        classifier = cls()
        classifier._space, classifier._models = Space.from_parts(parts), {}
        classifier._schemes = [Scheme(**scheme) for scheme in parts.facts["schemes"]]
        for scheme in classifier._schemes:
            if (listed := parts.facts["seeds"].get(scheme.name)) is not None:
                seeds = Seeds(len(scheme.categories), [Seed(*seed) for seed in listed])
                prefix = f"{scheme.name}:"
                arrays = {
                    key.removeprefix(prefix): each for key, each in parts.arrays.items() if key.startswith(prefix)
                }
                classifier._models[scheme.name] = Model.from_arrays(scheme, seeds, arrays)
        return classifier

    def _features(self, corpus: Corpus, seeds: list[Seeds]) -> Iterator[Features]:
        features = self._space.features(corpus)
        return (features._replace(mentions=each) for each in mentions(corpus, seeds))
