"""Finds terms in a text as the index would. It looks for their letters first, and only there reads the words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, Self

from indexer.search.syntax import Term
from indexer.text.words import WORD, beginnings, fold, singulars_starting, term, terms

Span = tuple[int, int]
FOREIGN_LETTER = re.compile(r"[^\W\x00-\x7f]")


class _Pattern:
    __slots__ = ("cased", "clues", "exact", "first", "prefix", "singulars", "stands_for", "words")

    def __init__(self, wanted: Term) -> None:
        self.exact, self.prefix, self.stands_for = wanted.exact and wanted.is_prose, wanted.prefix, wanted.stands_for
        typed, folded = WORD.findall(wanted.text), terms(wanted.text)
        if self.prefix:
            folded[-1] = fold(typed[-1])
        self.words = typed if self.exact else folded
        self.singulars = singulars_starting(folded[-1]) if self.prefix else []
        self.first = beginnings(folded[0])
        self.cased = self.exact and wanted.text.isascii() and len(typed) == 1
        self.clues = [each.encode() for each in (typed if self.cased else beginnings(max(folded, key=len)))]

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
        for start, pattern in sorted(self._starts(text), key=itemgetter(0)):
            if end := pattern.end_of_match(text, start):
                found |= pattern.stands_for
                if spans and not text[spans[-1][1] : start].strip(" -"):
                    spans[-1] = spans[-1][0], max(end, spans[-1][1])
                else:
                    spans.append((start, end))
        return Marked(spans, found)

    def likely(self, sentences: Sequence[str]) -> dict[int, int]:
        """For each sentence that has a term's letters, the terms' bits. Blind to accents and ligatures."""
        as_written = "\n".join(sentences).encode()
        lower, last = as_written.lower(), len(sentences) - 1
        found: dict[int, int] = {}
        for pattern in self._patterns:
            letters = as_written if pattern.cased else lower
            for clue in pattern.clues:
                number, counted, at = 0, 0, letters.find(clue)
                while at >= 0:
                    if clue[0] < 128 and letters[at - 1 : at].isalnum():
                        at = letters.find(clue, at + 1)
                        continue
                    number, counted = min(number + letters.count(b"\n", counted, at), last), at
                    found[number] = found.get(number, 0) | pattern.stands_for
                    at = letters.find(clue, letters.find(b"\n", at) + 1 or len(letters))
        return found

    def _starts(self, text: str) -> list[tuple[int, _Pattern]]:
        starts = []
        lower = text.replace("İ", "I").lower()  # The one letter that would become two.
        for pattern in self._patterns:
            for beginning in pattern.first:
                at = lower.find(beginning)
                while at >= 0:
                    if not lower[at - 1 : at].isalnum():
                        starts.append((at, pattern))
                    at = lower.find(beginning, at + 1)
        for word in () if text.isascii() else _foreign_words(text):
            folded = fold(word[0])
            starts += [(word.start(), pattern) for pattern in self._patterns if folded.startswith(pattern.first)]
        return starts


def _foreign_words(text: str) -> Iterator[re.Match[str]]:
    """Those with an accent, a ligature or a Greek letter, and those joined to them."""
    end = 0
    while letter := FOREIGN_LETTER.search(text, end):
        start, end = text.rfind(" ", 0, letter.start()) + 1, text.find(" ", letter.end()) + 1 or len(text)
        yield from WORD.finditer(text, start, end)
