"""Covers counted in memory, for the few papers of one search or one addition."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from indexer.text.corpus import Corpus
from indexer.text.covers import Ask
from indexer.text.lexicon import BREAK
from indexer.text.words import terms

COVERED_FIELDS = ("title", "abstract", "keywords", "mesh", "body")


class CorpusCovers:
    """Stricter than the index in one way: here, a comma or a bracket also ends a phrase."""

    def __init__(self, corpus: Corpus) -> None:
        self._ids = corpus.ids
        self._numbers = {term: number for number, term in enumerate(corpus.terms)}
        fields = [corpus.fields[name] for name in COVERED_FIELDS]
        self._terms = corpus.term_of[np.concatenate([*(field.spellings for field in fields), [BREAK]])]
        rows = np.arange(len(corpus), dtype=np.int32)
        self._rows = np.concatenate([np.repeat(rows, np.diff(field.offsets)) for field in fields])
        self._places = np.argsort(self._terms, kind="stable")
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(self._terms, minlength=len(corpus.terms)))])

    def holding(self, asks: Sequence[Ask]) -> list[set[str]]:
        covers = []
        for phrases, among in asks:
            found = {self._ids[row] for phrase in phrases for row in self.rows(phrase).tolist()}
            covers.append(found if among is None else found.intersection(among))
        return covers

    def rows(self, phrase: str) -> NDArray[np.int32]:
        numbers = [self._numbers.get(term, BREAK) for term in terms(phrase)]
        if not numbers or BREAK in numbers:
            return self._rows[:0]
        places = self._places[self._starts[numbers[0]] : self._starts[numbers[0] + 1]]
        for distance, number in enumerate(numbers[1:], start=1):
            places = places[self._terms[places + distance] == number]
        return np.unique(self._rows[places])
