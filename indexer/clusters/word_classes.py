"""What each word can do in a noun phrase, from lists, endings, and how the papers use it."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.clusters import english
from indexer.text.corpus import Corpus
from indexer.text.words import terms

_ADJECTIVE = re.compile(
    r"[a-z]{2,}(al|ic|ive|ous|[lne]ar|ary|ory|[aiu]ble|ful|less|ian|[ae]nt|iac|oid|like|wise|est)|novo"
)
_PARTICIPLE = re.compile(r"[a-z]{2,}[^e]ed")
_ADVERB = re.compile(r"[a-z]{3,}(?<!pha)(?<!fami)(?<!mega)ly")
_CODE = re.compile(r"\d|.[A-Z]")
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
    spaced: NDArray[np.bool_]  # From the word before.
    capitalised: NDArray[np.bool_]
    coded: NDArray[np.bool_]  # It has a digit, or a capital after its first letter.


@cache
def term_set(words: str) -> frozenset[str]:
    return frozenset(terms(words))


def among(corpus: Corpus, words: str) -> NDArray[np.bool_]:
    """For each term, whether it is in one of the lists of English."""
    return np.fromiter(map(term_set(words).__contains__, corpus.terms), dtype=bool, count=len(corpus.terms))


def classify(corpus: Corpus, text: NDArray[np.int32]) -> Words:
    used, places = _renumbered(text)
    spellings = [corpus.spellings[each] for each in used.tolist()]
    written = [each.lstrip(f" /{_HYPHENS}").rstrip(".") for each in spellings]
    words = [each.lower() for each in written]
    numbers, kinds = corpus.term_of[text], _kinds(corpus, words, used, places)

    hyphenated = np.array([each[:1] not in " /" for each in spellings])[places]
    named = (kinds == Kind.NUMBER) & (hyphenated | np.roll(among(corpus, english.NUMBERED)[numbers], 1))
    if " A" in spellings:
        named |= (places == spellings.index(" A")) & np.roll(kinds == Kind.NOUN, 1)
    kinds[kinds == Kind.NUMBER] = Kind.STOP
    kinds[named] = Kind.NOUN
    return Words(
        kinds,
        hyphenated,
        np.array([each[:1] == " " for each in spellings])[places],
        np.array([len(each) > 2 and each[0].isupper() and each.isalpha() and each[1].islower() for each in written])[
            places
        ],
        np.array([bool(_CODE.search(each)) for each in written])[places],
    )


def _renumbered(text: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    present = np.bincount(text) > 0
    return np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[text]


def _kinds(corpus: Corpus, words: list[str], used: NDArray[np.intp], places: NDArray[np.int32]) -> NDArray[np.int8]:
    """`words` are the `used` spellings in lower case, and `places` is the text as numbers of those."""
    listed, term_of = _listed(), corpus.term_of[used]
    kinds = np.array([listed[word] if word in listed else _by_ending(word) for word in words], dtype=np.int8)
    uses = np.bincount(places)

    def before(others: str) -> NDArray[np.intp]:
        return np.bincount(places[:-1][among(corpus, others)[term_of][places[1:]]], minlength=len(used))

    # "Mutant" and "removal" end as adjectives do, but have a plural or take "of". "Genomics" is no plural.
    plural = np.array([word.endswith("s") and not word.endswith(("ics", "ous", "ss", "'s", "’s")) for word in words])
    nouns = np.bincount(
        term_of, uses * plural + before("of") * [not word.endswith(("ive", "ble")) for word in words]
    ) > 0.1 * np.bincount(term_of, uses)
    possessive = np.array([word.endswith(("'s", "’s")) for word in words])
    # "Specifics" and "generics" are rare beside their adjectives, as "genetics" is not.
    sciences = np.array([word.endswith("ics") for word in words])
    kinds[sciences & (np.bincount(term_of, uses * sciences) < 0.03 * np.bincount(term_of, uses))[term_of]] = Kind.STOP
    kinds[(kinds == Kind.ADJECTIVE) & nouns[term_of] & ~possessive] = Kind.NOUN

    # A verb that is in no list gives itself away by what it follows, or by the articles that follow it.
    after_subject = np.bincount(
        places[1:][among(corpus, english.BEFORE_VERBS)[term_of][places[:-1]]], minlength=len(used)
    )
    forms = np.unique(np.array(words, dtype=object), return_inverse=True)[1]
    signs = np.bincount(forms, 2 * after_subject + before("the an their its"))
    verbs = (signs >= 3) & (signs > 0.18 * np.bincount(forms, uses))
    kinds[verbs[forms] & (kinds >= Kind.ADJECTIVE) & (kinds != Kind.NUMBER)] = Kind.LOOSE
    return kinds[places]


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
        dict.fromkeys(english.VAGUE_NOUNS.split(), Kind.NOUN)
        | dict.fromkeys(english.PLAIN_ADJECTIVES.split(), Kind.ADJECTIVE)
        | dict.fromkeys(loose, Kind.LOOSE)
        | dict.fromkeys(["", *stops, *verbs, *map(_with_s, verbs)], Kind.STOP)
        | dict.fromkeys(english.NOUNS_IN_DISGUISE.split(), Kind.NOUN)
    )


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "sh", "ch", "x", "o")) else f"{word}s"
