"""Sorts one short form's definitions into senses: spellings go together, and meanings stay apart."""

from collections import Counter, defaultdict
from itertools import filterfalse
from typing import NamedTuple

from indexer.abbreviations.spelling import is_word, long_key, sense_key, short_key, stems, terms_of

_DOMINANT_SHARE = 0.85
_LEAST_FOR_TWO_LETTERS = 3  # Papers. So short a form has many meanings, whether or not the library defines them.
_MOST_SPELLINGS = 6
_TELLING_STEM = 8  # Letters. A word this long names a thing by itself: glioblastoma.


class Definition(NamedTuple):
    short: str
    long: str


class Sense(NamedTuple):
    short: str
    long: str
    spellings: list[str]  # The long forms to search for, commonest first.
    keys: list[str]  # Every `sense_key` that was merged into it.
    papers: int
    years: dict[int, int]
    dominant: bool  # It may be assumed where a paper gives no definition.
    is_word: bool  # The short form is also an ordinary word.


def sort_into_senses(uses: dict[Definition, list[int]], years: list[int | None]) -> list[Sense]:
    """From the papers that make each definition, and each paper's year. The commonest comes first."""
    groups = [(group, {paper for each in group for paper in uses[each]}) for group in _merged(uses)]
    groups.sort(key=lambda each: -len(each[1]))
    # A sense that only one paper gives is often a slip, the author's or the recogniser's, and counts for half.
    rivals = sum(len(papers) if len(papers) > 1 else 0.5 for _, papers in groups[1:])
    senses: list[Sense] = []
    for group, papers in groups:
        counts = {each: len(uses[each]) for each in group}
        short, spellings = _commonest_short(counts), _spellings(counts)
        keys = sorted({sense_key(*each) for each in group})
        trend = dict(sorted(Counter(year for paper in papers if (year := years[paper])).items()))
        is_attested = len(papers) >= _LEAST_FOR_TWO_LETTERS or len(short_key(short)) > 2
        dominant = not senses and is_attested and len(papers) >= _DOMINANT_SHARE * (len(papers) + rivals)
        senses.append(Sense(short, spellings[0], spellings, keys, len(papers), trend, dominant, is_word(short)))
    return senses


def _merged(uses: dict[Definition, list[int]]) -> list[list[Definition]]:
    """Each long form joins the commonest that means the same."""
    if len(uses) == 1:
        return [list(uses)]
    alike: defaultdict[str, list[Definition]] = defaultdict(list)
    for definition in uses:
        alike[long_key(definition.long)].append(definition)
    groups: dict[tuple[str, ...], list[Definition]] = {}
    for same in sorted(alike.values(), key=lambda same: (-sum(len(uses[each]) for each in same), len(same[0].long))):
        words = stems(max(same, key=lambda each: len(uses[each])).long)
        related = filterfalse(set(words).isdisjoint, groups)
        holders = (other for other in related if _mean_the_same(words, other))
        groups.setdefault(words if words in groups else next(holders, words), []).extend(same)
    return list(groups.values())


def _mean_the_same(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """One has all the other's words, as in RNA-mediated interference, or their initials, as in MR imaging."""
    fewer, more = sorted((one, other), key=len)
    if set(fewer) <= set(more):
        return len(fewer) > 1 or len(fewer[0]) >= _TELLING_STEM
    initials = "".join(word[0] for word in more if word not in fewer)
    return len(initials) > 1 and [word for word in fewer if word not in more] == [initials]


def _commonest_short(counts: dict[Definition, int]) -> str:
    shorts: Counter[str] = Counter()
    for definition, count in counts.items():
        shorts[definition.short] += count
    return shorts.most_common(1)[0][0]


def _spellings(counts: dict[Definition, int]) -> list[str]:
    """The long forms that the index tells apart. A rare one with other words may mean more or less, and is left out."""
    if len(counts) == 1:
        return [definition.long for definition in counts]
    forms: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for definition, count in counts.items():
        forms[terms_of(definition.long)][definition.long] += count
    ranked = sorted(forms.values(), key=lambda form: (-form.total(), len(min(form))))
    # Capitals often come from a title or the start of a sentence.
    shown = [max(form, key=lambda long: (form[long], sum(map(str.islower, long)), -len(long))) for form in ranked]
    often = max(2, sum(counts.values()) / 10)
    return [
        long
        for long, form in zip(shown, ranked, strict=True)
        if long == shown[0]
        or form.total() >= often
        or long_key(long) == long_key(shown[0])
        or set(stems(long)) == set(stems(shown[0]))
    ][:_MOST_SPELLINGS]
