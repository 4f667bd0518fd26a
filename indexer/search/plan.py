"""A request, understood: its query read and widened, its filters checked, and the engine's queries for both."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from indexer.identifiers import is_public
from indexer.live.view import View
from indexer.search import ranking
from indexer.search.clauses import ENGINE_LIMIT, NOTHING, any_of, clauses_in, fitted, with_ids
from indexer.search.filters import filters_of, tag_named
from indexer.search.matching import matching, with_identifier
from indexer.search.parsing import parse
from indexer.search.places import node_at
from indexer.search.request import ANY, REVIEW_STATES, SearchRequest, split_ids
from indexer.search.widening import Widening
from indexer.store.connection import Json
from indexer.store.documents import probability_field
from indexer.store.index import EVERYTHING, all_of

_NEWEST = {"published": {"order": "desc", "missing": "_last"}}
SORTS: dict[str, list[Any]] = {"relevance": ["_score"], "date": [_NEWEST], "added": [{"added": "desc"}, _NEWEST]}
_SHORTEST_PMID = 5  # In a list, shorter numbers are more likely years or doses.


def by_probability(tag: str) -> Json:
    return {probability_field(tag): {"order": "desc", "missing": "_last", "unmapped_type": "float"}}


class Plan:
    def __init__(self, view: View, request: SearchRequest) -> None:
        self.view = view
        self.notes = list(request.notes)
        self.request = request = self._understood(request)
        self.filters = filters_of(view, request)
        self.missing_ids: list[str] = []
        if request.ids:
            self.filters["ids"] = self._listed(request.ids)
        self.typed, notes = parse(request.q, request.exact)
        self.widening = Widening(view.models, request.q, request.expand)
        self.query = self.widening.of(self.typed) if self.typed else None
        self._words = self._words_query()
        self.notes = list(dict.fromkeys([*self.notes, *notes, *self._widening_notes()]))

    @property
    def sort(self) -> list[Any]:
        order = self.request.order
        return [by_probability(self.request.focus)] if order == "probability" else SORTS[order]

    def matching(self, leaving_out: Collection[str] = ()) -> Json:
        """With no scores, and without the filters named."""
        parts = [*self._words, *(query for name, query in self.filters.items() if name not in leaving_out)]
        return all_of(*parts) if parts else EVERYTHING

    def ranked(self) -> Json:
        if self.request.order != "relevance" or not (self.typed and self.query):
            return self.matching()
        preferred = ranking.preferences(self.request.q, self.typed, self.query)
        return {"bool": {"must": self._words, "should": preferred, "filter": list(self.filters.values())}}

    def _words_query(self) -> list[Json]:
        text = self.request.q
        if self.query is None:
            if text.strip("* "):
                self.notes.append("The query has nothing to search for.")
            return [NOTHING] if text.strip("* ") else []
        room = ENGINE_LIMIT - ranking.MAX_CLAUSES - sum(map(clauses_in, self.filters.values()))
        words = fitted(self.view.index, matching(self.query, self.request.scope == "sentence"), room)
        return [words if " " in text else any_of([words, with_identifier(text)])]

    def _widening_notes(self) -> list[str]:
        notes, common = self.widening.notes, list(dict.fromkeys(self.widening.not_required))
        if common:
            notes = [*notes, f"Common words are required only in quotation marks: {', '.join(common)}."]
        if {"or", "not"} & set(self.request.q.split()[1:-1]) and '"' not in self.request.q:
            notes = [*notes, "OR and NOT are operators only in capitals."]
        return notes

    def _understood(self, request: SearchRequest) -> SearchRequest:
        """With the library's own name for each category and cluster. One that it lacks stays, and finds nothing."""
        changes: dict[str, Any] = {"category": tuple(dict.fromkeys(map(self._tag, request.category)))}
        for name in ("probability", *REVIEW_STATES):
            if (tag := getattr(request, name)) and (tag != ANY or name == "probability"):
                changes[name] = self._tag(tag)
        for name in ("cluster", "mentions"):
            if id := getattr(request, name):
                changes[name] = self._cluster(id)
        if not request.ids and (ids := _pasted_ids(request.q)):
            changes |= {"q": "", "ids": ids}
        request = replace(request, **changes)
        if request.band and not request.focus:
            self.notes.append("Ignored the probability band: choose one category first.")
            request = replace(request, band=())
        return request

    def _tag(self, typed: str) -> str:
        if (tag := tag_named(self.view, typed)) is None:
            self.notes.append(f"The library has no category “{typed[:80]}”.")
        return tag or typed

    def _cluster(self, id: str) -> str:
        if (node := node_at(self.view, id)) is None:
            self.notes.append(f"The library has no cluster “{id[:80]}”. It may have been hidden.")
        elif node.id != id:
            self.notes.append(f"That cluster has been retired or merged. Its successor is “{node.label}”.")
        return node.id if node else id

    def _listed(self, typed: Collection[str]) -> Json:
        owners = self.view.store.papers.resolve(typed)
        shown = set(self.view.index.ids(with_ids({id for ids in owners.values() for id in ids})))
        self.missing_ids = [each for each, ids in owners.items() if shown.isdisjoint(ids)]
        return with_ids(sorted(shown))


def _pasted_ids(text: str) -> tuple[str, ...]:
    """Several ids and nothing else are a list: no paper has them all."""
    ids = tuple(dict.fromkeys(split_ids(text)))
    return ids if len(ids) > 1 and all(len(id) >= _SHORTEST_PMID and is_public(id) for id in ids) else ()
