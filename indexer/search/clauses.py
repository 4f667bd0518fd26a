"""Keeps a query of any size under the engine's limit on clauses."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import batched

from indexer.store.connection import Json
from indexer.store.index import MAX_TERMS, Index, all_of

NOTHING: Json = {"match_none": {}}
ENGINE_LIMIT = 1000  # 1,024 in OpenSearch, and at least that in Elasticsearch.


def any_of(queries: Iterable[Json]) -> Json:
    listed = list(queries)
    return {"bool": {"should": listed, "minimum_should_match": 1}} if listed[1:] else next(iter(listed), NOTHING)


def none_of(*queries: Json) -> Json:
    return {"bool": {"must_not": list(queries)}}


def with_ids(ids: Iterable[str]) -> Json:
    return any_of({"terms": {"id": batch}} for batch in batched(ids, MAX_TERMS))


def clauses_in(query: Json) -> int:
    ((kind, body),) = query.items()
    match kind:
        case "bool":
            return 1 + sum(clauses_in(part) for parts in body.values() if isinstance(parts, list) for part in parts)
        case "span_near" | "span_or":
            return sum(map(clauses_in, body["clauses"]))
        case "span_multi":
            return sum(int(each["rewrite"].rpartition("_")[2]) for each in body["match"]["prefix"].values())
        case "constant_score":
            return clauses_in(body["filter"])
        case "multi_match":
            return len(body["fields"]) * (len(body["query"].split()) + 1 if body["type"] == "phrase_prefix" else 1)
    return 1


def fitted(index: Index, query: Json, most: int = ENGINE_LIMIT) -> Json:
    """The same papers. A query that is too large is asked in pieces, and each piece replaced by the ids it finds."""
    if clauses_in(query) <= most:
        return query
    if "bool" not in query or clauses_in(query) <= ENGINE_LIMIT:
        return with_ids(index.ids(query))
    smaller = dict(query["bool"])
    for role, parts in query["bool"].items():
        if isinstance(parts, list):
            pieces = _pieces([fitted(index, part, ENGINE_LIMIT - 1) for part in parts])
            combined = (all_of(*piece) if role in ("must", "filter") else any_of(piece) for piece in pieces)
            smaller[role] = [with_ids(index.ids(each)) for each in combined]
    return {"bool": smaller}


def _pieces(queries: Sequence[Json]) -> Iterator[list[Json]]:
    piece: list[Json] = []
    size = 0
    for query in queries:
        if piece and size + clauses_in(query) >= ENGINE_LIMIT:
            yield piece
            piece, size = [], 0
        piece.append(query)
        size += clauses_in(query)
    if piece:
        yield piece
