"""Which phrases are one concept: spellings, word orders, abbreviations, synonyms, and a noun's adjective."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from indexer.text.vocabulary import Vocabulary
from indexer.text.words import terms

Phrase = tuple[str, ...]

_BRITISH = re.compile(
    r"(?<=\w\wo)u(?=r)|[ao](?=e\w\w\w)|(?<=l)l(?=ing|ed)|(?<=g)e(?=ing)|(?<=\w{3}[iy])[sz](?=ation|ed|ing)"
)
_ADJECTIVE_ENDING = re.compile(r"(?<=\w{5})(ical|ial|al|ic|ary|ar|ous)$")
_NOUN_ENDINGS = ("", "e", "a", "y", "ia", "um", "ium", "ion", "us", "is")


def concepts(
    phrases: Sequence[Phrase], spell: Callable[[int], str], synonyms: Mapping[str, str], vocabulary: Vocabulary
) -> list[list[int]]:
    """The phrases' numbers, grouped."""
    first: dict[object, int] = {}
    links = [(at, first.setdefault(key, at)) for at, each in enumerate(phrases) for key in _keys(each, vocabulary)]
    numbers = {phrase: at for at, phrase in enumerate(phrases)}
    for short, long in sorted(synonyms.items()):
        at = numbers.get(tuple(terms(short)))
        # The index ignores case, so "CAT" can't stand for catalase among papers on cats.
        if at is not None and spell(at).removesuffix("s") == short.removesuffix("s"):
            words = terms(long)
            other = first.get("".join(words), first.get("".join(words[:-1])) if long[-1].isdigit() else None)
            if other is not None:
                links.append((at, other))
    links += _genera(phrases, numbers)
    ends = np.array(links, dtype=np.int64).reshape(-1, 2).T
    graph = sparse.coo_matrix((np.ones(len(links)), tuple(ends)), shape=(len(phrases), len(phrases)))
    groups: dict[int, list[int]] = {}
    for at, group in enumerate(connected_components(graph, directed=False)[1].tolist()):
        groups.setdefault(group, []).append(at)
    return list(groups.values())


def nouns_of(adjective: str) -> list[str]:
    """What "neuronal" or "genomic" may be made from."""
    root = _ADJECTIVE_ENDING.sub("", adjective)
    # "Organic" and "electronic" have parted from their nouns.
    endings = _NOUN_ENDINGS[1:] if adjective.endswith("ic") else _NOUN_ENDINGS
    return [root + ending for ending in endings] if root != adjective else []


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return _stemmer()(_american(word))


def _keys(phrase: Phrase, vocabulary: Vocabulary) -> Iterator[object]:
    yield "".join(phrase)
    yield "".join(map(_american, phrase))
    # A stem alone would join "organ" and "organism". Beside another word, it seldom errs.
    if len(phrase) > 1:
        yield tuple(sorted(stem(word) for word in phrase if word != "of"))
    if (concept := vocabulary.concepts.get(" ".join(phrase))) is not None:
        yield concept


def _genera(phrases: Sequence[Phrase], numbers: dict[Phrase, int]) -> list[tuple[int, int]]:
    """Links "C. elegans" to "Caenorhabditis elegans", if no other genus fits."""
    spelt_out: dict[int, list[int]] = {}
    for at, phrase in enumerate(phrases):
        if len(phrase) == 2 and min(map(len, phrase)) > 3 and (phrase[0][0], phrase[1]) in numbers:
            spelt_out.setdefault(numbers[phrase[0][0], phrase[1]], []).append(at)
    latin = re.compile(r"\w+(a|ae|i|is|us|um|n|er|x|e)")
    genus = re.compile(r"\w+(a|is|us|um|ce|on|io|ter|x)")
    return [
        (short, long[0])
        for short, long in spelt_out.items()
        if len(long) == 1 and genus.fullmatch(phrases[long[0]][0]) and latin.fullmatch(phrases[short][1])
    ]


@lru_cache(maxsize=100_000)
def _american(word: str) -> str:
    return _BRITISH.sub("", word) if len(word) > 5 else word


@cache
def _stemmer() -> Callable[[str], str]:
    from nltk.stem.snowball import EnglishStemmer

    stemmer: Callable[[str], str] = EnglishStemmer().stem
    return stemmer
