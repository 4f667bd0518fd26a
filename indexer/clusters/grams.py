"""Runs of words: finding those that stand as whole noun phrases."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.clusters import english
from indexer.clusters.word_classes import Kind, among, classify
from indexer.text.corpus import Corpus
from indexer.text.lexicon import BREAK

MAX_WORDS = 5
_MIN_WHOLE_SHARE = 0.07  # Of a run's uses, those with no more of a noun phrase on either side.
_MAX_LEANING = 0.65  # Of a run's uses, those with the same next word, or the same word before.
_MIN_DICE = 0.06
_EXAMPLES = 40


class Gram(NamedTuple):
    terms: tuple[int, ...]
    uses: int
    headlines: int  # Uses in titles and keywords.
    alone: float  # The share of its uses in which it stands whole.
    unmodified: float  # The same, of those in which it ends a noun phrase.
    capitalised: bool  # As the names of people, places and firms are: in its last word.
    coded: bool  # It holds a word such as "IL6".
    homograph: bool  # It is an acronym in some sentences only, as "ART" is.
    solid: bool  # It has no space in it.
    whole: NDArray[np.intp]  # Where it stands whole. Empty for an adjective, which can be evidence but no name.

    @property
    def symbol(self) -> bool:
        return self.coded and self.solid


class _Level(NamedTuple):
    """All the frequent runs of one length."""

    places: NDArray[np.intp]
    runs: NDArray[np.intp]  # Which run is at each place.
    uses: NDArray[np.intp]


def noun_phrases(corpus: Corpus, text: NDArray[np.int32], headline_end: int, least: int) -> Iterator[Gram]:
    """`text` is spellings, those of titles and keywords first, and ends with breaks."""
    from nltk.metrics import BigramAssocMeasures

    numbers = corpus.term_of[text]
    kinds, hyphenated, spaced, capitalised, coded = classify(corpus, text)
    tied = hyphenated | np.roll(hyphenated, -1)
    inside = (kinds != Kind.STOP) | tied
    of = among(corpus, "of")[numbers] & ~tied
    edge = (kinds <= Kind.LOOSE) & ~np.roll(hyphenated, -1)
    opens = ~hyphenated & np.roll(edge, 1)
    # A word before an article is a verb, and one before "effects" or "study" may be an adjective.
    closes = np.roll(edge & ~hyphenated & ~among(corpus, f"{english.ARTICLES} {english.BOILERPLATE}")[numbers], -1)
    loose = (kinds == Kind.LOOSE) & ~tied
    initial = np.roll(numbers == BREAK, 1)
    # "Critically" is in no noun phrase, yet "ill patients" is a fragment without it. So is "neck cancer".
    glue = among(corpus, f"{english.ARTICLES} {english.PREPOSITIONS} {english.CONJUNCTIONS}")[numbers]
    leader = np.where(
        np.roll(among(corpus, "and")[numbers], 1), np.roll(numbers, 2), np.roll(numbers * (~inside & ~glue), 1)
    )
    loose_so_far, coded_so_far, spaces_so_far = (np.cumsum(each, dtype=np.int32) for each in (loose, coded, spaced))
    # "Genetics" is a name however often "genetic" is used.
    nounlike = (kinds == Kind.NOUN) | ~np.array([term.endswith("ic") for term in corpus.terms])[numbers]

    participle = np.array([term.endswith("ing") for term in corpus.terms])[numbers]

    levels = list(_levels(numbers, inside, inside | of, least))
    term_uses = np.bincount(numbers)
    shorter_uses = np.zeros(len(text), dtype=np.int32)
    for length, (places, runs, uses) in enumerate(levels[:MAX_WORDS], start=1):
        last = places + length - 1
        whole = (kinds[last] == Kind.NOUN) & opens[places] & closes[last] & (loose_so_far[last] == loose_so_far[places])
        firmness = BigramAssocMeasures.dice(uses[runs], (term_uses[numbers[places]], shorter_uses[places + 1]), 0)
        whole &= ~loose[places] | (firmness >= _MIN_DICE) | (2 * uses[runs] > shorter_uses[places + 1])

        shorter_uses[:] = 0
        shorter_uses[places] = uses[runs]
        longer = levels[length]
        longer_uses = np.zeros(len(text), dtype=np.int32)
        longer_uses[longer.places] = longer.uses[longer.runs]
        led = leader[places] != BREAK
        leaning = _commonest(runs[led], leader[places[led]], len(uses))
        np.maximum.at(
            leaning, runs, np.maximum(leaning[runs] + longer_uses[places - 1], longer_uses[places] * ~of[last + 1])
        )

        # In "people living with", the last word is a verb.
        going = participle[last] & (numbers[last + 1] != BREAK) & ~of[last + 1]
        leaning = np.maximum(leaning, _commonest(runs[going], numbers[last[going] + 1], len(uses)))

        has_code = coded[places] | (coded_so_far[last] > coded_so_far[places])
        marks = (
            *(
                whole,
                closes[last] & nounlike[last],
                nounlike[last],
                kinds[last] == Kind.ADJECTIVE,
                places < headline_end,
                ~initial[last],
            ),
            *(capitalised[last] & ~initial[last], has_code, spaces_so_far[last] == spaces_so_far[places]),
        )
        wholes, endings, heads, adjectives, headlines, inner, capitals, codes, solids = (
            np.bincount(runs[each], minlength=len(uses)) for each in marks
        )
        names = (wholes >= np.maximum(2, _MIN_WHOLE_SHARE * heads)) & (leaning <= _MAX_LEANING * uses)
        kept = np.flatnonzero(names | ((length == 1) & (2 * adjectives > uses)))
        starts = np.zeros(len(uses), dtype=np.intp)
        starts[runs] = places
        examples, ends = places[whole][np.argsort(runs[whole], kind="stable")], np.cumsum(wholes)
        columns = (
            *(numbers[starts[:, None] + np.arange(length)], ends - wholes * names, ends, uses, headlines),
            *(
                wholes / heads.clip(min=1),
                wholes / endings.clip(min=1),
                capitals > 0.7 * inner + 0.5,
                codes > 0.7 * uses,
                np.bincount(runs[has_code & (places >= headline_end)], minlength=len(uses)) > 0.2 * uses,
                solids > 0.7 * uses,
            ),
        )
        for words, start, end, *facts in zip(*(column[kept].tolist() for column in columns), strict=True):
            yield Gram._make((tuple(words), *facts, examples[start : end : 1 + (end - start) // _EXAMPLES]))


def _commonest(runs: NDArray[np.intp], neighbours: NDArray[np.int32], count: int) -> NDArray[np.intp]:
    """For each run, how often it has its commonest neighbour."""
    pairs, uses = np.unique(runs << 32 | neighbours, return_counts=True)
    most = np.zeros(count, dtype=np.intp)
    np.maximum.at(most, pairs >> 32, uses)
    return most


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
