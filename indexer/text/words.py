"""Text to terms, by the rules of the engine's `biology` analyser, which are read from the mappings."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

import mappings

_GREEK = "Α-Ωα-ωµϵϕ∆"
# A Greek letter is a word of its own, so that TNFα, TNF-α and TNF alpha are alike. A possessive is no word.
WORD = re.compile(rf"[{_GREEK}]|(?!(?<=['’])s(?![^ .,;:)?/-]))[^\W_{_GREEK}]+")
_UNDECOMPOSED = str.maketrans(
    {"ß": "ss", "ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "ı": "i", "þ": "th"}
)


class _Rules(NamedTuple):
    symbols: dict[str, str]
    irregular: dict[str, str]
    plurals: list[tuple[re.Pattern[str], str]]  # For the word backwards: a pattern fails fastest at the start.
    link: re.Pattern[str]


@cache
def _rules() -> _Rules:
    analysis = mappings.load("analysis")
    filters = analysis["filter"]
    symbols = (rule.split(" => ") for rule in analysis["char_filter"]["symbols"]["mappings"])
    return _Rules(
        {symbol: name.replace("\\u0020", "") for symbol, name in symbols},
        dict(rule.split(" => ") for rule in filters["irregular_plurals"]["rules"]),
        [(re.compile(filters[name]["pattern"]), filters[name]["replacement"]) for name in ("plural_ies", "plural_s")],
        re.compile(analysis["char_filter"]["link_paths"]["pattern"]),
    )


def fold(word: str) -> str:
    """Lower case, with no accent or ligature, and a Greek letter by its name."""
    if word.isascii():
        return word.lower()
    return "".join(map(_latin, _rules().symbols.get(word, word).lower().translate(_UNDECOMPOSED)))


@lru_cache(maxsize=5000)
def _latin(letter: str) -> str:
    """Like the engine, this leaves other scripts and Roman numerals alone."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", letter) if not unicodedata.combining(each))
    return plain if plain.isascii() and unicodedata.category(letter) != "Nl" else letter


@lru_cache(maxsize=200_000)
def term(word: str) -> str:
    """The folded singular, under which the index holds a word."""
    rules = _rules()
    word = fold(word)
    word = rules.irregular.get(word, word)
    if word.endswith("s"):
        for pattern, replacement in rules.plurals:
            word = pattern.sub(replacement, word[::-1])[::-1]
    return word


def terms(text: str) -> list[str]:
    return [term(word) for word in _words(text)]


def without_link_paths(text: str) -> str:
    """Of a link only the host is indexed, so that no gene is found inside one."""
    return _rules().link.sub(r"http\1", text) if "://" in text else text


def _words(text: str) -> list[str]:
    return WORD.findall(without_link_paths(text).replace("\u00ad", ""))


def exact_terms(text: str) -> list[str]:
    """As the `exact` analyser has them."""
    symbols = _rules().symbols
    return ["".join(symbols.get(letter, letter) for letter in word) for word in _words(text)]


def singulars_starting(start: str) -> list[str]:
    """The terms that don't begin so, though their plurals do: antibody for "antibodi", larva for "larvae"."""
    found = {singular for plural, singular in _rules().irregular.items() if plural.startswith(start)}
    found.update(term(start + ending) for ending in ("", "s", "es"))
    return sorted(each for each in found if not each.startswith(start))


@lru_cache(maxsize=10_000)
def beginnings(term: str) -> tuple[str, ...]:
    """How a term's words begin, in lower case and with no accent: "mouse" and "mice", "alpha" and "α"."""
    rules = _rules()
    stem = term[:-1] if len(term) > 2 and term.endswith("y") else term
    others = [plural for plural, singular in rules.irregular.items() if singular == term]
    others += [symbol for symbol, name in rules.symbols.items() if name.lower() == term]
    return stem, *(each for each in others if not each.startswith(stem))
