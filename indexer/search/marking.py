"""Finds terms in a text as the index would. It looks for their letters first, and only there reads the words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from indexer.search.syntax import Term
from indexer.text.words import WORD, beginnings, fold, singulars_starting, term, terms

Span = tuple[int, int]
FOREIGN_LETTER = re.compile(r"[^\W\x00-\x7f]")


class _Pattern:
    __slots__ = ("clues", "exact", "first", "prefix", "singulars", "stands_for", "words")

    def __init__(self, wanted: Term) -> None:
        self.exact, self.prefix, self.stands_for = wanted.exact and wanted.is_prose, wanted.prefix, wanted.stands_for
        typed, folded = WORD.findall(wanted.text), terms(wanted.text)
        if self.prefix:
            folded[-1] = fold(typed[-1])
        self.words = typed if self.exact else folded
        self.singulars = singulars_starting(folded[-1]) if self.prefix else []
        self.first = beginnings(folded[0])
        self.clues = [each.encode() for each in beginnings(max(folded, key=len))]

    def end_of_match(self, text: str, start: int) -> int:
        """Or 0 if there is none here."""
        end, last = start, len(self.words) - 1
        for place, wanted in enumerate(self.words):
            if (word := WORD.search(text, end)) is None:
                return 0
            found = word[0] if self.exact else term(word[0])
            goes_on = self.prefix and place == last and (found.startswith(wanted) or found in self.singulars)
            if found != wanted and not goes_on:
                return 0
            end = word.end()
        return end


class Marked(NamedTuple):
    spans: list[Span]  # In order, and apart.
    found: int  # The bits of the terms that were found.


class Marker:
    def __init__(self, wanted: Iterable[Term]) -> None:
        self._patterns = [_Pattern(each) for each in wanted if terms(each.text)]

    @classmethod
    def of_phrases(cls, phrases: Iterable[str]) -> Self:
        return cls(Term(phrase, stands_for=1) for phrase in phrases)

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def spans(self, text: str) -> list[Span]:
        return self.mark(text).spans

    def mark(self, text: str) -> Marked:
        spans: list[Span] = []
        found = 0
        for start, pattern in sorted(self._starts(text), key=lambda each: each[0]):
            if end := pattern.end_of_match(text, start):
                found |= pattern.stands_for
                if spans and not text[spans[-1][1] : start].strip(" -"):
                    spans[-1] = spans[-1][0], max(end, spans[-1][1])
                else:
                    spans.append((start, end))
        return Marked(spans, found)

    def likely(self, sentences: Sequence[str]) -> dict[int, int]:
        """For each sentence that has a term's letters, the terms' bits. Blind to accents and ligatures."""
        letters = "\n".join(sentences).encode().lower()
        found: dict[int, int] = {}
        for pattern in self._patterns:
            for clue in pattern.clues:
                number, end = 0, 0
                while end >= 0 and (at := letters.find(clue, end)) >= 0:
                    number = min(number + letters.count(b"\n", end, at), len(sentences) - 1)
                    found[number] = found.get(number, 0) | pattern.stands_for
                    end = letters.find(b"\n", at)
        return found

    def _starts(self, text: str) -> Iterator[tuple[int, _Pattern]]:
        if not text.isascii() and FOREIGN_LETTER.search(text):
            for word in WORD.finditer(text):
                folded = fold(word[0])
                yield from ((word.start(), each) for each in self._patterns if folded.startswith(each.first))
            return
        lower = text.lower()
        for pattern in self._patterns:
            for beginning in pattern.first:
                at = lower.find(beginning)
                while at >= 0:
                    if not at or not lower[at - 1].isalnum():
                        yield at, pattern
                    at = lower.find(beginning, at + 1)
