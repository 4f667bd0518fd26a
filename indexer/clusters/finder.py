"""Counting phrases in papers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters.grams import MAX_WORDS
from indexer.text.corpus import Corpus
from indexer.text.lexicon import BREAK


class Finder:
    """Counts many phrases at once, by walking a trie of their terms from every place in the text together."""

    def __init__(self, phrases: list[tuple[int, ...]], columns: list[int], terms: int) -> None:
        padded = np.array([each + (BREAK,) * (MAX_WORDS - len(each)) for each in phrases], dtype=np.int64)
        padded = padded.reshape(-1, MAX_WORDS)
        lengths = np.count_nonzero(padded, axis=1)
        self._terms, self._width = terms, max(columns, default=-1) + 1
        self._steps = []
        states = np.zeros(len(phrases), dtype=np.int64)
        for at in range(int(lengths.max(initial=0))):
            going = lengths > at
            keys, states[going] = np.unique(states[going] * terms + padded[going, at], return_inverse=True)
            ends = np.full(len(keys), -1, dtype=np.int32)
            ends[states[lengths == at + 1]] = np.array(columns)[lengths == at + 1]
            table = np.full(terms, -1, dtype=np.int64)  # The state after a first term; later, a quick sieve.
            table[padded[going, at]] = states[going]
            self._steps.append((keys, table, ends))

    def counts(self, corpus: Corpus, field: str) -> sparse.csr_matrix:
        blocks = []
        for spellings, offsets in corpus.blocks(field):
            places, columns = map(np.concatenate, zip(*self._walk(corpus.term_of[spellings]), strict=True))
            rows = np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))[places]
            ones = np.ones(len(rows), dtype=np.float32)
            blocks.append(sparse.csr_matrix((ones, (rows, columns)), shape=(len(offsets) - 1, self._width)))
        return sparse.vstack(blocks, format="csr")

    def _walk(self, numbers: NDArray[np.int32]) -> Iterator[tuple[NDArray[np.intp], NDArray[np.int32]]]:
        places = states = np.arange(len(numbers))
        yield places[:0], numbers[:0]
        for at, (keys, table, ends) in enumerate(self._steps):
            following = numbers[places + at]
            going = np.flatnonzero(table[following] >= 0)
            places, following = places[going], following[going]
            if at:
                wanted = states[going] * self._terms + following
                states = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
                places, states = places[keys[states] == wanted], states[keys[states] == wanted]
            else:
                states = table[following]
            yield places[ends[states] >= 0], ends[states][ends[states] >= 0]
