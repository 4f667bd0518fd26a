"""The best way to spell each short form from its stretch, for every word that the long form might start at.

One pass of dynamic programming serves all sites and all starts. Each cell is one integer, with the score in its high
bits and tallies of how it was earned in the low ones, so the best path's tallies need no tracing back.
"""

from typing import NamedTuple

import numpy as np

from indexer.abbreviations.letters import Array, Shorts, Stretches, among, classes


class Alignment(NamedTuple):
    """For each word: what the best spelling from there to the stretch's end has used."""

    score: Array
    symbols: Array
    capitals: Array
    digits: Array
    initials: Array  # Symbols that start a word.
    joints: Array  # Symbols that may start a part of a word: immunoGlobulin, CD40.
    runs: Array  # Symbols that stand next to each other in both forms.
    words: Array  # Words that gave a symbol, apart from function words.
    first: Array  # Whether the short form's first symbol was found.
    last: Array
    last_word: Array  # Whether the stretch's last word gave a symbol.
    stray: Array  # Symbols that were not found in order, but start a word: myotonic dystrophy (DM).
    absent: Array  # Symbols that are nowhere in it.


_SYMBOL, _CAPITAL, _DIGIT, _INITIAL, _JOINT, _RUN, _WORD, _FIRST, _LAST, _LAST_WORD = (1 << 4 * n for n in range(10))
_POINT = 1 << 40
_SITE = 1 << 50


def align(shorts: Shorts, text: Stretches) -> Alignment:
    """The sites are in order of falling short form size, so that each round works on a shorter run of them."""
    count, words = len(text.start), len(text.word_start)
    bounds = np.append(text.start - 1, len(text.chars))
    bounds[0] = 0
    widths = np.diff(bounds)
    # Each site starts above all that the next can reach, so that one running maximum serves them all.
    best = np.repeat(np.arange(count, 0, -1) * _SITE, widths)
    word_at = np.repeat(np.arange(-1, words), np.diff(text.word_start, prepend=0, append=len(best)))
    stands_for = np.zeros_like(text.folded)
    stands_for[text.word_start] = text.word_symbol
    word_gain = text.is_content * (_WORD + 3 * _POINT) + text.is_minor * _POINT + text.is_last * _LAST_WORD
    place_gain = np.array([0, _JOINT + _POINT, _JOINT + 3 * _POINT, _INITIAL + 4 * _POINT])
    place_kind = _kinds_of_place(text)
    upper, _, digit = classes(shorts.symbols)
    symbol_gain = _SYMBOL + upper * (_CAPITAL + _POINT) + digit * _DIGIT + 4 * _POINT
    symbol_gain[:, 0] += _LAST
    symbol_gain[np.arange(count), shorts.size - 1] += _FIRST + _POINT

    ending_here = np.zeros_like(best)
    anywhere, as_initial = np.zeros((2, count, shorts.size[0]), dtype=np.int64) - 1
    previous = np.empty(0, dtype=np.int64)
    for round_ in range(shorts.size[0]):
        active = np.count_nonzero(shorts.size > round_)
        end = bounds[active]
        wanted = np.repeat(shorts.symbols[:active, round_] | 32, widths[:active])
        at = np.flatnonzero((text.folded[:end] == wanted) | (stands_for[:end] == wanted))
        word = word_at[at]
        site = text.word_site[word]
        kind = place_kind[at]
        value = np.maximum(best[at + 1], best[text.word_end[word]] + word_gain[word])
        value = np.maximum(value, ending_here[at + 1] + (_RUN + 2 * _POINT))
        value += place_gain[kind] + symbol_gain[site, round_]
        ending_here[previous] = 0
        ending_here[at], previous = value, at
        best[at] = np.maximum(best[at], value)
        np.maximum.accumulate(best[:end][::-1], out=best[:end][::-1])
        anywhere[site, round_] = word
        as_initial[site[kind > 1], round_] = word[kind > 1]

    packed = best[text.word_start]
    tallies = [(packed >> shift & 15).astype(np.int8) for shift in range(0, 40, 4)]
    score = (packed % _SITE) // _POINT
    initials_found, found = (_found_from(last_words, text) for last_words in (as_initial, anywhere))
    return Alignment._make([score, *tallies, initials_found, shorts.size[text.word_site] - found])


def _found_from(last_words: Array, text: Stretches) -> Array:
    """How many symbols occur, in any order, from each word on; given the last word that holds each."""
    return text.sum_to_end(np.bincount(last_words[last_words >= 0], minlength=len(text.word_start)))


def _kinds_of_place(text: Stretches) -> Array:
    """3 at the start of a word, 2 where letter case or digits start a part, 1 after a likely prefix, or else 0."""
    kinds = np.zeros_like(text.chars)
    kinds[2:] = among(text.folded[1:-1], "oyi") & ~among(text.folded[2:], "aeiou") & text.lower[1:-1]
    is_part = text.upper[2:] | text.digit[2:] | text.digit[1:-1] | (text.upper[1:-1] & text.upper[:-2])
    np.maximum(kinds[2:], is_part * np.uint8(2), out=kinds[2:])
    kinds[text.word_start] = 3
    return kinds
