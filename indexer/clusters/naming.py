"""Choosing the concepts that name a group of papers."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters import english
from indexer.clusters.grouping import Group
from indexer.clusters.phrasebook import Phrasebook
from indexer.clusters.variants import stem
from indexer.clusters.word_classes import term_set
from indexer.text.words import terms

_MAX_SHARE = 0.45  # A concept in more of a grove's papers than this is true of the whole grove.
_SHORTLIST = 60
_MAX_NAMES = 3
_MAX_EXTRAS = 5
_SEED_BONUS = 1.25
_MIN_SCORE = 0.03


class _Shortlist(NamedTuple):
    concepts: NDArray[np.intp]
    about: NDArray[np.float32]  # The group's papers by concepts.
    precision: NDArray[np.float64]
    worth: NDArray[np.float64]


class Namer:
    def __init__(self, book: Phrasebook, mentions: sparse.csr_matrix, subject: str, seeds: Collection[str]) -> None:
        """`subject` is what all the papers are known to be about: a category's name, or a query."""
        self._book, self._mentions = book, mentions
        self._subject = {stem(word) for word in terms(subject)}
        self._seeds = {" ".join(terms(seed)) for seed in seeds}
        self._totals = np.bincount(mentions.indices, mentions.data, mentions.shape[1])
        holders = np.bincount(mentions.indices, minlength=mentions.shape[1])
        self._usable = holders <= max(3, _MAX_SHARE * mentions.shape[0])
        self._least = 2 if mentions.shape[0] < 500 else 3

    def holders(self, rows: NDArray[np.intp], concepts: list[int]) -> NDArray[np.intp]:
        found: NDArray[np.intp] = rows[np.diff(self._mentions[rows][:, concepts].indptr) > 0]
        return found

    def strength(self, group: Group) -> float:
        """How well the group's best concept fits it."""
        inside = self._inside(group.rows)
        return float((inside**2 / (self._totals + 1)).max(initial=0) / len(group.rows))

    def name(self, group: Group, taken: Collection[int]) -> None:
        """Each next name adds the most papers that the others miss, among concepts that other groups seldom hold."""
        concepts, about, precision, worth = self._shortlist(group, taken)
        group.names, group.extras = [], []
        if not len(concepts):
            return
        holds = about > 0
        covered = np.zeros(len(about), dtype=bool)
        open_ = np.ones(len(concepts), dtype=bool)
        scores: list[float] = []
        while len(group.names) < _MAX_NAMES:
            gains = open_ * worth * (np.where(covered, 0.3, 1) @ about) / len(about)
            if group.names and not group.children:
                # A leaf is one topic: its further names must share papers with its first.
                gains *= holds[covered].sum(axis=0) >= np.maximum(1, 0.25 * holds.sum(axis=0))
            best = int(gains.argmax())
            if gains[best] < (scores[0] * (0.15 if group.children else 0.3) if scores else _MIN_SCORE):
                break
            scores.append(gains[best])
            open_[best] = False
            best = self._fullest(best, concepts, holds, worth * open_)
            group.names.append(int(concepts[best]))
            covered |= holds[:, best]
            open_ &= [not self._repeats(group.names[-1], each) for each in concepts.tolist()]
        while group.names and len(group.extras) < _MAX_EXTRAS * (2 if group.children else 1):
            gains = holds[~covered].sum(axis=0) * worth * (precision > 0.3)
            if not group.children:
                gains *= holds[covered].sum(axis=0) >= 0.3 * holds.sum(axis=0)
            if not gains.any():
                break
            group.extras.append(int(concepts[gains.argmax()]))
            covered |= holds[:, gains.argmax()]

    def _inside(self, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        papers = self._mentions[rows]
        enough = np.bincount(papers.indices, minlength=len(self._totals)) >= self._least
        inside: NDArray[np.float64] = np.bincount(papers.indices, papers.data, len(self._totals)) * enough
        return inside * self._usable

    def _shortlist(self, group: Group, taken: Collection[int]) -> _Shortlist:
        inside = self._inside(group.rows)
        inside[list(taken)] = 0
        concepts = np.flatnonzero(inside)
        precision = inside[concepts] / (self._totals[concepts] + 1)
        best = np.argsort(-inside[concepts] * precision, kind="stable")[:_SHORTLIST]
        concepts, precision = concepts[best], precision[best]
        worth = self._book.quality(concepts) * precision**0.8 * [self._steer(each) for each in concepts.tolist()]
        about = self._mentions[group.rows][:, concepts].toarray()
        if len(group.children) > 1:
            # A parent is not named after one of its children.
            shares = [about[np.isin(group.rows, child.rows)].sum(axis=0) for child in group.children]
            worth *= np.clip(2.5 * (1.1 - np.max(shares, axis=0) / inside[concepts]), 0, 1)
        return _Shortlist(concepts, about, precision, worth)

    def _steer(self, concept: int) -> float:
        wordings = self._book.wordings(concept)
        if any(self._subject.issuperset(map(stem, words)) for words in wordings):
            return 0
        return _SEED_BONUS if any(" ".join(words) in self._seeds for words in wordings) else 1

    def _fullest(
        self, at: int, concepts: NDArray[np.intp], holds: NDArray[np.bool_], worth: NDArray[np.float64]
    ) -> int:
        """Where "resistance" mostly stands for "antibiotic resistance", the latter."""
        words, counts = set(self._book.words(concepts[at])), holds.sum(axis=0)
        rivals = np.flatnonzero((counts >= 0.65 * counts[at]) & (worth > 0)).tolist()
        longer = [each for each in rivals if words < set(self._book.words(concepts[each]))]
        return max(longer, key=lambda each: worth[each] * counts[each], default=at)

    def _repeats(self, concept: int, other: int) -> bool:
        ours, theirs = ({stem(word)[:6] for word in self._book.words(each)} for each in (concept, other))
        return ours <= theirs or theirs <= ours or len(ours & theirs) > 1
