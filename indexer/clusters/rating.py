"""How good a label a phrase would make, whichever papers it is put over."""

import re
from collections.abc import Sequence
from functools import cache

from indexer.clusters import english
from indexer.clusters.grams import Gram
from indexer.clusters.variants import Phrase
from indexer.clusters.word_classes import term_set

HOUSEHOLD_NAME = 40  # Uses in titles and keywords.
_LEARNED_WORD = re.compile(r".{3,}(sis|gy|phy|my|py|ia|ism|ome|oma|iti|ase|cyte|ic|in)|.{12,}")
_LATIN = re.compile(r".+(a|ae|is|u|us|um|ce|la|er|on)")
_STOCK = re.compile(rf"\b({english.STOCK_PHRASES})\b")


def can_name(words: Phrase) -> bool:
    if len(words) == 1 and (len(words[0]) < 3 or words[0] in term_set(english.VAGUE_NOUNS)):
        return False
    # The index would find "in patients" for "in-patients", and "an R package" for "AN-R".
    if words[0] in term_set(english.PREPOSITIONS) or (words[0] in _function_words() and len("".join(words[1:])) < 3):
        return False
    return not words[0].isdigit() and term_set(english.PLACES).isdisjoint(words) and not _STOCK.search(" ".join(words))


@cache
def _function_words() -> frozenset[str]:
    return term_set(english.ARTICLES) | term_set(english.PREPOSITIONS) | term_set(english.FUNCTION_WORDS)


def is_everyday(words: Phrase, shown: Gram) -> bool:
    """One plain word, such as "trunk", as against "meiosis" or "Drosophila"."""
    return len(words) == 1 and not (shown.coded or shown.capitalised or _LEARNED_WORD.fullmatch(words[0]))


def rate(words: Phrase, forms: Sequence[Gram], headline_share: float) -> float:
    """About 1 for a good one. The first of `forms` is the one that is shown."""
    shown = forms[0]
    # Authors put their topics in titles and keywords, and their methods and results elsewhere.
    expected = headline_share * sum(form.uses for form in forms)
    quality: float = min(1.1, (sum(form.headlines for form in forms) + 0.2) / (expected + 0.6)) ** 0.9
    # One that needs a word before it, as "motif" does, or after it, as "antitumor" does, says little alone.
    quality *= min(1, shown.unmodified / 0.45, shown.alone / 0.22)
    if shown.symbol:
        # An acronym that the papers do not spell out is likely to be there in full as well.
        return quality * (0.5 if shown.headlines >= HOUSEHOLD_NAME or re.search(r"\d", "".join(words)) else 0.42)
    if shown.homograph and len(words) == 1 and not shown.capitalised:
        return quality * 0.2
    if shown.capitalised:
        return quality * (0.6 if len(words) == 1 and _LATIN.fullmatch(words[0]) else 0.2)
    if len(words) == 1:
        return quality * (0.72 if is_everyday(words, shown) else 0.9)
    empty, vague = term_set(english.EMPTY_NOUNS), term_set(english.VAGUE_NOUNS)
    faults = {
        0.5: "of" in words,
        0.6: shown.solid,  # As "post-stroke" is, and most such are adjectives.
        0.4: words[0] in term_set(english.LOOSE_ADJECTIVES) and vague.issuperset(words[1:]),  # "New class".
        0.45: words[-1].isdigit() and vague.issuperset(words[:-1]),  # "Protein 1".
        0.65: words[-1] in empty,
        0.7: shown.coded,
        0.75: len(words) > 3,
        0.8: vague.issuperset(words),
    }
    for cost, found in faults.items():
        quality *= cost if found else 1
    return quality
