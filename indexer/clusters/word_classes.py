"""What each word can do in a noun phrase, from lists, endings, and how the papers use it."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.clusters import english
from indexer.text.corpus import BREAK, Corpus
from indexer.text.words import terms

_ADJECTIVE = re.compile(r"[a-z]{2,}(al|ic|ive|ous|[lne]ar|ary|ory|[aiu]ble|ful|less|ian|[ae]nt|oid|like|wise|est)")
_PARTICIPLE = re.compile(r"[a-z]{2,}[^e]ed")
_ADVERB = re.compile(r"[a-z]{3,}(?<!pha)(?<!fami)(?<!mega)ly")
_HYPHENS = "-‐‑–+"


class Kind(IntEnum):
    STOP = 0  # Ends a phrase.
    LOOSE = 1  # Usually ends one, but may open it.
    ADJECTIVE = 2
    NOUN = 3
    NUMBER = 4


class Words(NamedTuple):
    """For each word of a text."""

    kinds: NDArray[np.int8]
    hyphenated: NDArray[np.bool_]  # To the word before.


@cache
def term_set(words: str) -> frozenset[str]:
    return frozenset(terms(words))


def among(corpus: Corpus, words: str) -> NDArray[np.bool_]:
    """For each term, whether it is in one of the lists of English."""
    return np.fromiter(map(term_set(words).__contains__, corpus.terms), dtype=bool, count=len(corpus.terms))


def classify(corpus: Corpus, text: NDArray[np.int32]) -> Words:
    numbers = corpus.term_of[text]
    uses = np.bincount(text, minlength=len(corpus.spellings))
    used = np.flatnonzero(uses)
    words = [corpus.spellings[each].lstrip(f" /{_HYPHENS}").rstrip(".").lower() for each in used.tolist()]
    listed = _listed()
    kinds, hyphenated = np.zeros(len(uses), dtype=np.int8), np.zeros(len(uses), dtype=bool)
    kinds[used] = [listed[word] if word in listed else _by_ending(word) for word in words]
    hyphenated[used] = [corpus.spellings[each][:1] in _HYPHENS for each in used.tolist()]
    hyphenated[BREAK] = False

    # "Mutant" and "removal" end as adjectives do, but have a plural or take "of". "Genomics" is no plural.
    plurals = used[[word.endswith("s") and not word.endswith(("ics", "ous", "ss")) for word in words]]
    signs = np.bincount(corpus.term_of[plurals], uses[plurals], len(corpus.terms))
    signs = signs + np.bincount(numbers[:-1][among(corpus, "of")[numbers[1:]]], minlength=len(corpus.terms))
    nouns = signs > 0.08 * np.bincount(numbers, minlength=len(corpus.terms))
    kinds[(kinds == Kind.ADJECTIVE) & nouns[corpus.term_of]] = Kind.NOUN

    found, joined = kinds[text], hyphenated[text]
    named = (found == Kind.NUMBER) & (joined | np.roll(among(corpus, english.NUMBERED)[numbers], 1))
    if " A" in corpus.spellings:
        named |= (text == corpus.spellings.index(" A")) & np.roll(found == Kind.NOUN, 1)
    found[found == Kind.NUMBER] = Kind.STOP
    found[named] = Kind.NOUN
    return Words(found, joined)


def _by_ending(word: str) -> Kind:
    if word.isdigit():
        return Kind.NUMBER if len(word) < 4 else Kind.STOP
    if word.endswith("ly") and _ADVERB.fullmatch(word):
        return Kind.STOP
    if word.endswith("ed") and _PARTICIPLE.fullmatch(word):
        return Kind.LOOSE
    return Kind.ADJECTIVE if _ADJECTIVE.fullmatch(word) or word.endswith(("'s", "’s")) else Kind.NOUN


@cache
def _listed() -> dict[str, Kind]:
    verbs, boilerplate = english.VERBS.split(), english.BOILERPLATE.split()
    stems = [stem for verb in verbs for stem in (verb.removesuffix("e"), verb + verb[-1])]
    loose = [
        *(f"{stem}ing" for stem in stems),
        *boilerplate,
        *map(_with_s, boilerplate + english.NOUN_VERBS.split()),
        *f"analyses used {english.LOOSE_ADJECTIVES} {english.IRREGULAR_VERB_FORMS}".split(),
    ]
    stops = f"using including {english.ARTICLES} {english.PREPOSITIONS} {english.FUNCTION_WORDS}".split()
    return (
        dict.fromkeys(loose, Kind.LOOSE)
        | dict.fromkeys(["", *stops, *verbs, *map(_with_s, verbs)], Kind.STOP)
        | dict.fromkeys(f"{english.VAGUE_NOUNS} {english.NOUNS_IN_DISGUISE}".split(), Kind.NOUN)
    )


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "sh", "ch", "x", "o")) else f"{word}s"
