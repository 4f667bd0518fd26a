"""A scheme's seed words, and how strongly each paper mentions them."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from indexer.categories.phrases import PhraseCounter
from indexer.categories.prediction import Flags, Floats
from indexer.scheme import Scheme
from indexer.text.corpus import Corpus
from indexer.text.words import terms

# What one mention is worth in each field. A total of 1 makes it about as likely as not that a paper is on the subject.
_WORTH = {
    "title": 3.0,
    "abstract": 1.2,
    "keywords": 2.0,
    "mesh": 2.0,
    "body": 0.12,
    "methods": 0.15,
    "cited_titles": 0.18,
    "journal": 1.0,
    "cited_journals": 0.36,
}
# A longer paper mentions more things in passing. Each of these fields raises the bar for a paper that has it.
_BAR = {"body": 1.2, "methods": 0.3, "cited_titles": 0.5}
_NAME_BESIDE_SEEDS = 0.4
_WORD_OF_NAME = 0.7
_NAME_PARTS = re.compile(r"[,;:&/()]|\b(?:and|or)\b", re.IGNORECASE)
_GLUE = frozenset(["a", "an", "by", "for", "from", "in", "of", "on", "other", "the", "to", "with"])


class Seed(NamedTuple):
    category: int
    forms: list[str]  # Any of these counts. Each is its terms, with spaces between.
    weight: float
    given: bool  # By the scheme, rather than taken from the category's name.


class Seeds(NamedTuple):
    categories: int
    seeds: list[Seed]

    @classmethod
    def of(cls, scheme: Scheme, vocabulary: Collection[str]) -> Self:
        seeds = []
        for category, (name, words) in enumerate(scheme.categories.items()):
            if given := {phrase: 1.0 for word in words if (phrase := _phrase(word))}:
                weights = {_phrase(name): _NAME_BESIDE_SEEDS} | given
                seeds += [
                    Seed(category, [phrase], weight, phrase in given) for phrase, weight in weights.items() if phrase
                ]
            else:
                seeds += [
                    Seed(category, _family(each, vocabulary), weight, False) for each, weight in _parts(name).items()
                ]
        # A word that several names share, such as "biology", tells them apart badly.
        users = Counter(seed.forms[0] for seed in seeds)
        shared = [seed._replace(weight=seed.weight / users[seed.forms[0]] ** 2) for seed in seeds]
        return cls(len(scheme.categories), shared)

    def of_category(self, category: int) -> list[Seed]:
        return [seed for seed in self.seeds if seed.category == category]

    def given(self) -> Flags:
        return np.array([seed.given for seed in self.seeds], dtype=bool)

    def weights(self) -> Floats:
        """Seeds by categories."""
        weights = np.zeros((len(self.seeds), self.categories), dtype=np.float32)
        for row, seed in enumerate(self.seeds):
            weights[row, seed.category] = seed.weight
        return weights


def mentions(corpus: Corpus, schemes: list[Seeds]) -> list[sparse.csr_matrix]:
    """For each scheme, papers by seeds. One pass over the text serves them all."""
    phrases = sorted({form for scheme in schemes for seed in scheme.seeds for form in seed.forms})
    counter = PhraseCounter(corpus, phrases)
    total = sum(worth * counter.counts(field) for field, worth in _WORTH.items())
    bar = 1 + sum(rise * (np.diff(corpus.fields[field].offsets) > 0) for field, rise in _BAR.items())
    total = sparse.csr_matrix(sparse.diags(1 / bar) @ total, dtype=np.float32)
    row_of = {phrase: row for row, phrase in enumerate(phrases)}
    found = []
    for scheme in schemes:
        owners = sparse.lil_matrix((len(phrases), len(scheme.seeds)), dtype=np.float32)
        for column, seed in enumerate(scheme.seeds):
            owners[[row_of[form] for form in seed.forms], column] = 1
        found.append(total @ owners.tocsr())
    return found


def _phrase(text: str) -> str:
    return " ".join(terms(text))


def _parts(name: str) -> dict[str, float]:
    """Stand-ins for missing seeds: "Genomics and cell biology" gives genomics, cell biology, cell and biology."""
    parts = [phrase for part in _NAME_PARTS.split(name) if (phrase := _phrase(part)) and phrase not in _GLUE]
    words = [word for part in parts for word in part.split() if len(word) > 2 and word not in _GLUE]
    return dict.fromkeys(words, _WORD_OF_NAME) | dict.fromkeys(parts, 1.0)


def _family(phrase: str, vocabulary: Collection[str]) -> list[str]:
    """A long word stands for its near relatives too: ecology for ecological."""
    if " " in phrase or len(phrase) < 7:
        return [phrase]
    return [phrase, *(word for word in vocabulary if word.startswith(phrase[:-2]) and word != phrase)]
