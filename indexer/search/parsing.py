"""Reads any text as a query, as well as it can, and says what it had to guess.

As in PubMed, words side by side belong together, and operators then apply from left to right.
"""

import re
from collections import deque
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from indexer.identifiers import is_public
from indexer.search.periods import read_years
from indexer.search.syntax import TEXT_FIELDS, Query, Term, depth, joined, negated, written
from indexer.search.tokens import Token, tokens
from indexer.text.words import WORD, without_link_paths

MAX_WORDS = 500
MAX_NESTING = 14
MAX_OPEN_PREFIXES = 4  # Such as daf-1*, where the engine tries each word that starts with 1.
INITIALS = re.compile(r"(?:[A-Z]\.?-?){1,3}")
# Words that belong to the name after them.
_LEADING_WORDS = {
    "author": re.compile("van|von|de[lnr]?|d[ia]|l[ae]", re.I),
    "type": re.compile(
        "systematic|clinical|randomized|controlled|case|journal|meta|comparative|observational|multicenter|practice|"
        "published|retracted",
        re.I,
    ),
}
_LUCENE_SUFFIX = re.compile(r"[~^][0-9.]*$")
_TEXTS = ("word", "phrase")


class Reading(NamedTuple):
    query: Query | None  # None if there is nothing in it to search for.
    notes: list[str]


def parse(text: str, exact: bool = False) -> Reading:
    if is_public(text) and not text.isdigit():
        return Reading(Term(text, "id"), [])
    notes: list[str] = []
    every = list(tokens(text, notes))
    sizes = accumulate(len(WORD.findall(token.text)) if token.kind in _TEXTS else 0 for token in every)
    kept = sum(size <= MAX_WORDS for size in sizes)
    while depth(query := (parser := _Parser(every[:kept], exact)).whole()) > MAX_NESTING:
        kept = kept * 9 // 10
    if kept < len(every):
        limits = f"A query can have {MAX_WORDS} words, nested {MAX_NESTING} deep"
        notes.insert(0, f"{limits}. Ignored all from “{text[every[kept].start :][:30]}” on.")
    if query and parser.mixed:
        notes.append(f"Read from left to right, as: {written(query)[:400]}")
    return Reading(query, list(dict.fromkeys(notes + parser.notes))[:10])


