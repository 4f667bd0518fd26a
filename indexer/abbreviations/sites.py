"""The places where a text may define an abbreviation: a short form, and a stretch that may end in its long form."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

# How the two forms stand to the bracket.
LONG_OUTSIDE = 0  # long form (SF)
LONG_OUTSIDE_LATER = 1  # long form (EC 1.1.1.1; SF)
LONG_OUTSIDE_PART = 2  # long form (SF/alias), long form (SF = 2.5)
SHORT_OUTSIDE = 3  # SF (long form)
LONG_FIRST = 4  # (long form, SF)
SHORT_FIRST = 5  # (SF, long form)
FORMS = 6

LONGEST_SHORT = 24
LONGEST_LONG = 140
_LONGEST_BRACKET = 600
_NEARBY = 1500  # Looking no further than this keeps the time in line with the text.

# The form, then the start and end of the short form and of the stretch. There are too many to give each a class.
Site = tuple[int, int, int, int, int]
_Span = tuple[int, int]

_FLAT = r"[^()\[\]\n]"
_INSIDE = rf"(?=((?:{_FLAT}++|[(\[](?:{_FLAT}++|[(\[]{_FLAT}*+[)\]])*+[)\]])++)[)\]])"
_POINTER = r"(?:Fig(?:ure)?s?|Tables?|Videos?|Movies?|Supplementa\w+|see|e\.g)\b"
_AUTHORS = r"[A-Z][^\sA-Z,;()\[\]]++(?: et al\b|(?: and [^\s,;()\[\]]++)?, (?:19|20)\d\d)"
# Most brackets in a full text are turned down here: pointers, citations, numbers and single statistics.
_IDLE = rf"{_POINTER}|{_AUTHORS}|(?:[^\w()\[\]]|\d)*+[)\]]|[a-zA-Z] ?[=<>][^,;()\[\]]*+[)\]]"
# A pattern that starts with one fixed character is found several times faster than one with a choice.
_BRACKETS = re.compile(rf"\((?!{_IDLE}){_INSIDE}"), re.compile(rf"\[(?!{_IDLE}){_INSIDE}")
_ITEM = re.compile(rf"(?:[^,;:(\[]++|[,:](?!\s)|[(\[](?:{_FLAT}++|[(\[]{_FLAT}*+[)\]])*+[)\]])++")
_QUOTES = "\"'“”‘’"
_TRIMMED = f" \t\u00a0\u2009{_QUOTES}"
_LEAD_IN = re.compile(
    rf"[{_TRIMMED}]*+(?:(?:for|or|and|the|an?|also|alias|termed|designated|named|called|known as|referred to as|"
    rf"abbreviated|as|here|hereafter|herein|henceforth|short for|encoding|i\.e\.) [{_TRIMMED}]*)*+(?!{_POINTER})"
)
_NO_FORM = re.compile(r"[=<>%±≤≥#]|et al\b")
_CITATION = re.compile(r"[,.] (?:19|20)\d\d[a-z]?(?:[,;]|$)")
_LETTER = re.compile(r"[^\W\d_]")
_QUANTITY = re.compile(r"[-+~∼\d.,/–]+\s(?:[a-zµμ]|[A-Z]\b)")
_WORD = re.compile(r"[^\W\d_]{3}")
_WORDS = re.compile(r"(?:[A-Z]?[a-z]{4,}+[ -]?)+")
_PART = re.compile(r"[a-z]{0,2}[A-Z][a-z]?[A-Z][\w-]{0,8}+(?=/[A-Z]| ?=| [a-z]{2,3} )")


class _Bracket(NamedTuple):
    """What a bracket's own words offer, with places counted from its start."""

    shorts: list[tuple[int, int, int]]  # With the form first. Their long form would stand before the bracket.
    longs: list[_Span]  # Their short form would.
    sites: list[Site]


