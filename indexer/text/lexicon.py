"""Giving each spelling of a word a number, and each spelling its term."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count, islice

import numpy as np
from numpy.typing import NDArray

from indexer.text.words import WORD, term

BREAK = 0  # Stands for punctuation and for the end of a text. No phrase crosses it.
_MAX_CHUNKS = 1_000_000
_INITIAL = re.compile(r"[A-Z]\.")
_DECIMAL_NAME = re.compile(r"\W?[^\W\d]+\d+\.\d+")  # PM2.5, Nav1.7.
_JOINERS = frozenset(["", "-", "‐", "‑", "–", "/", "+-"])
_POSSESSIVES = ("'s", "’s")


def chunks_of(text: str) -> list[str]:
    return f"{text} .".replace("\n", " . ").split() if text else []


class Lexicon:
    """Numbers words. Splitting at spaces and reading each distinct chunk once beats a pattern over the text."""

    def __init__(
        self, spellings: Iterable[str] = ("",), terms: Iterable[str] = ("",), term_of: Iterable[int] = (BREAK,)
    ) -> None:
        self.spellings = dict(zip(spellings, count(BREAK)))
        self.terms = dict(zip(terms, count(BREAK)))
        self.term_of = list(term_of)
        self._forget_chunks()

    def _forget_chunks(self) -> None:
        self._chunks: defaultdict[str, int] = defaultdict(count().__next__)
        self._chunk_words = np.zeros(0, dtype=np.int32)
        self._chunk_offsets = np.zeros(1, dtype=np.int64)

    def number(self, texts: list[list[str]]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The texts' spellings, end to end, and how many each has."""
        if len(self._chunks) > _MAX_CHUNKS:
            self._forget_chunks()
        known = len(self._chunks)
        chunks = np.fromiter(map(self._chunks.__getitem__, chain.from_iterable(texts)), dtype=np.int64)
        if new := list(islice(reversed(self._chunks), len(self._chunks) - known)):
            words = [self._read(chunk) for chunk in reversed(new)]
            ends = self._chunk_offsets[-1] + np.cumsum([len(each) for each in words])
            self._chunk_offsets = np.concatenate([self._chunk_offsets, ends])
            self._chunk_words = np.concatenate([self._chunk_words, np.fromiter(chain(*words), dtype=np.int32)])
        spellings, lengths = _gather(self._chunk_words, self._chunk_offsets, chunks)
        bounds = np.cumsum([0, *map(len, texts)])
        return spellings, np.diff(np.concatenate([[0], np.cumsum(lengths)])[bounds])

    def _read(self, chunk: str) -> list[int]:
        if chunk.isascii() and chunk.isalnum():
            return [self._spelling(f" {chunk}", chunk)]
        if chunk[0] == "\n":
            return [self._spelling(chunk, None)]
        if _INITIAL.fullmatch(chunk):
            return [self._spelling(f" {chunk}", chunk[0])]
        numbers: list[int] = []
        end = 0
        for match in WORD.finditer(chunk):
            gap, word = chunk[end : match.start()], match[0]
            if not (end and (gap in _JOINERS or _DECIMAL_NAME.fullmatch(chunk, 0, match.end()))):
                numbers += [BREAK] if gap else []
                gap = " "
            end = match.end()
            suffix = chunk[end:] if chunk[end:] in (*_POSSESSIVES, "+") else ""
            numbers.append(self._spelling(gap + word + suffix, word))
            end += len(suffix)
        return [*numbers, BREAK] if end < len(chunk) else numbers

    def _spelling(self, spelling: str, word: str | None) -> int:
        number = self.spellings.setdefault(spelling, len(self.spellings))
        if number == len(self.term_of):
            name = spelling.lower() if word is None else term(word)
            self.term_of.append(self.terms.setdefault(name, len(self.terms)))
        return number


def _gather(
    values: NDArray[np.int32], offsets: NDArray[np.int64], rows: NDArray[np.int64]
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The given runs of a ragged array, end to end, and their lengths."""
    lengths = offsets[rows + 1] - offsets[rows]
    shifts = np.repeat(offsets[rows] - (np.cumsum(lengths) - lengths), lengths)
    return values[shifts + np.arange(len(shifts))], lengths