class _Parser:
    def __init__(self, tokens: Iterable[Token], exact: bool) -> None:
        self.notes: list[str] = []
        self.mixed = False  # AND and OR meet, with no brackets to say which comes first.
        self._tokens = deque(tokens)
        self._exact = exact
        self._terms = self._open_prefixes = 0

    def whole(self) -> Query | None:
        return self._sequence("", 0)

    def _sequence(self, field: str, level: int) -> Query | None:
        """Up to the bracket that closes this level."""
        query: Query | None = None
        waiting: list[str] = []
        used: set[str] = set()
        while self._tokens and not (level and self._next() == ")"):
            if self._next() in ("AND", "OR", "NOT"):
                waiting.append(self._tokens.popleft().kind)
            elif operand := self._operand(field, level, alone="NOT" in waiting):
                joiners = [each for each in waiting if each != "NOT"]
                self._ignore(joiners[:-1] if query else joiners)
                operator = joiners[-1] if joiners else "AND"
                used.update([operator] if query else [])
                query = joined(operator, [query, negated(operand) if waiting.count("NOT") % 2 else operand])
                waiting = []
        self._ignore(waiting)
        self.mixed |= len(used) > 1
        return query

    def _operand(self, field: str, level: int, alone: bool) -> Query | None:
        minus = False
        while self._next() in ("field", "-"):
            token = self._tokens.popleft()
            minus, field, alone = minus or token.kind == "-", token.text if token.kind == "field" else field, True
        query = None
        if self._next() in _TEXTS:
            query = self._run(field, alone)
        elif self._next() == "(":
            query = self._bracketed(field, level)
        elif self._next() == "tag":
            self._tokens.popleft()
            self.notes.append("Ignored a field tag that follows no word.")
        elif self._next() == ")" and not level:
            self._tokens.popleft()
            self.notes.append("Ignored a closing bracket that had no opening one.")
        else:
            self.notes.append("Ignored a field name or minus sign with no word after it.")
        return negated(query) if query and minus else query

    def _bracketed(self, field: str, level: int) -> Query | None:
        self._tokens.popleft()
        if level == 3 * MAX_NESTING:
            self.notes.append("Ignored brackets that were nested too deep.")
            return None
        query = self._sequence(self._tag_after_bracket(field), level + 1)
        if self._tokens:
            self._tokens.popleft()
        else:
            self.notes.append("A bracket was not closed, so it runs to the end.")
        if self._next() == "tag":
            self._tokens.popleft()
        return query

    def _tag_after_bracket(self, otherwise: str) -> str:
        level = 1
        for token in self._tokens:
            if not level:
                return token.text if token.kind == "tag" else otherwise
            level += (token.kind == "(") - (token.kind == ")")
        return otherwise

    def _run(self, field: str, alone: bool) -> Query | None:
        """Words and phrases side by side. A tag after them makes one phrase of the last words."""
        length = next((at for at, token in enumerate(self._tokens) if token.kind not in _TEXTS), len(self._tokens))
        run = [self._tokens[at] for at in range(length)]
        tag = self._tokens[length].text if self._next(length) == "tag" else None
        untagged = length if tag is None else length - _tagged_length(run, tag)
        if untagged or (alone and field and length > 1):
            run = run[: 1 if alone else untagged]
            if alone and field == "author" and self._next(1) == "word" and INITIALS.fullmatch(self._tokens[1].text):
                run = [_as_one([self._tokens.popleft(), self._tokens[0]])]
            for _ in run:
                self._tokens.popleft()
            return joined("AND", [self._term(token, field) for token in run])
        for _ in range(length + 1):
            self._tokens.popleft()
        return self._term(_as_one(run), tag or "")

    def _term(self, token: Token, field: str) -> Term | None:
        text, prefix = token.text.strip(), False
        if field == "year":
            if not (years := read_years(text.rstrip(",;"))):
                self.notes.append(f"Ignored “{text[:40]}”, which is not a year or a range such as 2010-2015.")
            return Term(years, field) if years else None
        if not field and token.kind == "word" and is_public(text) and text.strip(".,0123456789"):
            field = "id"
        if field in TEXT_FIELDS:
            text, prefix = self._without_wildcards(without_link_paths(text))
            if "://" in text and text != token.text:
                self.notes.append(f"Only the host of a link is searched: {text[:80]}")
        if not WORD.search(text):
            if token.text.strip(" .,;:-–—"):
                self.notes.append(f"Ignored “{token.text[:40]}”, which has no letter or digit.")
            return None
        self._terms += 1
        quoted = token.kind == "phrase"
        return Term(text, field, quoted, prefix, self._exact, token.start, token.end, 1 << self._terms)

    def _without_wildcards(self, typed: str) -> tuple[str, bool]:
        if suffix := _LUCENE_SUFFIX.search(typed):
            self.notes.append(f"Ignored “{suffix[0][:10]}”: there is no fuzzy search or weighting.")
            typed = typed[: suffix.start()]
        text, star, rest = typed.lstrip("*").partition("*")
        if (words := WORD.findall(text)) and (typed.startswith("*") or WORD.search(rest)):
            self.notes.append(f"A * works only at the end, so “{typed[:40]}” was read as “{text[:40]}{star}”.")
        if not (star and words and text[-1].isalnum()):
            return text, False
        self._open_prefixes += len(words) > 1 and len(words[-1]) < 3
        if len(text) < 2 or (len(words[-1]) < 3 and self._open_prefixes > MAX_OPEN_PREFIXES):
            self.notes.append(f"Ignored the * in “{typed[:40]}”: it needs more letters before it.")
            return text, False
        return text, True

    def _next(self, ahead: int = 0) -> str:
        return self._tokens[ahead].kind if ahead < len(self._tokens) else ""

    def _ignore(self, operators: list[str]) -> None:
        self.notes += [f"Ignored {operator}, which needs something to search for beside it." for operator in operators]


def _tagged_length(run: list[Token], field: str) -> int:
    """How many of the words before a tag it applies to."""
    words = next((count for count, token in enumerate(reversed(run)) if token.kind != "word"), len(run))
    if not words or field in ("year", "id"):
        return 1
    if field not in _LEADING_WORDS or words == 1:
        return words
    is_name = all(token.text.istitle() and token.text.strip(",").isalpha() for token in run[-2:])
    length = 2 if field == "author" and (is_name or INITIALS.fullmatch(run[-1].text) or len(run[-1].text) == 1) else 1
    while length < words and _LEADING_WORDS[field].fullmatch(run[-length - 1].text):
        length += 1
    return length


def _as_one(run: list[Token]) -> Token:
    return Token(run[0].kind, " ".join(token.text for token in run), run[0].start, run[-1].end)
