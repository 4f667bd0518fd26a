"""What waits for the curators, and what they have set aside."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import batched
from typing import Any, Literal, NamedTuple

from indexer.live.view import Context, View
from indexer.paper import Paper
from indexer.scheme_files import MAX_CATEGORIES
from indexer.store.connection import Json
from indexer.times import now
from indexer.verdicts import Verdict

_OUT_OF_SCOPE = {"term": {"state": "out_of_scope"}}


class Workload(NamedTuple):
    """Counts of papers, by tag."""

    size: Counter[str]
    unreviewed: Counter[str]
    recent: Counter[str]  # Those of the unreviewed that arrived lately.
    unsure: Counter[str]
    disputed: Counter[str]


class Question(NamedTuple):
    """Is this paper in this category?"""

    paper: Paper
    tag: str
    verdicts: list[Verdict]  # Oldest first.


class Contribution(NamedTuple):
    author: str
    papers: int
    verdicts: int
    latest: str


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


def questions(view: View, kind: Literal["disputed", "unsure"], start: int, count: int) -> tuple[list[Question], int]:
    """Some of the questions that the team has left open, the latest first; and how many there are."""
    tags = {scheme.tag(name) for scheme in view.schemes.values() for name in scheme.categories}
    field = "curators_disagree" if kind == "disputed" else "curator_unsure"
    documents = list(view.index.scan({"terms": {field: sorted(tags)}}, ["id", field], size=5000))
    found = []
    for batch in batched(documents, 500):
        entries = view.store.papers.get(document["id"] for document in batch)
        verdicts = view.store.decisions.verdicts_on(entries.values())
        for document in batch:
            paper = replace(entries[document["id"]].paper, body="", sections=[], references=[])
            for tag in tags.intersection(document[field]):
                if said := [each for each in verdicts[paper.id] if each.tag == tag]:
                    found.append(Question(paper, tag, said))
    found.sort(key=lambda each: (each.verdicts[-1].time, each.paper.id, each.tag), reverse=True)
    return found[start : start + count], len(found)


def contributions(view: View) -> list[Contribution]:
    """The curator who gave a verdict last comes first."""
    papers: dict[str, set[str]] = {}
    verdicts: Counter[str] = Counter()
    latest: dict[str, str] = {}
    for ruling in view.store.decisions.rulings():
        papers.setdefault(ruling.author, set()).add(ruling.paper)
        verdicts[ruling.author] += len(ruling.answers)
        latest[ruling.author] = max(ruling.time, latest.get(ruling.author, ""))
    found = [Contribution(author, len(papers[author]), verdicts[author], latest[author]) for author in papers]
    return sorted(found, key=lambda each: each.latest, reverse=True)


def note_set_aside(context: Context, ids: Iterable[str], author: str, note: str) -> None:
    context.store.state("set_aside").put_many({id: {"author": author, "time": now(), "note": note} for id in ids})


def out_of_scope(view: View, start: int, count: int) -> tuple[list[tuple[Paper, Json]], int]:
    """Some papers that are not ours, the latest first, with who said so, when and why; and how many there are."""
    papers = view.store.papers
    body: Json = {"query": _OUT_OF_SCOPE, "from": start, "size": count, "sort": [{"sequence": "desc"}, "id"]}
    hits = papers.index.search(body | {"_source": False, "track_total_hits": True})["hits"]
    entries = papers.get(hit["_id"] for hit in hits["hits"])
    reasons = view.store.state("set_aside").get_many(entries)
    return [(entry.paper, reasons.get(id, {})) for id, entry in entries.items()], hits["total"]["value"]


def last_evaluation(view: View, scheme: str) -> dict[str, Any] | None:
    return view.store.state("evaluation").get(scheme)
