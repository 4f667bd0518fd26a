"""How often each paper holds each seed phrase, field by field."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.text.corpus import Corpus
from indexer.text.words import terms

JOURNAL_FIELDS = ("journal", "cited_journals")


class PhraseCounter:
    """Walks a trie of the phrases from every place in the text at once. A phrase is its terms, with spaces between."""

    def __init__(self, corpus: Corpus, phrases: Sequence[str]) -> None:
        self._corpus, self._width = corpus, len(phrases)
        self._words = {word: 0 for phrase in phrases for word in phrase.split()}
        self._words = {word: number for number, word in enumerate(self._words, start=1)}
        self._word_of = np.array([self._words.get(each, 0) for each in corpus.terms], dtype=np.int32)[corpus.term_of]
        steps: dict[tuple[int, int], int] = {}
        ends = []
        for phrase in phrases:
            node = 0
            for word in phrase.split():
                node = steps.setdefault((node, self._words[word]), len(steps) + 1)
            ends.append(node)
        self._next = sparse.dok_array((len(steps) + 1, len(self._words) + 1), dtype=np.int32)
        for step, node in steps.items():
            self._next[step] = node
        self._next = self._next.tocsr()
        self._first = self._next[[0]].toarray()[0]
        self._phrase_at = np.full(len(steps) + 1, -1)
        self._phrase_at[ends] = np.arange(len(phrases))

    def counts(self, field: str) -> sparse.csr_matrix:
        """Papers by phrases."""
        if field in JOURNAL_FIELDS:
            return self._in_names(field)
        blocks = [self._count(self._word_of[spellings], offsets) for spellings, offsets in self._corpus.blocks(field)]
        return sparse.vstack(blocks, format="csr")

    def _in_names(self, field: str) -> sparse.csr_matrix:
        """The corpus keeps each journal's name whole, so it is split into words here."""
        spellings, offsets = self._corpus.fields[field]
        distinct, places = np.unique(spellings, return_inverse=True)
        names = [[*(self._words.get(word, 0) for word in terms(self._corpus.spellings[each])), 0] for each in distinct]
        words = np.array([word for name in names for word in name], dtype=np.int32)
        held = self._count(words, np.cumsum([0, *map(len, names)]))
        ones = np.ones(len(places), dtype=np.float32)
        return sparse.csr_matrix((ones, places, offsets), shape=(len(self._corpus), len(names))) @ held

    def _count(self, words: NDArray[np.int32], offsets: NDArray[np.int64]) -> sparse.csr_matrix:
        """Each text ends in a break, which leads nowhere in the trie."""
        places = np.flatnonzero(self._first[words])
        nodes = self._first[words[places]]
        rows, columns = [places[:0]], [places[:0]]
        while len(places):
            phrases = self._phrase_at[nodes]
            rows.append(np.searchsorted(offsets, places[phrases >= 0], side="right") - 1)
            columns.append(phrases[phrases >= 0])
            nodes = self._next[nodes, words[places + 1]]
            places, nodes = places[nodes > 0] + 1, nodes[nodes > 0]
        cells = np.concatenate(rows), np.concatenate(columns)
        ones = np.ones(len(cells[0]), dtype=np.float32)
        return sparse.csr_matrix((ones, cells), shape=(len(offsets) - 1, self._width))
