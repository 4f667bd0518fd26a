"""The concepts that a library's papers name, how good a label each would make, and which papers are about each."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters import english, variants
from indexer.clusters.grams import MAX_WORDS, Finder, Gram, noun_phrases, spelling
from indexer.clusters.word_classes import term_set
from indexer.text.corpus import Corpus
from indexer.text.vocabulary import Vocabulary
from indexer.text.words import terms

_HEADLINES = ("title", "keywords", "cited_titles")
_MENTIONS = {"title": 3.0, "keywords": 3.0, "abstract": 1.0, "body": 0.2}  # A paper is about what adds up to 1.
_MAX_MINED_WORDS = 4_000_000
_MAX_FORMS = 4
_SYMBOL = re.compile(r"\S*(\d|\w[A-Z])\S*|\S{1,3}")


class Wording(NamedTuple):
    """What the library and its curators say about words."""

    synonyms: Mapping[str, str]
    vocabulary: Vocabulary
    banned: Collection[str]


class Phrasebook:
    def __init__(self, corpus: Corpus, rows: NDArray[np.intp], wording: Wording) -> None:
        """Learns from as many of the rows as it has time for, from the first on."""
        self._corpus, self.vocabulary = corpus, wording.vocabulary
        self._text, headline_end = _text(corpus, rows)
        self._headline_share = headline_end / len(self._text)
        grams = list(noun_phrases(corpus, self._text, headline_end, least=3 if len(self._text) > 50_000 else 2))
        self._grams = [gram for gram in grams if len(gram.whole)]
        self._phrases = [tuple([corpus.terms[each] for each in gram.terms]) for gram in self._grams]
        self._spell = cache(lambda at: spelling(corpus, self._text, self._grams[at]))
        banned = {tuple(terms(phrase)) for phrase in (*wording.banned, *english.STOCK_PHRASES.split(","))}
        self._concepts = [
            sorted(forms, key=self._claim_to_label, reverse=True) if len(forms) > 1 else forms
            for forms in variants.concepts(self._phrases, self._spell, wording.synonyms, wording.vocabulary)
            if banned.isdisjoint(self._phrases[at] for at in forms)
        ]
        self._concepts = [forms[:_MAX_FORMS] for forms in self._concepts if _can_name(self._phrases[forms[0]])]
        self._add_adjectives([gram for gram in grams if not len(gram.whole)], banned)
        self._finder = Finder(
            [self._grams[at].terms for forms in self._concepts for at in forms],
            [concept for concept, forms in enumerate(self._concepts) for _ in forms],
            len(corpus.terms),
        )
        self._qualities = np.full(len(self._concepts), np.nan)

    def mentions(self, rows: NDArray[np.intp]) -> sparse.csr_matrix:
        """Papers by concepts: 1 if a paper is plainly about one, and down to a half if it only mentions it."""
        papers = self._corpus.take(rows)
        found = sum(weight * self._finder.counts(papers, field) for field, weight in _MENTIONS.items())
        found.data = np.where(found.data > 0.99, np.minimum(1, 0.25 + found.data / 4), 0).astype(np.float32)
        found.eliminate_zeros()
        return found

    def forms(self, concept: int) -> list[str]:
        """The label first. A form that holds another would find no more papers."""
        label, *others = self._concepts[concept]
        padded = {at: f" {' '.join(self._phrases[at])} " for at in (label, *others)}
        needed = [at for at in others if not any(padded[each] in padded[at] for each in padded if each != at)]
        return [self._spell(at) for at in (label, *needed)]

    def words(self, concept: int) -> tuple[str, ...]:
        return self._phrases[self._concepts[concept][0]]

    def wordings(self, concept: int) -> list[tuple[str, ...]]:
        return [self._phrases[at] for at in self._concepts[concept]]

    def entry(self, concept: int) -> int | None:
        """The same concept in the library's vocabularies."""
        known = (self.vocabulary.concepts.get(" ".join(words)) for words in self.wordings(concept))
        return next((each for each in known if each is not None), None)

    def quality(self, concepts: NDArray[np.intp]) -> NDArray[np.float64]:
        """About 1 for a phrase that names a topic well, whichever papers it is put over."""
        for concept in concepts[np.isnan(self._qualities[concepts])].tolist():
            self._qualities[concept] = self._rate(concept)
        return self._qualities[concepts]

    def _rate(self, concept: int) -> float:
        grams = [self._grams[at] for at in self._concepts[concept]]
        words, label = self.words(concept), self._spell(self._concepts[concept][0])
        # Authors put their topics in titles and keywords, and their methods and results elsewhere.
        expected = self._headline_share * sum(gram.uses for gram in grams)
        quality = min(1.2, (sum(gram.headlines for gram in grams) + 0.3) / (expected + 0.6)) ** 0.8
        if _SYMBOL.fullmatch(label):
            quality *= 0.45
        elif len(words) == 1:
            quality *= 0.55 if label[0].isupper() else 0.7
        elif term_set(english.VAGUE_NOUNS).issuperset(words):
            quality *= 0.7
        if "of" in words or len(words) > 3:
            quality *= 0.7
        return float(quality * (1 if self.entry(concept) is None else 1.4))

    def _claim_to_label(self, at: int) -> float:
        """An abbreviation is the label only where it has all but replaced the words, as DNA has."""
        return self._grams[at].uses / (8 if _SYMBOL.fullmatch(self._spell(at)) else 1)

    def _add_adjectives(self, adjectives: list[Gram], banned: set[tuple[str, ...]]) -> None:
        nouns = {self._phrases[at]: forms for forms in self._concepts for at in forms}
        for gram in adjectives:
            word = self._corpus.terms[gram.terms[0]]
            forms = next((nouns[noun,] for noun in variants.nouns_of(word) if (noun,) in nouns), None)
            if forms and (word,) not in banned and gram.uses < 3 * self._grams[forms[0]].uses:
                forms.append(len(self._grams))
                self._grams.append(gram)
                self._phrases.append((word,))


def _can_name(words: tuple[str, ...]) -> bool:
    if len(words) == 1 and (len(words[0]) < 3 or words[0] in term_set(english.VAGUE_NOUNS)):
        return False
    return not words[0].isdigit() and words[-1] not in term_set(english.PLACES)


def _text(corpus: Corpus, rows: NDArray[np.intp]) -> tuple[NDArray[np.int32], int]:
    """Headlines, then abstracts, with a body in place of a missing one; and where the headlines end."""
    lengths = {name: np.diff(corpus.fields[name].offsets)[rows] for name in (*_HEADLINES, "abstract", "body")}
    lengths["body"] *= lengths["abstract"] == 0
    count = np.searchsorted(np.cumsum(sum(lengths.values())), _MAX_MINED_WORDS) + 1
    papers = corpus.take(rows[:count])
    headlines = [papers.fields[name].spellings for name in _HEADLINES]
    bodies = papers.take(np.flatnonzero(lengths["body"][:count])).fields["body"].spellings
    padding = np.zeros(MAX_WORDS + 2, dtype=np.int32)
    return np.concatenate([*headlines, papers.fields["abstract"].spellings, bodies, padding]), sum(map(len, headlines))
