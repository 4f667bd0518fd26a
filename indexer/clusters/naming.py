"""Choosing the concepts that name a group of papers."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters import english
from indexer.clusters.phrasebook import Phrasebook
from indexer.clusters.space import Points, unit
from indexer.clusters.variants import stem
from indexer.clusters.word_classes import term_set
from indexer.text.words import terms

Gist = frozenset[str]  # What a phrase says once its empty words are gone: "Wnt pathway" says no more than "Wnt".

_MAX_SHARE = 0.42  # A concept in more of a grove's papers than this is true of the whole grove.
_SEED_BONUS = 1.3
_SHORTLIST = 24
_MAX_NAMES, _MAX_EXTRAS = 3, 20
_MIN_SCORE = 0.02
_MIN_EXTRA_PRECISION = 0.3
_MAX_TOPICS = 900
_MOSTLY = 0.6
_TOPIC_QUALITY, _TOPIC_COHERENCE, _TOPIC_FOCUS = 0.5, 0.12, 0.42


class _Standard(NamedTuple):
    """What is asked of a group's names."""

    quality: float  # The least.
    quality_power: float
    aptness_power: float
    further: float  # The least score of a further name, as a share of the first's.
    related: float  # The least likeness of one name's papers to another's.
    related_extra: float


_NARROW = _Standard(quality=0.35, quality_power=1, aptness_power=1.5, further=0.25, related=0.5, related_extra=0.6)
# Only a general word can be true of a whole field, so less is asked there.
_WIDE = _Standard(quality=0.2, quality_power=0.6, aptness_power=0.5, further=0.05, related=0, related_extra=0.2)


class Label(NamedTuple):
    names: list[int]
    coverage: float  # The share of the group that holds one of them.
    fit: float  # From 0 to about 1: how much of the group it describes, how well, and how little else.


class Candidate(NamedTuple):
    concept: int
    rows: NDArray[np.intp]
    weights: NDArray[np.float32]  # How much each of those papers is about it.
    clarity: float  # How good a name it is, and how alike its papers are.


