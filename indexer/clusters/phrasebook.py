"""The concepts that a library's papers name, how good a label each would make, and which papers are about each."""

import math
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters import rating, variants
from indexer.clusters.finder import Finder
from indexer.clusters.grams import MAX_WORDS, Gram, noun_phrases
from indexer.clusters.spelling import Speller
from indexer.text.corpus import Corpus
from indexer.text.tokens import gathered
from indexer.text.vocabulary import Vocabulary
from indexer.text.words import terms

_HEADLINES = ("title", "keywords", "cited_titles")
_MENTIONS = {"title": 3.0, "keywords": 3.0, "abstract": 1.0}  # A paper is about what adds up to 1.
_BODY_MENTION = 0.2
_TOOL = 0.2  # Of the usual ratio of abstracts that hold a phrase to bodies that do.
_MAX_MINED_WORDS = 4_000_000
_MAX_FORMS = 4
_VOCABULARY_BONUS = 1.4


class Wording(NamedTuple):
    """What the library and its curators say about words."""

    synonyms: Mapping[str, str]
    vocabulary: Vocabulary
    banned: Collection[str]


class Phrasebook:
    def __init__(self, corpus: Corpus, rows: NDArray[np.intp], wording: Wording) -> None:
        """Learns from as many of the rows as it has time for, from the first on."""
        self._corpus, self.vocabulary = corpus, wording.vocabulary
        text, headline_end = _text(corpus, rows)
        headline_share = headline_end / len(text)
        grams = list(noun_phrases(corpus, text, headline_end, least=3 if len(text) > 50_000 else 2))
        self._grams = [gram for gram in grams if len(gram.whole)]
        self._phrases = [tuple([corpus.terms[each] for each in gram.terms]) for gram in self._grams]
        speller = Speller(corpus, text)
        self._spell = cache(lambda at: speller.spell(self._grams[at]))
        banned = {tuple(terms(phrase)) for phrase in wording.banned}
        self._concepts = [
            sorted(forms, key=self._claim_to_label, reverse=True) if len(forms) > 1 else forms
            for forms in variants.concepts(self._phrases, self._spell, wording.synonyms, wording.vocabulary)
            if banned.isdisjoint(self._phrases[at] for at in forms)
        ]
        self._concepts = [
            [at for at in forms if rating.can_name(self._phrases[at])][:_MAX_FORMS]
            for forms in self._concepts
            if rating.can_name(self._phrases[forms[0]])
        ]
        self.quality = np.array([self._rate(concept, headline_share) for concept in range(len(self._concepts))])
        self._add_adjectives([gram for gram in grams if not len(gram.whole)], banned)
        self._finder = Finder(
            [self._grams[at].terms for forms in self._concepts for at in forms],
            [concept for concept, forms in enumerate(self._concepts) for _ in forms],
            len(corpus.terms),
        )
        self.everyday = np.array(
            [rating.is_everyday(self.words(each), self._grams[forms[0]]) for each, forms in enumerate(self._concepts)],
            dtype=bool,
        )
        self._labels = [f" {' '.join(self.words(concept))} " for concept in range(len(self._concepts))]
        self._numbers = {self._phrases[at]: concept for concept, forms in enumerate(self._concepts) for at in forms}

    def mentions(self, rows: NDArray[np.intp]) -> sparse.csr_matrix:
        """Papers by concepts: 1 if a paper is plainly about one, and down to a half if it only mentions it."""
        counted = map(self._counts, self._corpus.portions(rows))
        summed, in_bodies = (sparse.vstack(blocks, format="csr") for blocks in zip(*counted, strict=True))
        # What bodies dwell on and abstracts pass over is a tool, such as GFP, and not a topic.
        summaries, bodies = summed.getnnz(axis=0), (in_bodies > 0.99).getnnz(axis=0)
        is_topic = (summaries + 1) * bodies.sum() >= _TOOL * bodies * summaries.sum()
        found = sparse.csr_matrix(summed + in_bodies @ sparse.diags(is_topic.astype(np.float32)))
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

    def broader(self, concept: int) -> set[int]:
        """The entries that the concept is a kind of."""
        entry = self.entry(concept)
        return set() if entry is None else self.vocabulary.ancestors(entry)

    def holding(self, phrases: Collection[tuple[str, ...]]) -> NDArray[np.bool_]:
        """For each concept, whether its label holds one of the phrases."""
        found = np.zeros(len(self._concepts), dtype=bool)
        for words in phrases:
            inner = f" {' '.join(words)} "
            found |= [inner in label for label in self._labels]
        return found

    def find(self, phrases: Collection[str]) -> list[int]:
        return [self._numbers[words] for phrase in phrases if (words := tuple(terms(phrase))) in self._numbers]

    def _counts(self, papers: Corpus) -> tuple[sparse.csr_matrix, sparse.csr_matrix]:
        """Weighted mentions: in all that sums a paper up, and in its body."""
        summed = sum(weight * self._finder.counts(papers, at) for at, weight in _MENTIONS.items())
        return summed, _BODY_MENTION * self._finder.counts(papers, "body")

    def _rate(self, concept: int, headline_share: float) -> float:
        quality = rating.rate(self.words(concept), [self._grams[at] for at in self._concepts[concept]], headline_share)
        return quality * (_VOCABULARY_BONUS if self.vocabulary and self.entry(concept) is not None else 1)

    def _claim_to_label(self, at: int) -> float:
        """A vocabulary's own term comes first. An abbreviation does only if it has replaced the words, as DNA has."""
        gram = self._grams[at]
        if self.vocabulary.prefers(" ".join(self._phrases[at])) and not gram.symbol:
            return math.inf
        return gram.uses / (1 if not gram.symbol else 8 if gram.headlines >= rating.HOUSEHOLD_NAME else 1000)

    def _add_adjectives(self, adjectives: list[Gram], banned: set[tuple[str, ...]]) -> None:
        nouns = {self._phrases[at]: forms for forms in self._concepts for at in forms}
        for gram in adjectives:
            word = self._corpus.terms[gram.terms[0]]
            forms = next((nouns[noun,] for noun in variants.nouns_of(word) if (noun,) in nouns), None)
            if forms and (word,) not in banned and gram.uses < 3 * self._grams[forms[0]].uses:
                forms.append(len(self._grams))
                self._grams.append(gram)
                self._phrases.append((word,))


def _text(corpus: Corpus, rows: NDArray[np.intp]) -> tuple[NDArray[np.int32], int]:
    """Headlines, then abstracts, with a body in place of a missing one; and where the headlines end."""
    lengths = {name: np.diff(corpus.fields[name].offsets)[rows] for name in (*_HEADLINES, "abstract", "body")}
    lengths["body"] *= lengths["abstract"] == 0
    count = np.searchsorted(np.cumsum(sum(lengths.values())), _MAX_MINED_WORDS) + 1
    rows, bare = rows[:count], rows[:count][lengths["body"][:count] > 0]
    *headlines, abstracts = (gathered([(corpus.fields[name], rows)]).spellings for name in (*_HEADLINES, "abstract"))
    bodies = gathered([(corpus.fields["body"], bare)]).spellings
    padding = np.zeros(MAX_WORDS + 2, dtype=np.int32)
    return np.concatenate([*headlines, abstracts, bodies, padding]), sum(map(len, headlines))
