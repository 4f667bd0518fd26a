"""The places where a text may define an abbreviation: a short form, and a stretch that may end in its long form."""

import re
from collections.abc import Iterator
from itertools import pairwise

# How the two forms stand to the bracket.
LONG_OUTSIDE = 0  # long form (SF)
LONG_OUTSIDE_LATER = 1  # long form (EC 1.1.1.1; SF)
SHORT_OUTSIDE = 2  # SF (long form)
LONG_FIRST = 3  # (long form, SF)
SHORT_FIRST = 4  # (SF, long form)
FORMS = 5

LONGEST_SHORT = 24
LONGEST_LONG = 140
_LONGEST_BRACKET = 600
_NEARBY = 1500  # Looking no further than this keeps the time in line with the text.

# The form, then the start and end of the short form and of the stretch. There are too many to give each a class.
Site = tuple[int, int, int, int, int]
_Span = tuple[int, int]

_FLAT = r"[^()\[\]\n]"
_INSIDE = rf"(?=((?:{_FLAT}++|[(\[](?:{_FLAT}++|[(\[]{_FLAT}*+[)\]])*+[)\]])++)[)\]])"
# A pattern that starts with one fixed character is found several times faster than one with a choice.
_BRACKETS = re.compile(rf"\({_INSIDE}"), re.compile(rf"\[{_INSIDE}")
_ITEM = re.compile(rf"(?:[^,;:(\[]++|[,:](?!\s)|[(\[](?:{_FLAT}++|[(\[]{_FLAT}*+[)\]])*+[)\]])++")
_QUOTES = "\"'“”‘’"
_TRIMMED = f" \t\u00a0\u2009{_QUOTES}"
_LEAD_IN = re.compile(
    r"(?:(?:for|or|and|the|an?|also|alias|termed|designated|named|called|known as|referred to as|abbreviated|as|"
    rf"here|hereafter|herein|henceforth|short for|encoding|i\.e\.) [{_TRIMMED}]*)+"
)
_NO_FORM = re.compile(r"[=<>%±≤≥]|\bet al\b|^(?:Fig(?:ure)?s?|Tables?|Videos?|Movies?|Supplementa\w+|see|e\.g)\b")
_CITATION = re.compile(r"[,.] (?:19|20)\d\d[a-z]?(?:[,;]|$)")
_LETTER = re.compile(r"[^\W\d_]")
_QUANTITY = re.compile(r"[-+~\d.,/–]+\s(?:[a-zµμ]|[A-Z]\b)")
_WORD = re.compile(r"[^\W\d_]{3}")


def sites(text: str) -> Iterator[Site]:
    for brackets in _BRACKETS:
        for bracket in brackets.finditer(text):
            inside = bracket[1]
            if len(inside) <= _LONGEST_BRACKET and _LETTER.search(inside):
                yield from _around(text, inside, bracket.end())


def recurrences(text: str, start: int, end: int) -> tuple[int, bool]:
    """How often a short form is used soon after this place, and whether it was used shortly before."""
    short = text[start:end].removesuffix("s") or "s"
    return text.count(short, end, end + _NEARBY), short in text[max(start - _NEARBY, 0) : start]


def _around(text: str, inside: str, start: int) -> Iterator[Site]:
    reach = max(start - 1 - LONGEST_LONG, 0)
    before = text[reach : start - 1].rstrip(_TRIMMED)
    edge = reach + len(before)
    if edge == start - 1 and (len(inside) < 2 or inside.islower()):
        return  # Part of a name, as in poly(A) or benzo[a]pyrene.
    if inside.isalnum() and len(inside) <= 6:  # Most brackets that define anything.
        if before and not (len(inside) == 1 and _is_list_label(text, start)):
            yield LONG_OUTSIDE, start, start + len(inside), reach, edge
        return
    items = _items(inside, start)
    shorts = [_may_be_short(text[first:last]) for first, last in items]
    if before:
        for place, (item, short) in enumerate(zip(items[:3], shorts, strict=False)):
            if short:
                yield (LONG_OUTSIDE_LATER if place else LONG_OUTSIDE, *item, reach, edge)
        token = before[before.rfind(" ") + 1 :].rpartition("\n")[2].lstrip(_TRIMMED)
        if token.count("(") + token.count("[") > token.count(")") + token.count("]"):
            token = token[1:]
        is_plain_word = token.islower() and token.isalpha()
        if items and not is_plain_word and _may_be_short(token) and _may_be_long(text, items[0], len(token)):
            yield (SHORT_OUTSIDE, edge - len(token), edge, *items[0])
    if len(items) > 1:
        in_groups = ";" in inside and ", " in inside
        for (left, left_short), (right, right_short) in pairwise(zip(items, shorts, strict=True)):
            if in_groups and ";" in text[left[1] : right[0]]:
                continue
            if right_short and _may_be_long(text, left, right[1] - right[0]):
                yield (LONG_FIRST, *right, *left)
            if left_short and _may_be_long(text, right, left[1] - left[0]):
                yield (SHORT_FIRST, *left, *right)


def _items(inside: str, offset: int) -> list[_Span]:
    """A bracket's parts, without quotes and lead-ins, and leaving out figures, statistics and citations."""
    items = []
    for match in _ITEM.finditer(inside):
        item = match[0].rstrip(_TRIMMED)
        end = match.start() + len(item)
        item = item.lstrip(_TRIMMED)
        if lead_in := _LEAD_IN.match(item):
            item = item[lead_in.end() :]
        if _LETTER.search(item) and not _NO_FORM.search(item):
            is_author = not item[1:].isupper() and _CITATION.match(inside, end)
            if not is_author:
                items.append((offset + end - len(item), offset + end))
    return items


def _may_be_short(item: str) -> bool:
    if len(item) > LONGEST_SHORT or not _LETTER.search(item):
        return False
    spaces = item.count(" ")
    return not spaces or (spaces <= 2 and (len(item) <= 12 or not item.islower()) and not _QUANTITY.match(item))


def _may_be_long(text: str, item: _Span, short_length: int) -> bool:
    return short_length + 2 < item[1] - item[0] <= LONGEST_LONG and bool(_WORD.search(text, *item))


def _is_list_label(text: str, place: int) -> bool:
    """Whether (B) stands near (A) or (C), as a figure's panels do."""
    nearby = text[max(place - _NEARBY, 0) : place + _NEARBY]
    return any(f"({chr(ord(text[place]) + step)})" in nearby for step in (-1, 1))
