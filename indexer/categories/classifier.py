"""One SVM per category, learned from seed words and curators' verdicts."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit

from indexer.categories.prediction import Evidence, Prediction, Verdicts, label_matrix
from indexer.paper import Paper
from indexer.parts import Parts
from indexer.scheme import Scheme
from indexer.text.corpus import Corpus
from indexer.text.covers import Ask, Covers
from indexer.text.sentences import sentences
from indexer.text.words import WORD, term

__all__ = ["Classifier", "Evidence", "Prediction", "Verdicts"]


class Classifier:
    predictions_: dict[str, Prediction]
    teaching_: dict[str, list[str]]
    notes_: list[str]

    def fit(
        self,
        corpus: Corpus,
        schemes: Sequence[Scheme],
        verdicts: Verdicts,
        covers: Covers,
        previous: Self | None = None,
    ) -> Self:
        from sklearn.svm import LinearSVC

        self._vocabulary = {each: number for number, each in enumerate(corpus.terms[:30_000])}
        self._schemes = {scheme.name: (list(scheme.categories), scheme.at_least_one) for scheme in schemes}
        self._weights, self.notes_, self.teaching_ = {}, [], {}
        features = self._features(corpus)
        for scheme in schemes:
            labels = label_matrix(corpus.ids, list(scheme.categories), verdicts.get(scheme.name, {}))
            found = covers.holding([Ask([name, *seeds]) for name, seeds in scheme.categories.items()])
            weights = np.zeros((features.shape[1] + 1, len(found)), dtype=np.float32)
            for column, cover in enumerate(found):
                known = labels[:, column]
                yes = np.where(known != 0, known > 0, [paper in cover for paper in corpus.ids])
                if 0 < yes.sum() < len(yes):
                    svm = LinearSVC(class_weight="balanced", random_state=0).fit(features, yes)
                    weights[:, column] = np.append(svm.coef_, svm.intercept_)
                else:
                    weights[-1, column] = -1
            self._weights[scheme.name] = weights
            self.teaching_[scheme.name] = [corpus.ids[row] for row in np.flatnonzero(~labels.any(axis=1))[:300]]
        self.predictions_ = self.predict(corpus)
        return self

    def predict(self, corpus: Corpus) -> dict[str, Prediction]:
        features, predictions = self._features(corpus), {}
        for name, (categories, at_least_one) in self._schemes.items():
            probabilities = expit(3 * (features @ self._weights[name][:-1] + self._weights[name][-1]))
            chosen = probabilities > 0.5
            if at_least_one and categories:
                chosen[np.arange(len(corpus)), probabilities.argmax(axis=1)] = True
            predictions[name] = Prediction(categories, probabilities, chosen)
        return predictions

    def explain(self, paper: Paper, scheme: str, category: str) -> Evidence:
        weights = self._weights[scheme][:, self._schemes[scheme][0].index(category)]
        text = f"{paper.title}\n{paper.abstract}"
        weight = {word: weights[self._vocabulary.get(term(word), 0)] for word in WORD.findall(text)}
        best = max(sentences(text), key=lambda each: sum(weight[word] for word in WORD.findall(each)), default="")
        return Evidence(sorted(weight, key=lambda word: -weight[word])[:6], best)

    def to_parts(self) -> Parts:
        weights = {f"weights.{name}": each for name, each in self._weights.items()}
        return Parts({"terms": list(self._vocabulary), "schemes": self._schemes}, weights)

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        classifier = cls()
        classifier._vocabulary = {each: number for number, each in enumerate(parts.facts["terms"])}
        classifier._schemes = parts.facts["schemes"]
        classifier._weights = {name: parts.arrays[f"weights.{name}"] for name in classifier._schemes}
        return classifier

    def _features(self, corpus: Corpus) -> sparse.csr_matrix:
        counts = (corpus.counts_of("title", self._vocabulary) + corpus.counts_of("abstract", self._vocabulary)).sign()
        return sparse.csr_matrix(sparse.diags(1 / np.sqrt(np.maximum(counts.getnnz(axis=1), 1))) @ counts)
