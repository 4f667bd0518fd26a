"""Runs of words: finding those that stand as whole noun phrases, and counting them in papers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters import english
from indexer.clusters.word_classes import Kind, among, classify
from indexer.text.corpus import BREAK, Corpus

MAX_WORDS = 5
_MIN_WHOLE_SHARE = 0.12  # Of a run's uses, those with no more of a noun phrase on either side.
_MAX_LEANING = 0.65  # Of a run's uses, those with the same next word, or the same word before.
_MIN_DICE = 0.06
_EXAMPLES = 40


class Gram(NamedTuple):
    terms: tuple[int, ...]
    uses: int
    headlines: int  # Uses in titles and keywords.
    whole: NDArray[np.intp]  # Where it stands whole. Empty for an adjective, which can be evidence but no name.


class _Level(NamedTuple):
    """All the frequent runs of one length."""

    places: NDArray[np.intp]
    runs: NDArray[np.intp]  # Which run is at each place.
    uses: NDArray[np.intp]


def noun_phrases(corpus: Corpus, text: NDArray[np.int32], headline_end: int, least: int) -> Iterator[Gram]:
    """`text` is spellings, those of titles and keywords first, and ends with breaks."""
    from nltk.metrics import BigramAssocMeasures

    numbers = corpus.term_of[text]
    kinds, hyphenated = classify(corpus, text)
    tied = hyphenated | np.roll(hyphenated, -1)
    inside = (kinds != Kind.STOP) | tied
    of = among(corpus, "of")[numbers] & ~tied
    edge = (kinds <= Kind.LOOSE) & ~np.roll(hyphenated, -1)
    opens = ~hyphenated & np.roll(edge, 1)
    # A word before an article is a verb.
    closes = np.roll(edge & ~hyphenated & ~among(corpus, english.ARTICLES)[numbers], -1)
    loose = (kinds == Kind.LOOSE) & ~tied
    loose_so_far = np.cumsum(loose, dtype=np.int32)

    levels = list(_levels(numbers, inside, inside | of, least))
    term_uses = np.bincount(numbers)
    shorter_uses = np.zeros(len(text), dtype=np.int32)
    for length, (places, runs, uses) in enumerate(levels[:MAX_WORDS], start=1):
        last = places + length - 1
        headed = kinds[last] == Kind.NOUN
        whole = headed & opens[places] & closes[last] & (loose_so_far[last] == loose_so_far[places])
        firmness = BigramAssocMeasures.dice(uses[runs], (term_uses[numbers[places]], shorter_uses[places + 1]), 0)
        whole &= ~loose[places] | (firmness >= _MIN_DICE) | (2 * uses[runs] > shorter_uses[places + 1])

        shorter_uses[:] = 0
        shorter_uses[places] = uses[runs]
        longer = levels[length]
        longer_uses = np.zeros(len(text), dtype=np.int32)
        longer_uses[longer.places] = longer.uses[longer.runs]
        leaning = np.zeros(len(uses), dtype=np.int32)
        np.maximum.at(leaning, runs, np.maximum(longer_uses[places - 1], longer_uses[places] * ~of[last + 1]))

        wholes, heads, adjectives, headlines = (
            np.bincount(runs[each], minlength=len(uses))
            for each in (whole, headed, kinds[last] == Kind.ADJECTIVE, places < headline_end)
        )
        names = (wholes >= np.maximum(2, _MIN_WHOLE_SHARE * heads)) & (leaning <= _MAX_LEANING * uses)
        kept = np.flatnonzero(names | ((length == 1) & (2 * adjectives > uses)))
        starts = np.zeros(len(uses), dtype=np.intp)
        starts[runs] = places
        examples = places[whole][np.argsort(runs[whole], kind="stable")]
        ends = np.cumsum(wholes)
        facts = np.column_stack([uses, headlines, ends - wholes * names, ends])[kept].tolist()
        words = numbers[starts[kept, None] + np.arange(length)].tolist()
        for each, (count, in_headlines, start, end) in zip(words, facts, strict=True):
            yield Gram(tuple(each), count, in_headlines, examples[start : end : 1 + (end - start) // _EXAMPLES])


def _levels(
    numbers: NDArray[np.int32], starts: NDArray[np.bool_], passable: NDArray[np.bool_], least: int
) -> Iterator[_Level]:
    """A run can be frequent only if its beginning is, so each length looks at fewer places than the last."""
    places = np.flatnonzero(starts)
    runs, width = numbers[places].astype(np.intp), int(numbers.max()) + 1
    uses = np.bincount(runs)
    for length in range(1, MAX_WORDS + 2):
        frequent = uses >= least
        places, runs = places[frequent[runs]], (np.cumsum(frequent) - 1)[runs[frequent[runs]]]
        yield _Level(places, runs, uses[frequent])
        going = passable[places + length]
        places = places[going]
        _, runs, uses = np.unique(runs[going] * width + numbers[places + length], False, True, True)


def spelling(corpus: Corpus, text: NDArray[np.int32], gram: Gram) -> str:
    """The commonest. A capital may only mark a title or the start of a sentence, so it has to win by far."""
    rows = text[gram.whole[:, None] + np.arange(len(gram.terms))].tolist()
    seen = Counter("".join([corpus.spellings[each] for each in row]).lstrip(" /") for row in rows)
    if not seen:
        return corpus.terms[gram.terms[0]]
    folded: Counter[str] = Counter()
    for each, count in seen.items():
        folded[each.lower()] += count
    letters = folded.most_common(1)[0][0]
    cases = (each for each in seen if each.lower() == letters)
    return max(cases, key=lambda each: seen[each] / 5 ** sum(word[0].isupper() for word in each.split()))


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
        blocks = [sparse.csr_matrix((0, self._width), dtype=np.float32)]
        for spellings, offsets in corpus.blocks(field, 500):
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
