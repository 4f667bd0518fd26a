"""Text to terms, by the rules of the engine's `biology` analyser, which are read from the mappings."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import mappings

_GREEK = "Α-Ωα-ωµϵϕ∆"
# A Greek letter is a word of its own, so that TNFα, TNF-α and TNF alpha are alike. A possessive is no word.
WORD = re.compile(rf"[{_GREEK}]|(?!(?<=\w['’])s\b)[^\W_{_GREEK}]+")
_UNDECOMPOSED = str.maketrans({"ß": "ss", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "ı": "i"})


class _Rules(NamedTuple):
    symbols: dict[str, str]
    irregular: dict[str, str]
    plurals: list[tuple[re.Pattern[str], str]]


@cache
def _rules() -> _Rules:
    analysis = mappings.load("analysis")
    filters = analysis["filter"]
    symbols = (rule.split(" => ") for rule in analysis["char_filter"]["symbols"]["mappings"])
    return _Rules(
        {symbol: name.replace("\\u0020", "") for symbol, name in symbols},
        dict(rule.split(" => ") for rule in filters["irregular_plurals"]["rules"]),
        [(re.compile(filters[name]["pattern"]), filters[name]["replacement"]) for name in ("plural_ies", "plural_s")],
    )


def fold(word: str) -> str:
    """Lower case, with no accent or ligature, and a Greek letter by its name."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", _rules().symbols.get(word, word).lower().translate(_UNDECOMPOSED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=200_000)
def term(word: str) -> str:
    """The folded singular, under which the index holds a word."""
    rules = _rules()
    word = fold(word)
    word = rules.irregular.get(word, word)
    if word.endswith("s"):
        for pattern, replacement in rules.plurals:
            word = pattern.sub(replacement, word)
    return word


def terms(text: str) -> list[str]:
    return [term(word) for word in WORD.findall(text)]
