"""Short forms and stretches of text as arrays, so that thousands are looked at in each step."""

import re
import unicodedata
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.abbreviations import lexicon
from indexer.abbreviations.brackets import LONGEST_SHORT

Array = NDArray[Any]

MOST_SYMBOLS = 15
ASIDE = "^"
_GREEK_NAME = re.compile(lexicon.GREEK_NAMES)
_PLURAL = re.compile(r"s(?<=[A-Z\d]s)$", re.MULTILINE)
# Another abbreviation within a long form, whose letters must not be taken for its own: growth hormone (GH) receptor.
_ASIDE = re.compile(r"\((?<=\w \()[A-Za-z][A-Z][^\s()\[\]]{0,10}\)")
_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], dtype=np.uint64)


class Shorts:
    """One row for each short form. Its symbols are its letters and digits, last first, without a plural's s.

    Those with the most symbols come first, and `order` says where each was in the list.
    """

    def __init__(self, shorts: list[str]) -> None:
        plain = _GREEK_NAME.sub(lambda name: name[0][0], _PLURAL.sub("", "\n".join(shorts)))
        padded = "".join([short.ljust(LONGEST_SHORT, "\0") for short in plain.split("\n")])
        chars = to_ascii(padded).reshape(len(shorts), LONGEST_SHORT)
        self.order = np.argsort(-np.any(classes(chars), axis=0).sum(axis=1), kind="stable")
        self.chars = chars[self.order]
        self.plural = np.array([short[-1] == "s" for short in shorts])[self.order]
        self.upper, self.lower, self.digit = classes(self.chars)
        is_symbol = self.upper | self.lower | self.digit
        from_end = is_symbol[:, ::-1].cumsum(axis=1, dtype=np.int8)[:, ::-1]
        rows, columns = np.nonzero(is_symbol & (from_end <= MOST_SYMBOLS))
        self.symbols = np.zeros((len(shorts), MOST_SYMBOLS), dtype=np.uint8)
        self.symbols[rows, from_end[rows, columns] - 1] = self.chars[rows, columns]
        self.size = np.minimum(from_end[:, 0], MOST_SYMBOLS).astype(np.int64)


class Stretches:
    """Stretches of text end to end, with line breaks between, and their words: the runs of letters and digits."""

    def __init__(self, stretches: list[str]) -> None:
        lengths = np.array([len(stretch) for stretch in stretches])
        self.end = (lengths + 2).cumsum()
        self.start = self.end - lengths
        self.chars = to_ascii(_ASIDE.sub(_blanked, "\n\n" + "\n\n".join(stretches) + "\n" * 8))
        self.upper, self.lower, self.digit = classes(self.chars)
        is_symbol = self.upper | self.lower | self.digit
        self.folded = (self.chars | 32) * is_symbol

        edges = np.flatnonzero(is_symbol[1:] != is_symbol[:-1]) + 1
        self.word_start, self.word_end = edges[::2].copy(), edges[1::2].copy()
        self.words_until = np.searchsorted(self.word_start, self.end)
        self.word_site = np.repeat(np.arange(len(stretches)), np.diff(self.words_until, prepend=0))
        self.is_last = np.diff(self.word_site, append=-1) != 0
        eights = np.ndarray(len(self.folded) - 7, "<u8", self.folded.data, strides=(1,))
        self.word_size = self.word_end - self.word_start
        is_plural = (self.folded[self.word_end - 1] == ord("s")) & (self.word_size > 3)
        keys = eights[self.word_start] & _LOW_BYTES[np.minimum(self.word_size - is_plural, 8)]
        known, kinds, symbols = _vocabulary()
        places = np.searchsorted(known, keys)
        places[known[places] != keys] = 0
        self.word_kind, self.word_symbol = kinds[places], symbols[places]
        # Locants and other small parts of a name, such as 2,4- and N-, weigh as little as function words do.
        self.is_minor = self.digit[self.word_start] | (self.word_size == 1)
        self.is_content = ~self.is_minor & ((self.word_kind == 0) | (self.word_kind > lexicon.FUNCTION_KINDS[-1]))
        self.word_tail = eights[np.maximum(self.word_end - 3, 0)] & _LOW_BYTES[3]

        brackets = np.flatnonzero(among(self.chars, "()[]"))
        depth = np.append(0, np.where(among(self.chars[brackets], "(["), 1, -1).cumsum())
        at_end = depth[np.searchsorted(brackets, self.end)]
        self.word_depth = depth[np.searchsorted(brackets, self.word_start)] - at_end[self.word_site]

    def sum_to_end(self, values: Array) -> Array:
        """For each word, the sum over it and the later words of its stretch."""
        totals = np.zeros(len(values) + 1, dtype=np.int64)
        np.cumsum(values, out=totals[1:])
        sums: Array = totals[self.words_until][self.word_site] - totals[:-1]
        return sums


def _blanked(aside: re.Match[str]) -> str:
    return f"({ASIDE * (len(aside[0]) - 2)})"


def classes(chars: Array) -> tuple[Array, Array, Array]:
    """Which are capitals, small letters and digits. Bytes below each range wrap round to above it."""
    return chars - ord("A") < 26, chars - ord("a") < 26, chars - ord("0") < 10


def among(chars: Array, choice: str) -> Array:
    found: Array = chars == ord(choice[0])
    for char in choice[1:]:
        found |= chars == ord(char)
    return found


def key(word: str) -> int:
    return int.from_bytes((word.removesuffix("s") if len(word) > 3 else word)[:8].encode(), "little")


def to_ascii(text: str) -> Array:
    """One byte for each character: é is e, β is b, and any dash is a hyphen."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    chars = points.astype(np.uint8)
    others = np.flatnonzero(points > 127)
    chars[others] = [_nearest_ascii(point) for point in points[others].tolist()]
    return chars


@cache
def _nearest_ascii(point: int) -> int:
    char = unicodedata.normalize("NFKD", chr(point))[0]
    name = unicodedata.name(char, "")
    if char.isascii():
        return ord(char)
    if name.startswith("GREEK") and char.isalpha():
        initial = name.split()[-1][0]
        return ord(initial if char.isupper() else initial.lower())
    if unicodedata.category(char) == "Pd" or char == "−":
        return ord("-")
    if char.isalpha() or unicodedata.combining(char):
        return ord("o")
    return ord({"’": "'", "‘": "'", "′": "'", "“": '"', "”": '"'}.get(char, "~"))


@cache
def _vocabulary() -> tuple[Array, Array, Array]:
    kinds = {key(word): kind for kind, words in enumerate(lexicon.KINDS) for word in words.split()}
    symbols = {key(word): ord(symbol) for symbol, words in lexicon.SYMBOLS.items() for word in words.split()}
    keys = sorted({0, 2**64 - 1, *kinds, *symbols})
    return (
        np.array(keys, dtype=np.uint64),
        np.array([kinds.get(each, 0) for each in keys], dtype=np.uint8),
        np.array([symbols.get(each, 0) for each in keys], dtype=np.uint8),
    )
