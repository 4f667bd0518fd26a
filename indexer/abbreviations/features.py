"""What the model is told of each candidate. A change here calls for a new version of the model's format."""

import numpy as np

from indexer.abbreviations import lexicon
from indexer.abbreviations.alignment import Alignment
from indexer.abbreviations.letters import ASIDE, Array, Shorts, Stretches, among, key
from indexer.abbreviations.starts import Starts


def steps(values: Array, *levels: int) -> list[Array]:
    return [values >= level for level in levels]


def of_short(shorts: Shorts) -> list[Array]:
    upper, lower, digit = (each.sum(axis=1) for each in (shorts.upper, shorts.lower, shorts.digit))
    spaces = (shorts.chars == ord(" ")).sum(axis=1)
    hyphens = (shorts.chars == ord("-")).sum(axis=1)
    others = (shorts.chars > 0).sum(axis=1) - upper - lower - digit - spaces - hyphens
    is_word = shorts.lower[:, :-3] & shorts.lower[:, 1:-2] & shorts.lower[:, 2:-1] & shorts.lower[:, 3:]
    return [
        *steps(shorts.size, 2, 3, 4, 6, 9),
        *steps(upper, 1, 2, 3),
        *steps(lower, 1, 3, 6),
        *steps(digit, 1, 3),
        *steps(spaces, 1, 2),
        *steps(others, 1, 3),
        hyphens > 0,
        shorts.plural,
        shorts.upper[:, 0],
        shorts.digit[:, 0],
        is_word.sum(axis=1) > 0,
        among(shorts.chars | 32, "ivx").sum(axis=1) == shorts.size,
    ]


def of_fit(starts: Starts, shorts: Shorts, text: Stretches) -> list[Array]:
    fit, word, site = starts.fit, starts.word, starts.site
    here = Alignment(*(each[word] for each in fit))
    size = np.maximum(shorts.size[site], 1)
    missed = size - here.symbols
    missed_digits = shorts.digit.sum(axis=1)[site] - here.digits
    missed_capitals = shorts.upper.sum(axis=1)[site] - here.capitals
    first_symbol = shorts.symbols[site, size - 1] | 32
    first_capital = shorts.chars[np.arange(len(shorts.size)), (shorts.upper).argmax(axis=1)][site] | 32
    initial = text.folded[text.word_start[word]]
    head_initial = text.folded[text.word_start[starts.head[word]]]
    following = np.minimum(starts.head[word] + 1, len(text.word_start) - 1)
    is_alone = text.is_last[starts.head[word]]
    gain = here.score - np.where(is_alone, 0, fit.score[following])
    gain_before = np.where(text.word_site[word - 1] == site, fit.score[word - 1] - here.score, 0)
    return [
        here.score / (10 * size),
        *(each / size for each in (here.symbols, here.initials, here.joints, here.runs, here.stray, here.absent)),
        *steps(missed - missed_digits, 1, 2, 3),
        *steps(missed_capitals, 1, 2),
        missed_digits > 0,
        *steps(here.absent, 1, 2),
        *steps(here.initials, 1, 2, 3),
        *steps(here.symbols - here.initials - here.joints - here.runs, 1, 2),
        here.initials == size,
        here.stray == size,
        here.stray > here.initials + here.joints,
        here.first,
        here.last,
        here.last_word,
        (initial == first_symbol) | (text.word_symbol[word] == first_symbol) | (head_initial == first_symbol),
        (initial == first_capital) | (head_initial == first_capital),
        text.folded[text.word_start[word] + 1] == shorts.symbols[site, size - 2] | 32,
        *steps(gain, 1, 5, 10),
        *steps(gain_before, 1, 5, 10),
        here.stray > np.where(is_alone, 0, fit.stray[following]),
        here.absent < np.where(is_alone, size, fit.absent[following]),
        text.folded[text.word_start[word - 1]] == first_symbol,
        text.folded[text.word_start[text.words_until[site] - 1]] == first_symbol,
        here.runs + 1 == size,
        (here.runs + 1 == size) & (text.word_size[word] == size),
        shorts.plural[site] & (text.folded[text.end[site] - 1] == ord("s")),
    ]


def of_long(starts: Starts, text: Stretches) -> list[Array]:
    word, site = starts.word, starts.site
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
    marks = [has_comma, text.word_depth > 0, text.chars[text.word_end + 2] == ord(ASIDE)]
    marks += [text.word_kind == each for each in lexicon.FUNCTION_KINDS]
    # One sum counts them all, each in a byte of its own.
    held = text.sum_to_end(np.stack([*marks, np.zeros_like(has_comma)], axis=1).view("<i8")[:, 0])[word]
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
        held & 255 > 1,
        text.chars[start - 3] == ord(ASIDE),
        *(held >> each * 8 & 255 > 0 for each in range(7)),
        *((each > 0) & (each <= lexicon.CLAUSE_KINDS[-1]) for each in (kind, last_kind, kind_before)),
        *(which == each for which in (kind, kind_before) for each in kinds),
        *(last_kind == each for each in kinds[9:]),
        *(tail >> 8 * (3 - len(ending)) == key(ending) for tail in tails for ending in lexicon.ENDINGS),
    ]


def of_start(starts: Starts, shorts: Shorts, text: Stretches) -> list[Array]:
    """How this start compares with the site's others, and how many words the short form leaves unexplained."""
    word, site = starts.word, starts.site
    size, last, opens = shorts.size[site], text.words_until[site] - 1, starts.opens_token[word]
    behind, token_behind = (starts.top[site] - merit[word] for merit in (starts.merit, starts.token_merit))
    loosely_behind = starts.top_loose[site] - starts.loose[word]
    content, tokens = starts.content[word], starts.token[last] - starts.token[word] + 1
    return [
        behind == 0,
        behind / 6,
        opens,
        opens & (token_behind == 0),
        opens * token_behind / 6,
        loosely_behind == 0,
        np.minimum(loosely_behind, 18) / 6,
        ~opens & text.is_minor[word - 1],
        ~opens & starts.opens_token[word - 1],
        text.is_minor[word],
        *steps(content - starts.fit.words[word], 1, 2, 3, 5),
        *steps(starts.unnamed[word], 1, 2, 3),
        *steps(starts.clause_words[word], 1, 2),
        *steps(content, 2, 3),
        (content - size).clip(-5, 5) / 3,
        (tokens - size).clip(-4, 4) / 2,
        tokens == 1,
        starts.is_named[word] | starts.is_named[starts.head[word]],
        starts.is_named[word - 1] & text.is_content[word - 1],
        starts.is_named[last],
    ]
