"""When two spellings are the same short form, the same long form, or an ordinary word."""

import re
from functools import cache, lru_cache
from pathlib import Path

from indexer.text.words import WORD, fold, terms

# miRNAs, mAbs and Tregs are plurals. AIDS and Kras are not.
_PLURAL = re.compile(r"(.+[A-Z\d].*|[A-Z].{3,})s")
_BRACKETED = re.compile(r"(?<= )\([^()]*\)")
_RESPELLINGS = {"our": "or", "ae": "e", "oe": "e", "ph": "f", "ll": "l", "z": "s", "tre": "ter", "bre": "ber", "k": "c"}
_RESPELLED = re.compile("|".join(_RESPELLINGS))
_ENDING = re.compile(r"(?<=\w{4})(?:(?:eris)?ed|ing|ation|ion|ive|ical|ic|al|ous|y|e|ia|a|um){1,2}$")
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "one": "1", "two": "2", "three": "3", "four": "4"}
_FILLERS = frozenset({"the", "of", "and", "for", "in", "on", "to"})


@lru_cache(maxsize=20_000)
def short_key(short: str) -> str:
    """Alike for short forms that differ only by case, punctuation, a plural's s, or how a Greek letter is written."""
    plural = _PLURAL.fullmatch(short)
    return "".join(map(fold, WORD.findall(plural[1] if plural else short)))


def sense_key(short: str, long: str) -> str:
    """What a paper's document holds for one of its definitions. It needs no dictionary."""
    return f"{short_key(short)}={''.join(terms_of(long))}"


def long_key(long: str) -> str:
    """Alike for British and American spellings too."""
    return "".join(map(_respelled, terms_of(_BRACKETED.sub("", long))))


def stems(long: str) -> tuple[str, ...]:
    """A long form's words, whatever their endings."""
    return tuple(_stem(word) for word in terms_of(_BRACKETED.sub("", long)) if word not in _FILLERS)


@lru_cache(maxsize=20_000)
def terms_of(form: str) -> tuple[str, ...]:
    return tuple(terms(form))


def is_word(short: str) -> bool:
    """Whether a search that ignores case would take this short form for something else, as with CAT, WAS or E."""
    words = terms_of(short)
    return len(words) == 1 and (len(words[0]) == 1 or words[0] in ordinary_words())


@lru_cache(maxsize=100_000)
def _respelled(word: str) -> str:
    if len(word) < 5:
        return _NUMERALS.get(word, word)
    return _NUMERALS.get(word) or _RESPELLED.sub(lambda found: _RESPELLINGS[found[0]], word)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", _respelled(word))


@cache
def ordinary_words() -> frozenset[str]:
    return frozenset((Path(__file__).with_name("model") / "words.txt").read_text(encoding="utf-8").split())
