"""What waits for the curators, and what they have set aside."""

from collections import Counter
from typing import Any, NamedTuple

from indexer.live.view import View
from indexer.paper import Paper
from indexer.scheme_files import MAX_CATEGORIES
from indexer.store.connection import Json

_OUT_OF_SCOPE = {"term": {"state": "out_of_scope"}}


class Workload(NamedTuple):
    """Counts of papers, by tag."""

    size: Counter[str]
    unreviewed: Counter[str]
    recent: Counter[str]  # Those of the unreviewed that arrived lately.
    unsure: Counter[str]
    disputed: Counter[str]


def workload(view: View, since: str) -> Workload:
    tags = [scheme.tag(name) for scheme in view.schemes.values() for name in scheme.categories]
    if not tags:
        return Workload(*(Counter() for _ in Workload._fields))
    by_tag = {"include": tags, "size": MAX_CATEGORIES}
    unreviewed = {
        tag: {
            "bool": {
                "filter": {"term": {"categories": tag}},
                "must_not": [{"term": {field: tag}} for field in ("curator_yes", "curator_unsure")],
            }
        }
        for tag in tags
    }
    counts = {
        "size": {"terms": {"field": "categories", **by_tag}},
        "unsure": {"terms": {"field": "curator_unsure", **by_tag}},
        "disputed": {"terms": {"field": "curators_disagree", **by_tag}},
        "unreviewed": {
            "filters": {"filters": unreviewed},
            "aggs": {"recent": {"filter": {"range": {"added": {"gte": since}}}}},
        },
    }
    found = view.index.search({"size": 0, "aggs": counts})["aggregations"]
    waiting = found.pop("unreviewed")["buckets"]
    return Workload(
        unreviewed=Counter({tag: waiting[tag]["doc_count"] for tag in tags}),
        recent=Counter({tag: waiting[tag]["recent"]["doc_count"] for tag in tags}),
        **{name: Counter({each["key"]: each["doc_count"] for each in found[name]["buckets"]}) for name in found},
    )


def out_of_scope(view: View, start: int, count: int) -> tuple[list[Paper], int]:
    """Some of the papers that are not ours, the last to be set aside first; and how many there are."""
    papers = view.store.papers
    body: Json = {"query": _OUT_OF_SCOPE, "from": start, "size": count, "sort": [{"sequence": "desc"}, "id"]}
    hits = papers.index.search(body | {"_source": False, "track_total_hits": True})["hits"]
    entries = papers.get(hit["_id"] for hit in hits["hits"])
    return [entry.paper for entry in entries.values()], hits["total"]["value"]


def last_evaluation(view: View, scheme: str) -> dict[str, Any] | None:
    return view.store.state("evaluation").get(scheme)
