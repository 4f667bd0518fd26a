"""How the labelled papers nearest to a paper were judged: those on its topics, and those by its authors."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from indexer.categories.prediction import Floats
from indexer.categories.space import Features, storable

_NEAREST = 20
_SHARPNESS = 5
_WORD_SHARE = 2.6
_STRONG = 0.07  # Fainter words are mostly common ones, which would make comparing papers slow.
_MOST_PAPERS = 6000  # Every paper of the library is compared with each of these.


class Neighbours(NamedTuple):
    keys: NDArray[np.uint64]
    topics: Floats
    word_weights: Floats  # With the next two, a sparse matrix of words by papers.
    word_papers: NDArray[np.int32]
    word_starts: NDArray[np.int32]
    answers: Floats  # Papers by categories, from 0 for no to 1 for yes.
    authors: NDArray[np.int32]  # Sorted, once for each of an author's papers.
    written: NDArray[np.int32]  # The paper of each of those.

    @classmethod
    def of(cls, papers: Features, answers: Floats) -> Self:
        papers = papers.take(np.arange(min(len(answers), _MOST_PAPERS)))
        credits = papers.authors.tocoo()
        order = np.lexsort((credits.row, credits.col))
        answers = storable(answers[:_MOST_PAPERS])
        held = _strong_words(papers).T.tocsr()
        words = held.data, held.indices, held.indptr
        return cls(papers.keys, storable(papers.topics), *words, answers, credits.col[order], credits.row[order])

    def votes(self, papers: Features) -> tuple[Floats, Floats]:
        """By topic and by author. A labelled paper has no vote on itself."""
        places = np.searchsorted(self.keys, papers.keys).clip(max=len(self.keys) - 1)
        own = np.flatnonzero(self.keys[places] == papers.keys)
        return self._by_topic(papers, own, places[own]), self._by_author(papers, own, places[own])

    def _by_topic(self, papers: Features, own: NDArray[np.intp], places: NDArray[np.intp]) -> Floats:
        shape = papers.words.shape[1], len(self.keys)
        words = sparse.csr_matrix((self.word_weights, self.word_papers, self.word_starts), shape=shape)
        nearness = papers.topics @ self.topics.T + _WORD_SHARE * (_strong_words(papers) @ words).toarray()
        nearness[own, places] = -99
        count = min(_NEAREST, len(self.keys))
        nearest = np.argpartition(nearness, -count, axis=1)[:, -count:]
        weights = softmax(_SHARPNESS * np.take_along_axis(nearness, nearest, axis=1), axis=1)
        cells = weights.ravel(), nearest.ravel(), np.arange(len(nearest) + 1) * count
        votes: Floats = np.sqrt(sparse.csr_matrix(cells, shape=nearness.shape) @ self.answers)
        return votes

    def _by_author(self, papers: Features, own: NDArray[np.intp], places: NDArray[np.intp]) -> Floats:
        credits = papers.authors.tocoo()
        first, last = (np.searchsorted(self.authors, credits.col, side) for side in ("left", "right"))
        counts = last - first
        rows = np.repeat(credits.row, counts)
        others = self.written[np.repeat(last - np.cumsum(counts), counts) + np.arange(len(rows))]
        itself = np.full(len(papers.keys), -1)
        itself[own] = places
        cells = (others != itself[rows]).astype(np.float32), (rows, others)
        shared = sparse.csr_matrix(cells, shape=(len(itself), len(self.keys))).sign()
        votes: Floats = shared @ self.answers / (np.asarray(shared.sum(axis=1)) + 1)
        return votes


def _strong_words(papers: Features) -> sparse.csr_matrix:
    words = papers.words.copy()
    words.data[words.data < _STRONG] = 0
    words.eliminate_zeros()
    return words