def sites(text: str) -> list[Site]:
    found: list[Site] = []
    for brackets in _BRACKETS:
        for bracket in brackets.finditer(text):
            inside, start = bracket[1], bracket.end()
            if len(inside) > _LONGEST_BRACKET or (len(inside) == 1 and _is_list_label(text, start)):
                continue
            shorts, longs, inner = _read(inside)
            for form, first, last, long_first, long_last in inner:
                found.append((form, start + first, start + last, start + long_first, start + long_last))
            if not (shorts or longs):
                continue
            reach = start - 1 - LONGEST_LONG if start > LONGEST_LONG else 0
            before = text[reach : start - 1].rstrip(_TRIMMED)
            edge = reach + len(before)
            is_in_name = edge == start - 1 and (len(inside) < 2 or inside.islower())  # poly(A), benzo[a]pyrene
            if is_in_name or not before or before[-1] == "\n":
                continue
            for form, first, last in shorts:
                found.append((form, start + first, start + last, reach, edge))
            if longs and (size := _short_before(before, inside[longs[0][0]])):
                for first, last in longs:
                    if last - first > size + 2:
                        found.append((SHORT_OUTSIDE, edge - size, edge, start + first, start + last))
    return found


def recurrences(text: str, start: int, end: int) -> tuple[int, bool]:
    """How often a short form is used soon after this place, and whether it was used shortly before."""
    short = text[start:end].removesuffix("s") or "s"
    return text.count(short, end, end + _NEARBY), short in text[start - _NEARBY if start > _NEARBY else 0 : start]


@lru_cache(maxsize=4096)
def _read(inside: str) -> _Bracket:
    if inside.isalnum() and len(inside) <= 6:  # Most brackets that define anything.
        return _Bracket([(LONG_OUTSIDE, 0, len(inside))], [], [])
    items = _items(inside)
    bracket = _Bracket([], [], [])
    for place, (first, last, is_short, _) in enumerate(items[:3]):
        if is_short:
            bracket.shorts.append((LONG_OUTSIDE_LATER if place else LONG_OUTSIDE, first, last))
    if part := _PART.match(inside):
        bracket.shorts.append((LONG_OUTSIDE_PART, 0, part.end()))
    if items and items[0][3]:
        bracket.longs.append(items[0][:2])
    if len(items) > 1:
        if ", and " in inside and ";" not in inside and len(inside) <= LONGEST_LONG:
            bracket.longs.append((items[0][0], items[-1][1]))
        in_groups = ";" in inside and ", " in inside
        for (start, end, is_short, is_long), (next_start, next_end, next_is_short, next_is_long) in pairwise(items):
            if in_groups and ";" in inside[end:next_start]:
                continue
            longer_by = (end - start) - (next_end - next_start)
            if next_is_short and is_long and longer_by > 2:
                bracket.sites.append((LONG_FIRST, next_start, next_end, start, end))
            if is_short and next_is_long and longer_by < -2:
                bracket.sites.append((SHORT_FIRST, start, end, next_start, next_end))
    return bracket


def _items(inside: str) -> list[tuple[int, int, bool, bool]]:
    """A bracket's parts, without quotes, lead-ins, statistics and citations; and if each may be short, and long."""
    items = []
    for match in _ITEM.finditer(inside):
        if _NO_FORM.search(item := match[0]) or not (lead_in := _LEAD_IN.match(item)):
            continue
        item = item[lead_in.end() :].rstrip(_TRIMMED)
        start = match.start() + lead_in.end()
        end = start + len(item)
        is_author = _CITATION.match(inside, end) and not item[1:].isupper()
        if not is_author and _LETTER.search(item):
            items.append((start, end, _may_be_short(item), len(item) <= LONGEST_LONG and bool(_WORD.search(item))))
    return items


def _may_be_short(item: str) -> bool:
    if len(item) > LONGEST_SHORT or (len(item) > 6 and _WORDS.fullmatch(item)):
        return False
    spaces = item.count(" ")
    return not spaces or (spaces <= 2 and (len(item) <= 12 or not item.islower()) and not _QUANTITY.match(item))


def _short_before(before: str, initial: str) -> int:
    """The length of the short form that a text may end in, or 0."""
    token = before[before.rfind(" ") + 1 :]
    if token.islower() and token.isalpha():  # A gene such as dpp, but far more often a word.
        return len(token) if len(token) <= 5 and token[0] == initial.lower() else 0
    token = token.rpartition("\n")[2].lstrip(_TRIMMED)
    if token.count("(") + token.count("[") > token.count(")") + token.count("]"):
        token = token[1:]
    return len(token) if _may_be_short(token) and _LETTER.search(token) else 0


def _is_list_label(text: str, place: int) -> bool:
    """Whether (B) stands near (A) or (C), as a figure's panels do."""
    start, end, label = max(place - _NEARBY, 0), place + _NEARBY, ord(text[place])
    return text.find(f"({label - 1:c})", start, end) >= 0 or text.find(f"({label + 1:c})", start, end) >= 0
