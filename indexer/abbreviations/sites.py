"""The places where a text may define an abbreviation: a short form, and a stretch that may end in its long form."""

import re
from collections.abc import Iterator
from functools import lru_cache

from indexer.abbreviations.brackets import (
    FLAT,
    LONGEST_LONG,
    NESTED,
    POINTER,
    SHORT_FIRST,
    SHORT_OUTSIDE,
    TRIMMED,
    Site,
    may_be_short,
    read_bracket,
)

_LONGEST_BRACKET = 600
_NEARBY = 1500  # Looking no further than this keeps the time in line with the text.

_INSIDE = rf"(?=((?:{FLAT}++|{NESTED})++)[)\]])"
_AUTHORS = r"(?:Ma?c|[Dd]e |[Vv][ao]n )?[A-Z][^\sA-Z,;()\[\]]++(?: et al\b|(?: and [^\s,;()\[\]]++)?, (?:19|20)\d\d)"
# Most brackets in a full text are turned down here: pointers, citations, numbers and single statistics.
_IDLE = rf"{POINTER}|{_AUTHORS}|(?:[^\w()\[\]]|\d)*+[)\]]|[a-zA-Z] ?[=<>][^,;()\[\]]*+[)\]]"
# A pattern that starts with one fixed character is found several times faster than one with a choice.
_BRACKETS = re.compile(rf"\((?!{_IDLE}){_INSIDE}"), re.compile(rf"\[(?!{_IDLE}){_INSIDE}")
_REFERENCES = re.compile(r" ?\[[\d, –-]+\]$")
_ENTRY = r"([^\s,;:=()\[\]]{1,12}+)(?:[,:] | ?= ?)((?:\d[\d,]*+-)?[^\W\d_][^,;:.=()\[\]\n]{3,100}+)"
_LATER_ENTRY = re.compile(rf"; (?:and )?{_ENTRY}(?![^;.\n])")
_FIRST_ENTRY = re.compile(rf"(?<![^\s(]){_ENTRY}$")


def sites(text: str) -> list[Site]:
    found = list(_in_lists(text))
    for brackets in _BRACKETS:
        for bracket in brackets.finditer(text):
            inside, start = bracket[1], bracket.end()
            if len(inside) > _LONGEST_BRACKET or (len(inside) == 1 and _is_list_label(text, start)):
                continue
            shorts, longs, inner = read_bracket(inside)
            for form, first, last, long_first, long_last in inner:
                found.append((form, start + first, start + last, start + long_first, start + long_last))
            if not (shorts or longs) or not (edge := _end_before(text, start - 1)):
                continue
            if edge == start - 1 and _is_part_of_name(inside, text[edge - 4 : edge]):
                continue
            for form, first, last in shorts:
                if last > 1 or len(inside) == 1 or not _is_list_label(text, start):
                    found.append((form, start + first, start + last, _reach(text, edge, last - first), edge))
            if longs and (size := _short_before(text[max(edge - 30, 0) : edge], inside[longs[0][0]])):
                for first, last in longs:
                    if last - first > size + 2:
                        found.append((SHORT_OUTSIDE, edge - size, edge, start + first, start + last))
    return found


def surroundings(text: str, start: int, end: int) -> tuple[int, bool, bool]:
    """How often a short form is used soon after, whether it was used shortly before, and whether a list goes on."""
    short = text[start:end].removesuffix("s") or "s"
    was_used = short in text[start - _NEARBY if start > _NEARBY else 0 : start]
    return (
        text.count(short, end, end + _NEARBY),
        was_used,
        text[end : end + 1] == "," and text[end + 2 : end + 4].isupper(),
    )


def _in_lists(text: str) -> Iterator[Site]:
    """A figure's or table's key. ER, endoplasmic reticulum; PM, plasma membrane."""
    done = 0
    for entry in _LATER_ENTRY.finditer(text):
        first = _FIRST_ENTRY.search(text, max(done, entry.start() - 120), entry.start())
        for each in (first, entry):
            if each and len(each[2]) > len(each[1]) + 2 and may_be_short(each[1]):
                yield SHORT_FIRST, *each.span(1), each.start(2), each.start(2) + len(each[2].rstrip(TRIMMED))
        done = entry.end()


def _end_before(text: str, bracket: int) -> int:
    """Where the words before a bracket end, or 0 if it starts a sentence or a clause."""
    start = bracket - 30 if bracket > 30 else 0
    before = text[start:bracket].rstrip(TRIMMED)
    if not before[-1:].isalnum():
        before = _REFERENCES.sub("", before)
        if before[-1:] in "\n,;:." and not before.endswith(("Corp.", "Inc.", "Ltd.", "Co.", "sp.", "spp.")):
            return 0
    return start + len(before)


def _is_part_of_name(inside: str, before: str) -> bool:
    """Of a bracket with no space before it: poly(A), benzo[a]pyrene, daf-2(e1370), daf-2(RNAi)."""
    return len(inside) < 2 or inside.islower() or (inside == "RNAi" and before != "ence")


def _reach(text: str, end: int, short_length: int) -> int:
    """The start of a stretch that has room for any likely long form, and cuts no word in two."""
    start = end - min(20 + 15 * short_length, LONGEST_LONG - 20)
    if start <= 0:
        return 0
    earliest = max(start - 80, 0)
    return max(text.rfind(" ", earliest, start), earliest)


def _short_before(before: str, initial: str) -> int:
    """The length of the short form that a text may end in, or 0."""
    token = before[before.rfind(" ") + 1 :]
    if token.islower() and token.isalpha():  # A gene such as dpp, but far more often a word.
        return len(token) if token[0] == initial.lower() and may_be_short(token) else 0
    token = token.rpartition("\n")[2].lstrip(TRIMMED)
    if not token.isalnum() and token.count("(") + token.count("[") > token.count(")") + token.count("]"):
        token = token[1:]
    return len(token) if may_be_short(token) else 0


def _is_list_label(text: str, place: int) -> bool:
    """Whether (B) stands near (A) or (C), as a figure's panels do."""
    return bool(_neighbours(text[place]).search(text, max(place - _NEARBY, 0), place + _NEARBY))


@lru_cache(maxsize=256)
def _neighbours(label: str) -> re.Pattern[str]:
    letters = "".join(chr(ord(label) + step) for step in (-1, 1)) if label.isalpha() else label
    return re.compile(rf"\([{re.escape(letters)}][),–]")
