"""What the words inside a bracket may be: short forms, long forms, or both side by side."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from indexer.abbreviations.spelling import ordinary_words

# How the two forms stand to the bracket.
LONG_OUTSIDE = 0  # long form (SF)
LONG_OUTSIDE_LATER = 1  # long form (EC 1.1.1.1; SF)
LONG_OUTSIDE_PART = 2  # long form (SF/alias), long form (SF = 2.5)
SHORT_OUTSIDE = 3  # SF (long form)
LONG_FIRST = 4  # (long form, SF)
SHORT_FIRST = 5  # (SF, long form), and the same in a list under a figure
FORMS = 6

LONGEST_SHORT = 24
LONGEST_LONG = 140

# The form, then the start and end of the short form and of the stretch. There are too many to give each a class.
Site = tuple[int, int, int, int, int]

FLAT = r"[^()\[\]\n]"
NESTED = rf"[(\[](?:{FLAT}++|[(\[]{FLAT}*+[)\]])*+[)\]]"
POINTER = r"(?:Fig(?:ure)?s?|Tables?|Videos?|Movies?|Supplementa\w+|see|e\.g|data not)\b"
TRIMMED = " \t\r\u00a0\u2009\"'“”‘’"
LETTER = re.compile(r"[^\W\d_]")

_LEAD_IN = (
    r"(?:for|or|and|the|an?|also|alias|termed|designated|named|called|known as|referred to as|abbreviated|as|"
    r"here|hereafter|herein|henceforth|short for|encoding|i\.e\.) "
)
_ITEM = re.compile(rf"(?:[{TRIMMED}]++|{_LEAD_IN})*+((?:[^,;:(\[]++|[,:](?!\s)|{NESTED})++)")
_NO_FORM = re.compile(rf"{POINTER}|(?:i\.?e|eg|Inc|Ltd|etc)\.?$|pH \d|.*?(?:[=<>±≤≥#]|\d ?%|et al\b|://|www\.)")
_CITATION = re.compile(r"[,.] (?:19|20)\d\d[a-z]?(?:[,;]|$)")
_ADDRESS = re.compile(
    r", (?<=[a-z.], )(?:A[LZ]|C[AOT]|FL|GA|I[LN]|KY|M[ADEINO]|N[CHJY]|O[HR]|PA|T[NX]|UT|V[AT]|W[AI]|UK|USA|"
    r"Australia|Austria|Belgium|Canada|China|Denmark|France|Germany|India|Israel|Italy|Japan|Korea|Spain|Sweden|"
    r"Switzerland|(?:[Tt]he )?Netherlands|United \w+)(?:[,;]| \d|$)"
)
_QUANTITY = re.compile(r"[-+~∼\d.,/–]+(?:\s(?:[a-zµμ]|[A-Z]\b)|-fold|°)")
_PANELS = re.compile(r"[A-Ka-k]['′’]*(?:(?:[–,]| and )[A-Za-z]['′’]*)+|[B-Hb-h]['′’]+|[A-H]-[B-H]")
_WORD = re.compile(r"[^\W\d_]{3}")
_WORDS = re.compile(r"(?:[A-Z]?[a-z]{4,}+[ -]?)+")
_PART = re.compile(r"[a-z]{0,2}[A-Z]{2}[\w-]{0,8}+(?=/(?!MS)[A-Z]| ?=| [a-z]{2,3} )")


class Bracket(NamedTuple):
    """Places are counted from its start."""

    shorts: list[tuple[int, int, int]]  # With the form first. Their long form would stand before the bracket.
    longs: list[tuple[int, int]]  # Their short form would.
    sites: list[Site]


class _Item(NamedTuple):
    start: int
    end: int
    may_be_short: bool
    may_be_long: bool


@lru_cache(maxsize=4096)
def read_bracket(inside: str) -> Bracket:
    if len(inside) <= 6 and inside.isalnum():  # Most brackets that define anything.
        return Bracket([(LONG_OUTSIDE, 0, len(inside))] if may_be_short(inside) else [], [], [])
    items = _items(inside)
    bracket = Bracket([], [], [])
    if len(items) > 1 and (address := _ADDRESS.search(inside)) and _is_town(inside[: address.start()]):
        items = [item for item in items[:1] if inside[item.end] == ";" or inside[item.start : item.end].isupper()]
    for place, (start, end, is_short, _) in enumerate(items[:3]):
        if is_short and (end - start > 1 or not place):
            bracket.shorts.append((LONG_OUTSIDE_LATER if place else LONG_OUTSIDE, start, end))
    if part := _PART.match(inside):
        bracket.shorts.append((LONG_OUTSIDE_PART, 0, part.end()))
    if items and items[0].may_be_long:
        bracket.longs.append(items[0][:2])
    if len(items) > 1:
        if ", and " in inside and ";" not in inside and len(inside) <= LONGEST_LONG:
            bracket.longs.append((items[0].start, items[-1].end))
        in_groups = ";" in inside and ", " in inside
        for left, right in pairwise(items):
            if in_groups and ";" in inside[left.end : right.start]:
                continue
            longer_by = (left.end - left.start) - (right.end - right.start)
            if right.may_be_short and left.may_be_long and longer_by > 2:
                bracket.sites.append((LONG_FIRST, right.start, right.end, left.start, left.end))
            if left.may_be_short and right.may_be_long and longer_by < -2:
                bracket.sites.append((SHORT_FIRST, left.start, left.end, right.start, right.end))
    return bracket


def may_be_short(item: str) -> bool:
    size = len(item)
    if size > LONGEST_SHORT:
        return False
    if item.isalpha():
        is_spelt_as_word = item[1:].islower() and (size > 4 or (size > 3 and item.islower()))
        return not (is_spelt_as_word and (size > 6 or item.lower() in ordinary_words())) and item not in ("red", "top")
    if _WORDS.fullmatch(item) or _PANELS.fullmatch(item) or _QUANTITY.match(item) or not LETTER.search(item):
        return False
    spaces = item.count(" ")
    return not spaces or (spaces <= 2 and (size <= 12 or not item.islower()))


def _items(inside: str) -> list[_Item]:
    """A bracket's parts, without quotes, lead-ins, statistics and citations."""
    items = []
    for match in _ITEM.finditer(inside):
        item, start = match[1].rstrip(TRIMMED), match.start(1)
        end = start + len(item)
        if not _NO_FORM.match(item) and not (_CITATION.match(inside, end) and not item[1:].isupper()):
            is_short, is_long = may_be_short(item), len(item) <= LONGEST_LONG and bool(_WORD.search(item))
            if is_short or is_long:
                items.append(_Item(start, end, is_short, is_long))
    return items


def _is_town(text: str) -> bool:
    """As in (Carlsbad, CA), but not in (carbonic anhydrase, CA)."""
    return text.rpartition(" ")[2][:1].isupper()