class Namer:
    def __init__(
        self, book: Phrasebook, mentions: sparse.csr_matrix, points: Points, subject: str, seeds: Collection[str]
    ) -> None:
        """`subject` is what all the papers are known to be about: a category's name, or a query."""
        self.book, papers = book, mentions.shape[0]
        self.least = int(2 + math.sqrt(papers) / 13)  # The fewest papers that make a topic here.
        holders = np.bincount(mentions.indices, minlength=mentions.shape[1])
        common = holders > max(3, _MAX_SHARE * papers)
        everywhere = [words for each in np.flatnonzero(common).tolist() for words in book.wordings(each)]
        self._subject = {stem(word) for words in (terms(subject), *everywhere) for word in words}
        self._concepts = np.flatnonzero((holders >= self.least) & ~common)
        self._mentions = mentions[:, self._concepts]
        self._holders = self._mentions.tocsc()
        self._totals = np.bincount(self._mentions.indices, self._mentions.data, len(self._concepts))
        self._quality = book.quality[self._concepts]
        self._quality[np.isin(self._concepts, book.find(seeds))] *= _SEED_BONUS
        # "C. elegans embryos" says no more than "embryos", where all is C. elegans.
        self._quality *= np.where(book.holding(everywhere)[self._concepts], 0.6, 1)
        self._points = points - points.mean(axis=0)
        self._centres = unit(self._holders.T @ self._points)
        self._taken: set[Gist] = set()
        self.gist = cache(self._gist)

    def take(self, concepts: list[int]) -> None:
        """A name goes to one cluster."""
        self._taken.update(map(self.gist, concepts))

    def is_free(self, concept: int, beside: Sequence[int] = ()) -> bool:
        gist = self.gist(concept)
        return bool(gist) and gist not in self._taken and not any(_repeats(gist, self.gist(each)) for each in beside)

    def topics(self) -> Iterator[Candidate]:
        """Concepts that many like papers are about, best first, each with its papers and how much they are about it."""
        about = self._holders.power(2)
        mass, squares = (np.asarray(each.sum(axis=0)).ravel() for each in (about, about.power(2)))
        pairs = ((about.T @ unit(self._points)) ** 2).sum(axis=1) - squares
        coherence = pairs / (mass**2 - squares)  # The mean likeness of two of its papers.
        # Any everyday word turns up in a few like papers, so one alone needs more of them.
        enough = mass >= self.least * np.where(self.book.everyday[self._concepts], 2.4, 1)
        focused = mass >= _TOPIC_FOCUS * np.diff(about.indptr)
        good = np.flatnonzero(enough & focused & (self._quality >= _TOPIC_QUALITY) & (coherence >= _TOPIC_COHERENCE))
        good = np.setdiff1d(good, self._stumps(good, mass))
        clarity = self._quality**2 * coherence
        scores = (clarity * mass)[good]
        for at in good[np.argsort(-scores, kind="stable")[:_MAX_TOPICS]].tolist():
            entries = slice(*about.indptr[at : at + 2])
            yield Candidate(int(self._concepts[at]), about.indices[entries], about.data[entries], clarity[at])

    def label(self, rows: NDArray[np.intp], wide: bool) -> Label:
        """Each next name adds the most papers that the others miss, among concepts that other groups seldom hold."""
        standard = _WIDE if wide else _NARROW
        quality = self._quality**standard.quality_power * (self._quality >= standard.quality)
        found, about, precision = self._shortlist(rows, quality)
        # A concept whose papers lie where the group's do is as broad as the group: it is no name of one corner.
        aptness = (self._centres[found] @ self.centre(rows)).clip(min=0)
        worth = quality[found] * np.sqrt(precision) * aptness**standard.aptness_power
        concepts, counts = self._concepts[found].tolist(), np.count_nonzero(about, axis=0)
        worth *= counts >= self.least
        missed = np.ones(len(rows), dtype=np.float32)
        names: list[int] = []
        fit, floor = 0.0, _MIN_SCORE
        while len(names) < _MAX_NAMES and worth.any():
            scores = worth * (missed @ about) / len(rows)
            best = int(scores.argmax())
            if (score := scores[best]) < floor:
                break
            if self.is_free(concepts[best], names):
                fuller = self._fuller(best, concepts, counts, worth)
                shown = fuller if self.is_free(concepts[fuller], names) else best
                floor = floor if names else score * standard.further
                fit += score
                names.append(concepts[shown])
                missed *= about[:, shown] == 0
                worth *= self._centres[found] @ self._centres[found[best]] >= standard.related
            worth[best] = 0
        return Label(names, 1 - float(missed.mean()), float(fit))

    def extras(self, rows: NDArray[np.intp], names: list[int], wide: bool) -> list[int]:
        """Further evidence, for the papers that speak of the topic in other words."""
        found, about, precision = self._shortlist(rows, np.sqrt(self._quality), 3 * _SHORTLIST)
        holds, missed = about > 0, ~np.isin(rows, self.holders(rows, names))
        worth = np.sqrt(self._quality[found]) * precision * (precision > _MIN_EXTRA_PRECISION)
        likeness = self._centres[found] @ self._centres[np.isin(self._concepts, names)].T
        worth *= likeness.max(axis=1) >= (_WIDE if wide else _NARROW).related_extra
        extras: list[int] = []
        while len(extras) < _MAX_EXTRAS and (gains := holds[missed].sum(axis=0) * worth).any():
            extras.append(int(self._concepts[found[gains.argmax()]]))
            missed &= ~holds[:, gains.argmax()]
        return extras

    def centre(self, rows: NDArray[np.intp]) -> Points:
        return unit(self._points[rows].sum(axis=0))

    def holders(self, rows: NDArray[np.intp], concepts: list[int]) -> NDArray[np.intp]:
        held, starts = np.zeros(len(self._points), dtype=bool), self._holders.indptr
        for at in np.flatnonzero(np.isin(self._concepts, concepts)).tolist():
            held[self._holders.indices[starts[at] : starts[at + 1]]] = True
        return rows[held[rows]]

    def _shortlist(
        self, rows: NDArray[np.intp], worth: NDArray[np.float64], length: int = _SHORTLIST
    ) -> tuple[NDArray[np.intp], NDArray[np.float32], NDArray[np.float64]]:
        """Some concepts, the group's papers by those, and the share of each one's papers that are in the group."""
        starts = self._mentions.indptr[rows]
        lengths = self._mentions.indptr[rows + 1] - starts
        papers = np.repeat(np.arange(len(rows)), lengths)
        entries = (starts - np.cumsum(lengths) + lengths)[papers] + np.arange(len(papers))
        columns, weights = self._mentions.indices[entries], self._mentions.data[entries]
        inside = np.bincount(columns, weights, len(worth))
        found = np.flatnonzero((inside >= self.least / 2) & (worth > 0))
        precision = inside[found] / (self._totals[found] + 1)
        best = np.argsort(-worth[found] * inside[found] * precision**0.8, kind="stable")[:length]
        slots = np.full(len(worth), len(best))
        slots[found[best]] = np.arange(len(best))
        about = np.zeros((len(rows), len(best) + 1), dtype=np.float32)
        about[papers, slots[columns]] = weights
        return found[best], about[:, :-1], precision[best]

    def _gist(self, concept: int) -> Gist:
        """Empty for a phrase that only restates the subject."""
        words = self.book.words(concept)
        stems = frozenset(map(stem, words))
        full = frozenset(stem(word) for word in words if word not in term_set(english.EMPTY_NOUNS) and word != "of")
        return full - self._subject or (stems if stems.isdisjoint(self._subject) else frozenset())

    def _stumps(self, among: NDArray[np.intp], mass: NDArray[np.float32]) -> list[int]:
        """Those that here mostly stand for a longer one, as "sclerosis" may for "multiple sclerosis"."""
        places = {self.book.words(self._concepts[at]): at for at in among.tolist()}
        pairs = ((places.get(part), at) for words, at in places.items() for part in (words[1:], words[:-1]))
        return [part for part, whole in pairs if part is not None and mass[whole] >= _MOSTLY * mass[part]]

    def _fuller(self, at: int, concepts: list[int], counts: NDArray[np.intp], worth: NDArray[np.float64]) -> int:
        """Where "resistance" mostly stands for "antibiotic resistance", the latter."""
        words = set(self.book.words(concepts[at]))
        rivals = np.flatnonzero((counts >= _MOSTLY * counts[at]) & (worth > 0.7 * worth[at])).tolist()
        longer = [each for each in rivals if words < set(self.book.words(concepts[each]))]
        return max(longer, key=lambda each: worth[each] * counts[each], default=at)


def _repeats(gist: Gist, other: Gist) -> bool:
    ours, theirs = {word[:6] for word in gist}, {word[:6] for word in other}
    return ours <= theirs or theirs <= ours or len(ours & theirs) > 1
