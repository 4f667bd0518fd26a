"""Exact counts for the facets and the tree. A facet is counted without its own filter, so that its values add up."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from indexer.search.chips import ADDED_LABELS, BAND_LABELS, FULL_TEXT_LABELS, REVIEW_LABELS, TITLES
from indexer.search.counts import by_query, by_value, counting, counts_in, total_in
from indexer.search.filters import VALUE_FIELDS, added_filter, band_filter, review_filter
from indexer.search.periods import year_bounds
from indexer.search.places import branches, ids_below, node_at, others_of, path_to
from indexer.search.plan import Plan
from indexer.search.request import ANY, BANDS, REVIEW_STATES
from indexer.search.shapes import Choice, Facet, Place
from indexer.store.connection import Json
from indexer.taxonomy import WHOLE_LIBRARY, Node

MOST_VALUES = 20  # Of journals, authors and types.
_PER_SHARD = 2000


class Facets:
    """Give `requests()` to the engine, and its replies to `take`."""

    def __init__(self, plan: Plan, authors: bool) -> None:
        self.total = 0
        self._fields = {name: field for name, field in VALUE_FIELDS.items() if authors or name != "author"}
        self._plan, self._view, self._request = plan, plan.view, plan.request
        self._node = self._current_node()
        self._counts: dict[str, dict[Any, int]] = {}
        # By the filters that are left out. The first leaves out none.
        self._aggregations: dict[tuple[str, ...], Json] = {(): {}}
        for name, own_filters, aggregation in self._wanted():
            left_out = tuple(each for each in own_filters if each in plan.filters)
            self._aggregations.setdefault(left_out, {})[name] = aggregation

    def requests(self) -> list[Json]:
        return [counting(self._plan.matching(left_out), each) for left_out, each in self._aggregations.items()]

    def take(self, replies: Sequence[Json]) -> None:
        self.total = total_in(replies[0])
        for left_out, reply in zip(self._aggregations, replies, strict=True):
            self._counts |= counts_in(reply)
            # With several shards, a value can be among the commonest and yet miss some shard's list.
            unsure = {
                name: by_value(VALUE_FIELDS[name], self._counts[name])
                for name, found in reply.get("aggregations", {}).items()
                if name in VALUE_FIELDS and found["doc_count_error_upper_bound"]
            }
            if unsure:
                self._counts |= counts_in(self._view.index.search(counting(self._plan.matching(left_out), unsure)))

    def facets(self) -> list[Facet]:
        request, counts, found = self._request, self._counts, []
        for scheme in self._view.schemes.values():
            sizes = counts[self._categories_of(scheme.name)]
            names = sorted(scheme.categories, key=lambda name: -sizes.get(scheme.tag(name), 0))
            values = [(name, sizes.get(scheme.tag(name), 0), name, "category", scheme.tag(name)) for name in names]
            found.append(
                Facet(scheme.name, scheme.title, True, _shown(Choice(*v, v[4] in request.category) for v in values))
            )
        choices = {"year": self._years()} | {name: self._values(name) for name in self._fields}
        choices["full_text"] = [
            Choice(has, counts["full_text"].get(has, 0), label, "full_text", str(int(has)), request.full_text is has)
            for has, label in FULL_TEXT_LABELS.items()
        ]
        choices["added"] = [
            Choice(period, counts["added"][period], label, "added", period, request.added == period)
            for period, label in ADDED_LABELS.items()
        ]
        tag = request.focus or ANY
        choices["reviewed"] = [
            Choice(state, counts["reviewed"][state], label, state, tag, getattr(request, state) == tag)
            for state, label in REVIEW_LABELS.items()
        ]
        choices["band"] = [
            Choice(band, counts.get("band", {}).get(band, 0), label, "band", band, band in request.band)
            for band, label in BAND_LABELS.items()
        ]
        return found + [Facet(name, TITLES[name], False, _shown(each)) for name, each in choices.items()]

    def place(self) -> Place:
        node, sizes = self._node, self._counts.get("tree", {})
        if node is None:
            return Place([], branches(self._view.roots, sizes), None)
        place = Place(path_to(self._view, node), branches(node.children, sizes), others_of(node, sizes))
        if parent := self._parent_of_leaf():
            sizes = self._counts["siblings"]
            place.siblings = [*branches(parent.children, sizes), *filter(None, [others_of(parent, sizes)])]
        return place

    def _parent_of_leaf(self) -> Node | None:
        path = path_to(self._view, self._node) if self._node and not self._node.children else []
        return self._view.taxonomy.nodes[path[-2].id] if len(path) > 1 else None

    def _current_node(self) -> Node | None:
        """The cluster asked for; or else the root, if there is only one to choose."""
        request = self._request
        if id := request.cluster or request.mentions:
            return node_at(self._view, id)
        roots = [root for root in self._view.roots if root.id == WHOLE_LIBRARY or root.id in request.category]
        return roots[0] if len(roots) == 1 else None

    def _categories_of(self, scheme: str) -> str:
        """The name of the aggregation. Schemes with no filter share one."""
        filtered = f"category:{scheme}" in self._plan.filters
        return f"categories{list(self._view.schemes).index(scheme)}" if filtered else "categories"

    def _wanted(self) -> Iterator[tuple[str, Sequence[str], Json]]:
        view, request, node = self._view, self._request, self._node
        for scheme in view.schemes:
            yield self._categories_of(scheme), [f"category:{scheme}"], by_value("categories")
        if node.children if node else view.roots:
            yield "tree", [], by_value("cluster_path", ids_below(node) if node else [root.id for root in view.roots])
        if parent := self._parent_of_leaf():
            yield "siblings", ["cluster", "mentions"], by_value("cluster_path", ids_below(parent))
        for name, field in self._fields.items():
            per_shard = _PER_SHARD if view.generation.shards > 1 else MOST_VALUES
            yield name, [name], {"terms": {"field": field, "size": MOST_VALUES, "shard_size": per_shard}}
            if chosen := getattr(request, name):
                yield f"chosen_{name}", [name], by_value(field, chosen)
        for name in ("year", "full_text"):
            yield name, [name], by_value(name)
        yield "added", ["added"], by_query({period: added_filter(view, period) for period in ADDED_LABELS})
        states = {state: review_filter(state, request.focus or ANY) for state in REVIEW_STATES}
        yield "reviewed", REVIEW_STATES, by_query(states)
        if request.focus:
            yield "band", ["band"], by_query({band: band_filter(request.focus, band) for band in BANDS})

    def _years(self) -> list[Choice]:
        ranges = [year_bounds(years) for years in self._request.year]
        counts = {first: 0 for first, last in ranges if first == last} | self._counts["year"]
        return [
            Choice(year, counts[year], str(year), "year", f"{year:04}", any(a <= year <= b for a, b in ranges))
            for year in sorted(counts)
        ]

    def _values(self, name: str) -> list[Choice]:
        chosen = getattr(self._request, name)
        counts = self._counts[name] | dict.fromkeys(chosen, 0) | self._counts.get(f"chosen_{name}", {})
        ranked = sorted(counts, key=lambda value: -counts[value])
        return [Choice(value, counts[value], value, name, value, value in chosen) for value in ranked]


def _shown(choices: Iterable[Choice]) -> list[Choice]:
    return [choice for choice in choices if choice.count or choice.chosen]
