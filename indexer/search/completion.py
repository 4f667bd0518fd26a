"""Answers while someone types: what the search box suggests, and how many papers a seed word finds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from indexer.errors import LimitError
from indexer.live.view import View
from indexer.search.clauses import fitted
from indexer.search.counts import by_value, count_each, counting, counts_in
from indexer.search.matching import starts_with
from indexer.search.shapes import Shape
from indexer.store.connection import Json
from indexer.store.covers import holds_any
from indexer.store.index import EVERYTHING
from indexer.text.words import WORD, fold, term

MAX_SEEDS = 500
_MOST = {"category": 3, "cluster": 5, "term": 6}
_SAMPLE = 60
_NAMING_FIELDS = ("title", "keywords", "mesh")


@dataclass(slots=True)
class Completion(Shape):
    kind: str  # "category", "cluster" or "term".
    label: str
    context: str  # A category's scheme, a cluster's root, an abbreviation's long form; or empty.
    parameter: str  # Search with this parameter ("category", "cluster" or "q")
    setting: str  # set to this. For a term it is the whole text of the box, completed.
    count: int | None = None  # Papers in a category or cluster.


@dataclass(slots=True)
class SeedHits(Shape):
    total: int  # Papers that hold at least one of the phrases, as training counts them.
    phrases: dict[str, int]


def complete(view: View, prefix: str) -> list[Completion]:
    """Categories, then clusters, then terms."""
    prefix = prefix.lstrip()[:200]
    words = WORD.findall(prefix)
    if sum(map(len, words)) < 2:
        return []
    named = list(_named(view, words))
    # One letter begins too many words to be worth asking about.
    tail = words[-3:] if prefix.rstrip()[-1].isalnum() and (words[-1][1:] or words[-1].isdigit()) else []
    ids = [each.setting for each in named]
    sizes = {"category": by_value("categories", ids), "cluster": by_value("cluster_path", ids)}
    # The last words as a phrase, or failing that the last one alone.
    tails = [tail[start:] for start in range(len(tail)) if sum(map(len, tail[start:])) >= 2]
    samples = [
        {
            "query": starts_with(each, _NAMING_FIELDS),
            "size": _SAMPLE,
            "_source": _NAMING_FIELDS,
            "track_total_hits": False,
        }
        for each in tails
    ]
    counted, *sampled = view.index.search_many([counting(EVERYTHING, sizes if named else {}), *samples])
    counts = counts_in(counted)
    for each in named:
        each.count = counts[each.kind].get(each.setting, 0)
    terms = next(filter(None, (_terms(prefix, *pair) for pair in zip(tails, sampled, strict=True))), [])
    found = sorted((each for each in named if each.count), key=lambda each: -(each.count or 0))
    found += _with_long_forms(view, terms)
    return [each for kind, most in _MOST.items() for each in [one for one in found if one.kind == kind][:most]]


def seed_hits(view: View, phrases: Sequence[str]) -> SeedHits:
    if len(phrases) > MAX_SEEDS:
        raise LimitError(f"Hits are counted for up to {MAX_SEEDS} phrases at a time.")
    queries = {phrase: holds_any([phrase[:300]]) for phrase in phrases if phrase.strip()}
    counts = count_each(view.index, queries | {"": fitted(view.index, holds_any([each[:300] for each in queries]))})
    return SeedHits(counts.pop(""), counts)


def _named(view: View, words: list[str]) -> Iterator[Completion]:
    starts = [(fold(word), term(word)) for word in words]

    def fits(name: str) -> bool:
        if name.isascii() and starts[0][0][:2] not in name.lower():
            return False
        own = [fold(word) for word in WORD.findall(name)]
        return all(any(each.startswith(start) for each in own) for start in starts)

    for scheme in view.schemes.values():
        for name in filter(fits, scheme.categories):
            yield Completion("category", name, scheme.title, "category", scheme.tag(name))
    for root in view.roots:
        for node in root.walk():
            if fits(node.label):
                yield Completion("cluster", node.label, root.label, "cluster", node.id)


def _terms(prefix: str, tail: list[str], reply: Json) -> list[Completion]:
    """How titles and keywords go on from the typed words: to the end of the word, hyphens included."""
    whole, start = [term(word) for word in tail[:-1]], fold(tail[-1])
    endings: dict[tuple[str, ...], Counter[str]] = {}
    for source in (hit["_source"] for hit in reply["hits"]["hits"]):
        for text in (source.get("title", ""), *source.get("keywords", ()), *source.get("mesh", ())):
            found = list(WORD.finditer(text))
            for first in range(len(found) - len(whole)):
                last = first + len(whole)
                if fold(found[last][0]).startswith(start) and [term(each[0]) for each in found[first:last]] == whole:
                    while last + 1 < len(found) and _goes_on(text, found[last].end(), found[last + 1].start()):
                        last += 1
                    key = tuple(term(each[0]) for each in found[first : last + 1])
                    endings.setdefault(key, Counter())[text[found[first].start() : found[last].end()]] += 1
    head = prefix[: list(WORD.finditer(prefix))[-len(tail)].start()]
    ranked = sorted(endings.values(), key=lambda spellings: -spellings.total())
    labels = (head + max(each, key=lambda spelling: (each[spelling], spelling)) for each in ranked)
    return [Completion("term", label, "", "q", label) for label in labels]


def _goes_on(text: str, end: int, following: int) -> bool:
    """Whether two words are one name, as in daf-2 and TNFα."""
    return following == end or (following == end + 1 and text[end] in "-‐‑" and text[following].isdigit())


def _with_long_forms(view: View, terms: list[Completion]) -> list[Completion]:
    if dictionary := view.models.dictionary:
        for each in terms[: _MOST["term"]]:
            senses = dictionary.senses_of(each.label)
            each.context = next((one.long for one in senses if one.dominant and one.short == each.label), "")
    return terms
