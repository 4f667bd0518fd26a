"""The words that a long form is worth trying from."""

import numpy as np

from indexer.abbreviations import lexicon
from indexer.abbreviations.alignment import align
from indexer.abbreviations.letters import Array, Shorts, Stretches, among

_MARGIN = 12  # Starts that fit this much worse than a site's best are not worth the model's time.
_LEAST_MERIT = 3  # For each symbol. Nor is a site whose best fits worse than this.


class Starts:
    """`word` and `site` have a row for each chosen start, `top…` one for each site, and the rest one for each word.

    A word's row speaks of the long form that would run from it to the end of its stretch.
    """

    def __init__(self, shorts: Shorts, text: Stretches) -> None:
        self.fit = fit = align(shorts, text)
        is_plain = text.word_depth == 0
        self.content = text.sum_to_end(text.is_content & is_plain)
        self.clause_words = text.sum_to_end(_is_of(text.word_kind, lexicon.CLAUSE_KINDS) & is_plain)
        self.merit = fit.score - 3 * (np.maximum(self.content - fit.words, 0) + self.clause_words)

        # A second opinion that ignores the letters' order, for the likes of retinoblastoma protein (pRb).
        letters = np.bitwise_or.reduce(np.int64(1) << (shorts.symbols & 31 | shorts.symbols >> 1 & 32), axis=1)[
            text.word_site
        ]
        initials = text.folded[text.word_start], text.word_symbol
        bits = [letters >> (each & 31 | each >> 1 & 32) for each in initials]
        self.is_named = (bits[0] | bits[1] * (text.word_symbol > 0)) & 1 > 0
        self.unnamed = text.sum_to_end(~self.is_named & text.is_content & is_plain)
        self.loose = 6 * fit.stray - 4 * self.unnamed - 3 * self.clause_words - self.content

        # A token is what stands between spaces. It fits as well as its best word: 2,4-dinitrophenyl (DNP).
        before = text.chars[text.word_start - 1]
        self.opens_token = (before <= 32) | (among(before, "([\"'") & (text.chars[text.word_start - 2] <= 32))
        self.opens_token |= np.roll(text.is_last, 1)
        self.token = self.opens_token.cumsum()
        is_prefix = text.is_minor & (np.diff(self.token, append=-1) == 0)
        heads = np.flatnonzero(~is_prefix)
        self.head = np.repeat(
            heads, np.diff(heads, prepend=-1)
        )  # The word itself, or the one that its locants lead to.
        best = np.full(len(self.token) + 1, -1000)
        np.maximum.at(best, self.token, self.merit)
        self.token_merit = np.where(self.opens_token, best[self.token], self.merit)

        is_in_number = ~self.opens_token & text.digit[text.word_start] & (before != ord("/"))
        word = np.flatnonzero(_may_start(text) & ~is_in_number & (fit.absent < shorts.size[text.word_site]))
        site = text.word_site[word]
        self.top, self.top_loose = np.full((2, len(shorts.size)), -1000)
        np.maximum.at(self.top, site, self.merit[word])
        np.maximum.at(self.top_loose, site, self.loose[word])
        chosen = (self.token_merit[word] >= self.top[site] - _MARGIN) | (self.loose[word] == self.top_loose[site])
        chosen &= (self.top >= _LEAST_MERIT * shorts.size)[site]
        self.word, self.site = word[chosen], site[chosen]


def _is_of(kinds: Array, among_kinds: tuple[int, ...]) -> Array:
    return (kinds >= among_kinds[0]) & (kinds <= among_kinds[-1])


def _may_start(text: Stretches) -> Array:
    """A long form stays inside its sentence, and its brackets balance."""
    chars = text.chars
    stops = np.flatnonzero(among(chars, ".?!"))
    is_initial = (chars[stops - 2] <= 32) | ((chars[stops - 3] <= 32) & text.lower[stops - 1])  # E. coli, St. Louis
    stops = stops[(chars[stops + 1] == ord(" ")) & ~text.lower[stops + 2] & ~is_initial]
    breaks = np.sort(np.append(stops, np.flatnonzero(chars == ord("\n"))))
    sentence_start = breaks[np.searchsorted(breaks, text.end) - 1]
    opens = (text.word_depth == 1) & among(text.chars[text.word_start - 1], "([")
    is_free = (text.sum_to_end(text.word_depth < 0) == 0) & (text.word_start > sentence_start[text.word_site])
    may: Array = is_free & ((text.word_depth == 0) | opens)
    return may
