"""Every pair that a batch of texts might define, each with the features that the model judges it by."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from indexer.abbreviations import lexicon, sites
from indexer.abbreviations.alignment import Alignment, align, sum_to_end
from indexer.abbreviations.letters import Array, Shorts, Stretches, among, key

FEATURES = 176
_BATCH = 1000  # Sites. Enough to hide the cost of a numpy call, and few enough to stay in the processor's cache.
_MARGIN = 12  # Starts that fit this much worse than a site's best are not worth the model's time.


class Candidates(NamedTuple):
    """One row for each candidate. Those of one site are next to each other."""

    site: Array
    places: Array  # The text's number, then the start and end of the short form and of the long form.
    features: Array


def candidates(texts: Iterable[str]) -> Iterator[Candidates]:
    found = ((number, text, site) for number, text in enumerate(texts) for site in sites.sites(text))
    while batch := list(islice(found, _BATCH)):
        shorts = [text[site[1] : site[2]] for _, text, site in batch]
        batch = [batch[each] for each in np.argsort(-Shorts(shorts).size, kind="stable").tolist()]
        yield _describe(batch)


def _describe(batch: list[tuple[int, str, sites.Site]]) -> Candidates:
    shorts = Shorts([text[site[1] : site[2]] for _, text, site in batch])
    text = Stretches([text[site[3] : site[4]] for _, text, site in batch])
    facts = [(number, *site, *sites.recurrences(text, site[1], site[2])) for number, text, site in batch]
    number, form, short_start, short_end, start, end, later_uses, used_before = np.array(facts).T
    fit = align(shorts, text)

    is_plain = text.word_depth == 0
    is_function = np.isin(text.word_kind, lexicon.FUNCTION_KINDS)
    content = sum_to_end(~is_function & is_plain, text)
    clause_words = sum_to_end(np.isin(text.word_kind, lexicon.CLAUSE_KINDS) & is_plain, text)
    merit = fit.score - 3 * (content - np.minimum(fit.words, content)) - 3 * clause_words
    is_cut = (text.word_start == text.start[text.word_site]) & (end - start > sites.LONGEST_LONG - 4)[text.word_site]
    word = np.flatnonzero(_may_start(text) & ~is_cut & (fit.absent < shorts.size[text.word_site]))
    site = text.word_site[word]
    top = np.full(len(batch), -1000)
    np.maximum.at(top, site, merit[word])
    word = word[merit[word] >= top[site] - _MARGIN]
    site = text.word_site[word]

    of_site = [
        *(form == each for each in range(sites.FORMS)),
        *_short_features(shorts),
        later_uses > 0,
        later_uses > 1,
        np.log1p(np.minimum(later_uses, 8)),
        used_before,
        short_start - end == 1,
        short_start - end > 2,
        top / (10 * np.maximum(shorts.size, 1)),
    ]
    behind = top[site] - merit[word]
    skipped = content[word] - fit.words[word]
    of_candidate = [
        behind == 0,
        behind / 6,
        *_steps(skipped, 1, 2, 3, 5),
        *_steps(clause_words[word], 1, 2),
        *_steps(content[word], 2, 3),
        (content[word] - shorts.size[site]).clip(-5, 5) / 3,
        *_fit_features(fit, word, site, shorts, text),
        *_long_features(word, site, text),
        (text.end[site] - text.word_start[word]) <= (short_end - short_start)[site] + 2,
    ]
    features = np.empty((len(of_site) + len(of_candidate), len(word)), dtype=np.float32)
    features[: len(of_site)] = np.array(of_site, dtype=np.float32)[:, site]
    for row, values in enumerate(of_candidate, len(of_site)):
        features[row] = values
    long_start = start[site] + text.word_start[word] - text.start[site] - text.word_depth[word]
    places = np.stack([number[site], short_start[site], short_end[site], long_start, end[site]], axis=1)
    return Candidates(site, places, features.T)


def _may_start(text: Stretches) -> Array:
    """A long form stays inside its sentence, and its brackets balance."""
    end = text.word_end
    stop = end + among(text.chars[end], ")]\"'")
    is_full_stop = among(text.chars[stop], ".?!") & (text.chars[stop + 1] == ord(" ")) & ~text.lower[stop + 2]
    is_last = np.arange(len(end)) + 1 == text.words_until[text.word_site]
    is_barrier = (is_full_stop & (end - text.word_start > 2) & ~is_last) | (text.word_depth < 0)
    breaks = np.flatnonzero(text.chars == ord("\n"))
    line_start = breaks[np.searchsorted(breaks, text.end) - 1]
    opens = (text.word_depth == 1) & among(text.chars[text.word_start - 1], "([")
    is_free = (sum_to_end(is_barrier, text) == 0) & (text.word_start > line_start[text.word_site])
    may: Array = is_free & ((text.word_depth == 0) | opens)
    return may


def _steps(values: Array, *levels: int) -> list[Array]:
    return [values >= level for level in levels]


def _short_features(shorts: Shorts) -> list[Array]:
    upper, lower, digit = (each.sum(axis=1) for each in (shorts.upper, shorts.lower, shorts.digit))
    spaces = (shorts.chars == ord(" ")).sum(axis=1)
    hyphens = (shorts.chars == ord("-")).sum(axis=1)
    others = (shorts.chars > 0).sum(axis=1) - upper - lower - digit - spaces - hyphens
    is_word = shorts.lower[:, :-3] & shorts.lower[:, 1:-2] & shorts.lower[:, 2:-1] & shorts.lower[:, 3:]
    return [
        *_steps(shorts.size, 2, 3, 4, 6, 9),
        *_steps(upper, 1, 2, 3),
        *_steps(lower, 1, 3, 6),
        *_steps(digit, 1, 3),
        *_steps(spaces, 1, 2),
        *_steps(others, 1, 3),
        hyphens > 0,
        shorts.plural,
        shorts.upper[:, 0],
        shorts.digit[:, 0],
        is_word.any(axis=1),
        among(shorts.chars | 32, "ivx").sum(axis=1) == shorts.size,
    ]


def _fit_features(fit: Alignment, word: Array, site: Array, shorts: Shorts, text: Stretches) -> list[Array]:
    here = Alignment(*(each[word] for each in fit))
    size = np.maximum(shorts.size[site], 1)
    missed = size - here.symbols
    missed_digits = shorts.digit.sum(axis=1)[site] - here.digits
    missed_capitals = shorts.upper.sum(axis=1)[site] - here.capitals
    first_symbol = shorts.symbols[site, size - 1] | 32
    first_capital = shorts.chars[np.arange(len(shorts.size)), (shorts.upper).argmax(axis=1)][site] | 32
    initial = text.folded[text.word_start[word]]
    following = np.minimum(word + 1, len(text.word_start) - 1)
    is_alone = word + 1 == text.words_until[site]
    gain = here.score - np.where(is_alone, 0, fit.score[following])
    gain_before = np.where(text.word_site[word - 1] == site, fit.score[word - 1] - here.score, 0)
    return [
        here.score / (10 * size),
        *(each / size for each in (here.symbols, here.initials, here.joints, here.runs, here.stray, here.absent)),
        *_steps(missed - missed_digits, 1, 2, 3),
        *_steps(missed_capitals, 1, 2),
        missed_digits > 0,
        *_steps(here.absent, 1, 2),
        *_steps(here.initials, 1, 2, 3),
        *_steps(here.symbols - here.initials - here.joints - here.runs, 1, 2),
        here.initials == size,
        here.stray == size,
        here.stray > here.initials + here.joints,
        here.first,
        here.last,
        here.last_word,
        (initial == first_symbol) | (text.word_symbol[word] == first_symbol),
        initial == first_capital,
        text.folded[text.word_start[word] + 1] == shorts.symbols[site, size - 2] | 32,
        *_steps(gain, 1, 5, 10),
        *_steps(gain_before, 1, 5, 10),
        here.stray > np.where(is_alone, 0, fit.stray[following]),
        here.absent < np.where(is_alone, size, fit.absent[following]),
        text.folded[text.word_start[word - 1]] == first_symbol,
        shorts.plural[site] & (text.folded[text.end[site] - 1] == ord("s")),
    ]


def _long_features(word: Array, site: Array, text: Stretches) -> list[Array]:
    start, last = text.word_start[word], text.words_until[site] - 1
    is_first = text.word_site[word - 1] != site
    is_first[word == 0] = True
    before, further = text.chars[start - 1], text.chars[start - 2]
    is_spaced = before == ord(" ")
    is_joined = is_spaced & (text.folded[start - 2] > 0)
    kind, last_kind = text.word_kind[word], text.word_kind[last]
    kind_before = np.where(is_first, 0, text.word_kind[word - 1])
    after = text.chars[text.word_end]
    has_comma = among(after, ",;:") & (text.chars[text.word_end + 1] == ord(" ")) & (text.word_depth == 0)
    kinds = range(1, len(lexicon.KINDS))
    tails = text.word_tail[word], text.word_tail[word - 1] * is_joined
    return [
        is_first,
        is_joined,
        before == ord("-"),
        before == ord("/"),
        among(before, "\"'"),
        ~is_spaced & among(before, ",.:')]+"),
        is_spaced & among(further, ",;"),
        (is_spaced & among(further, ".:")) | (before == ord("\n")),
        is_spaced & among(further, ")]"),
        text.word_depth[word],
        after[word] == ord("-"),
        text.upper[start] & text.lower[start + 1],
        text.upper[start + 1],
        text.digit[start],
        text.word_end[word] - start <= 2,
        ~is_first & text.upper[text.word_start[word - 1]],
        ~is_first & text.digit[text.word_start[word - 1]],
        text.upper[text.word_start[last]],
        text.digit[text.word_start[last]],
        text.folded[text.end[site] - 1] == 0,
        np.log(text.end[site] - start) - 3,
        *_steps(sum_to_end(has_comma, text)[word], 1, 2),
        sum_to_end(text.word_depth > 0, text)[word] > 0,
        *(sum_to_end(text.word_kind == each, text)[word] > 0 for each in lexicon.FUNCTION_KINDS),
        np.isin(kind, lexicon.FUNCTION_KINDS + lexicon.CLAUSE_KINDS),
        np.isin(last_kind, lexicon.FUNCTION_KINDS + lexicon.CLAUSE_KINDS),
        np.isin(kind_before, lexicon.FUNCTION_KINDS + lexicon.CLAUSE_KINDS),
        *(which == each for which in (kind, kind_before) for each in kinds),
        *(last_kind == each for each in kinds[9:]),
        *(tail >> 8 * (3 - len(ending)) == key(ending) for tail in tails for ending in lexicon.ENDINGS),
    ]
