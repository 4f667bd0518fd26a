"""One scheme's model: the seed words' view, what verdicts add to it, and where each category is cut off."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from indexer.categories.blending import Blend
from indexer.categories.cutting import best_cuts
from indexer.categories.neighbours import Neighbours
from indexer.categories.prediction import Floats, Labels, Prediction, Rows
from indexer.categories.seeded import LEANING_SLOPE, Seeded
from indexer.categories.seeds import Seeds
from indexer.categories.space import Features
from indexer.categories.standing import Standing
from indexer.categories.svms import Svms
from indexer.categories.taught import BLOCK, Sheet, Taught
from indexer.scheme import Scheme
from indexer.text.covers import Ask, Covers

FOLDS = 10
_MANY_LABELS = 1000  # Beyond this, half as many folds do as well.
_SEEDED_PAPERS = 30_000
_BACKGROUND = 1500
_BEST_HITS = 40
_GUESS_WEIGHT = 0.1  # Of a verdict's.


class HeldOut(NamedTuple):
    """The judged papers' log odds, each from models that did not see its verdicts."""

    keys: NDArray[np.uint64]
    log_odds: Floats
    fingerprint: NDArray[np.uint8]


@dataclass
class Model:
    scheme: Scheme
    seeds: Seeds
    seeded: Seeded
    first: Svms  # Learned from the papers that the seed words found.
    cuts: Floats = field(default_factory=lambda: np.zeros(0))
    taught: Taught | None = None
    held_out: HeldOut | None = None

    @classmethod
    def from_seeds(cls, scheme: Scheme, seeds: Seeds, papers: Features, ids: Sequence[str], covers: Covers) -> Self:
        """The first training papers are a sample of the library, and the likeliest that hold each category's seeds."""
        rows = _first(papers, _SEEDED_PAPERS)
        sample = papers.take(rows)
        seeded = Seeded.learn(sample, seeds)
        odds = seeded.log_odds(sample, scheme.at_least_one)
        likeliest = np.argsort(-odds, axis=0, kind="stable")[:_BEST_HITS].T
        asks = [
            Ask([name, *words], [ids[row] for row in rows[best]])
            for (name, words), best in zip(scheme.categories.items(), likeliest, strict=True)
        ]
        hits = set().union(*covers.holding(asks))
        first = np.flatnonzero([place < _BACKGROUND or ids[row] in hits for place, row in enumerate(rows.tolist())])
        sample, chances = sample.take(first), expit(odds[first])
        lessons = _GUESS_WEIGHT * np.where(chances > 0.4, 1, np.where(chances < 0.15, -1, 0))
        return cls(scheme, seeds, seeded, Svms.learn(sample, seeded.seeding(sample), lessons))

    def learn(self, papers: Features, labels: Labels, folds: int | None = None) -> tuple[Self, Prediction]:
        """A model that knows these verdicts and no earlier ones, and its view of the papers."""
        judged = _sorted(papers, np.flatnonzero(labels.any(axis=1)))
        learned = papers.keys[judged].tobytes() + labels[judged].tobytes() + papers.topics[judged].tobytes()
        fingerprint = np.frombuffer(hashlib.blake2b(learned).digest(), dtype=np.uint8)
        if self.held_out and np.array_equal(self.held_out.fingerprint, fingerprint):
            return self, self.predict(papers)
        log_odds: Floats = np.zeros((0, labels.shape[1]))
        taught = None
        if len(judged):
            sample = _first(papers, _BACKGROUND)
            rows = _sorted(papers, np.union1d(judged, sample))
            folds = folds or (FOLDS if len(judged) <= _MANY_LABELS else FOLDS // 2)
            taught, log_odds = Taught.learn(self.sheet(papers.take(rows)), labels[rows], np.isin(rows, sample), folds)
        model = replace(self, taught=taught, held_out=HeldOut(papers.keys[judged], log_odds, fingerprint))
        probabilities = model._probabilities(papers)
        model.cuts = best_cuts(self.scheme, probabilities, labels, taught.standing.skew if taught else 1.0)
        return model, model._choose(probabilities)

    def predict(self, papers: Features) -> Prediction:
        return self._choose(self._probabilities(papers))

    def sheet(self, papers: Features) -> Sheet:
        seeding = self.seeded.seeding(papers)
        scores = self.first.scores(papers, seeding)
        return Sheet(papers, seeding, self.seeded.log_odds(papers, self.scheme.at_least_one, scores))

    def slopes(self, column: int) -> tuple[Floats, Floats]:
        """About how fast a category's log odds rise with each word, and with each topic."""
        by_word, by_topic = self.first.words[:, column], self.first.topics[:, column]
        if self.scheme.at_least_one:
            by_topic = by_topic + LEANING_SLOPE * self.seeded.directions[:, column]
        if self.taught is None:
            return by_word, by_topic
        seeded, learned = self.taught.says(column)
        svms = self.taught.svms
        return seeded * by_word + learned * svms.words[:, column], seeded * by_topic + learned * svms.topics[:, column]

    def arrays(self) -> dict[str, NDArray[Any]]:
        groups = {
            "seeded": self.seeded,
            "first": self.first,
            "held_out": self.held_out,
            **(vars(self.taught) if self.taught else {}),
        }
        named = {
            f"{name}.{key}": each for name, group in groups.items() if group for key, each in group._asdict().items()
        }
        return named | {"cuts": self.cuts}

    @classmethod
    def from_arrays(cls, scheme: Scheme, seeds: Seeds, arrays: dict[str, NDArray[Any]]) -> Self:
        def load(name: str, kind: Any) -> Any:
            return kind(*(arrays[f"{name}.{key}"] for key in kind._fields))

        kinds = {"svms": Svms, "neighbours": Neighbours, "standing": Standing, "blend": Blend}
        taught = Taught(*(load(*each) for each in kinds.items())) if "blend.levels" in arrays else None
        return cls(
            scheme,
            seeds,
            load("seeded", Seeded),
            load("first", Svms),
            arrays["cuts"],
            taught,
            load("held_out", HeldOut),
        )

    def _probabilities(self, papers: Features) -> Floats:
        log_odds = np.zeros((len(papers.keys), len(self.scheme.categories)), dtype=np.float32)
        order = _first(papers, len(log_odds))
        for start in range(0, len(order), BLOCK):
            sheet = self.sheet(papers.take(rows := order[start : start + BLOCK]))
            log_odds[rows] = self.taught.log_odds(sheet) if self.taught else sheet.seeded
        if self.held_out:
            judged = np.isin(papers.keys, self.held_out.keys)
            log_odds[judged] = self.held_out.log_odds[np.searchsorted(self.held_out.keys, papers.keys[judged])]
        probabilities: Floats = expit(log_odds)
        return probabilities

    def _choose(self, probabilities: Floats) -> Prediction:
        chosen = probabilities >= self.cuts
        if self.scheme.at_least_one:
            chosen[np.arange(len(chosen)), probabilities.argmax(axis=1)] = True
        return Prediction(list(self.scheme.categories), probabilities, chosen)


def _first(papers: Features, count: int) -> Rows:
    return np.argsort(papers.keys, kind="stable")[:count]


def _sorted(papers: Features, rows: Rows) -> Rows:
    return rows[np.argsort(papers.keys[rows], kind="stable")]
