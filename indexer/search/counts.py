"""Exact counts from aggregations."""

from collections.abc import Collection, Mapping
from typing import Any

from indexer.store.connection import Json
from indexer.store.index import EVERYTHING, Index

ALL_VALUES = 30_000  # More than a field has years, types, categories or clusters.


def by_value(field: str, only: Collection[str] | None = None) -> Json:
    """No shard's list is cut short, so the counts are exact."""
    terms = {"field": field, "size": ALL_VALUES, "shard_size": ALL_VALUES}
    return {"terms": terms if only is None else terms | {"include": list(only)}}


def by_query(queries: Mapping[str, Json]) -> Json:
    return {"filters": {"filters": dict(queries)}}


def counting(query: Json, aggregations: Mapping[str, Json]) -> Json:
    """A request with no hits, which the engine caches until the index changes."""
    return {"query": query, "size": 0, "track_total_hits": True, "aggs": dict(aggregations)}


def counts_in(reply: Json) -> dict[str, dict[Any, int]]:
    """For each aggregation, the count of each value, commonest first."""
    counts = {}
    for name, aggregation in reply.get("aggregations", {}).items():
        buckets = aggregation["buckets"]
        named = buckets.items() if isinstance(buckets, dict) else ((bucket["key"], bucket) for bucket in buckets)
        counts[name] = {key: bucket["doc_count"] for key, bucket in named}
    return counts


def total_in(reply: Json) -> int:
    return int(reply["hits"]["total"]["value"])


def count_each(index: Index, queries: Mapping[str, Json]) -> dict[str, int]:
    """In one round trip, though each query has the engine's clause limit to itself."""
    replies = index.search_many([counting(query, {}) for query in queries.values()], "hits.total")
    return dict(zip(queries, map(total_in, replies), strict=True))


def cluster_sizes(index: Index, query: Json = EVERYTHING) -> dict[str, int]:
    """Of roots, clusters and each "Other papers"."""
    return counts_in(index.search(counting(query, {"sizes": by_value("cluster_path")})))["sizes"]


def trend(counts: Mapping[int, int]) -> dict[int, int]:
    """Rising, with the years between that have no paper."""
    return {year: counts.get(year, 0) for year in range(min(counts), max(counts) + 1)} if counts else {}
