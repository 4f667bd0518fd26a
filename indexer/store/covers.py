"""Phrase covers from index queries."""

from collections.abc import Collection, Sequence
from itertools import batched

from indexer.store.connection import Json
from indexer.store.documents import COVERED_FIELDS
from indexer.store.index import Index, all_of
from indexer.text.covers import Ask

_MAX_CLAUSES = 900  # Engines allow 1,024.
_MAX_HITS = 10_000


def holds_any(phrases: Sequence[str], fields: Sequence[str] = COVERED_FIELDS) -> Json:
    """The query for a cover."""
    # The analyser drops a possessive only where something follows it.
    clauses = [{"match_phrase": {field: f"{phrase} "}} for phrase in phrases for field in fields]
    return {"bool": {"should": clauses, "minimum_should_match": 1}} if clauses else {"match_none": {}}


class IndexCovers:
    def __init__(self, index: Index, known: Collection[str] | None = None) -> None:
        """`known` keeps out papers that arrive while a run is asking."""
        self._index = index
        self._known = known

    def holding(self, asks: Sequence[Ask]) -> list[set[str]]:
        fields = self._fields_in_use()
        covers: list[set[str]] = [set() for _ in asks]
        queries = (
            (number, all_of(holds_any(some, fields), *among))
            for number, ask in enumerate(asks)
            for some in batched(ask.phrases, _MAX_CLAUSES // len(COVERED_FIELDS))
            for among in _filters(ask.among)
        )
        for batch in batched(queries, 100):
            common = {"size": _MAX_HITS, "sort": ["id"], "stored_fields": "_none_", "track_total_hits": False}
            replies = self._index.search_many([common | {"query": query} for _, query in batch], "hits.hits.sort")
            for (number, query), reply in zip(batch, replies, strict=True):
                ids = [hit["sort"][0] for hit in reply.get("hits", {}).get("hits", ())]
                covers[number].update(ids if len(ids) < _MAX_HITS else self._index.ids(query))
        known = self._known
        return covers if known is None else [{id for id in cover if id in known} for cover in covers]

    def _fields_in_use(self) -> list[str]:
        """A library of abstracts is spared the clauses for bodies."""
        used = {"filters": {"filters": {field: {"exists": {"field": field}} for field in COVERED_FIELDS}}}
        buckets = self._index.search({"size": 0, "aggs": {"used": used}})["aggregations"]["used"]["buckets"]
        return [field for field in COVERED_FIELDS if buckets[field]["doc_count"]]


def _filters(among: Collection[str] | None) -> list[list[Json]]:
    return [[]] if among is None else [[{"terms": {"id": ids}}] for ids in batched(among, _MAX_HITS - 1)]
