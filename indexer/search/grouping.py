"""A search's best results, clustered on the fly."""

from collections.abc import Collection
from dataclasses import dataclass

from indexer.live.view import View
from indexer.paper import Paper
from indexer.search.counts import total_in
from indexer.search.plan import Plan
from indexer.search.request import SearchRequest
from indexer.search.shapes import Shape
from indexer.store.documents import paper_fields
from indexer.taxonomy import Node

BEST_HITS = 200
_FIELDS = ("id", "title", "abstract", "authors", "journal", "year")


@dataclass(slots=True)
class Group(Shape):
    label: str
    phrases: list[str]
    ids: list[str]  # The papers in it and under it, best first. `request.changed(ids=group.ids)` lists them.
    children: list[Group]


@dataclass(slots=True)
class Grouping(Shape):
    total: int  # All that the search matches.
    papers: dict[str, Paper]  # The best of them, which were clustered: by id, with title, authors, journal and year.
    groups: list[Group]  # Largest first.
    others: list[str]  # The papers in no group.


def cluster_results(view: View, request: SearchRequest) -> Grouping:
    from indexer.clusters import on_the_fly

    plan = Plan(view, request)
    body = {"query": plan.ranked(), "sort": [*plan.sort, "id"], "size": BEST_HITS, "_source": _FIELDS}
    reply = view.index.search(body | {"track_total_hits": True})
    papers = [Paper.from_json(paper_fields(hit["_source"])) for hit in reply["hits"]["hits"]]
    banned = [phrase for edit in view.store.decisions.edits() if edit.action == "ban" for phrase in edit.phrases]
    nodes, members = (
        on_the_fly.cluster_results(papers, request.q, _synonyms(view, papers), banned) if papers else ([], {})
    )

    def groups(nodes: Collection[Node]) -> list[Group]:
        found = []
        for node in nodes:
            inside = {id for each in (node, *node.walk()) for id in members.get(each.id, ())}
            ids = [paper.id for paper in papers if paper.id in inside]
            found.append(Group(node.label, node.phrases, ids, groups(node.children)))
        return sorted((group for group in found if group.ids), key=lambda group: -len(group.ids))

    placed = {id for ids in members.values() for id in ids}
    top = groups(nodes)
    for paper in papers:
        paper.abstract = ""
    return Grouping(
        total_in(reply), {paper.id: paper for paper in papers}, top, [p.id for p in papers if p.id not in placed]
    )


def _synonyms(view: View, papers: list[Paper]) -> dict[str, str]:
    """Only those that these papers use: reading the whole dictionary would take longer than clustering."""
    if not (dictionary := view.models.dictionary):
        return {}
    words = {word.strip("()[],.;:") for paper in papers for word in f"{paper.title} {paper.abstract}".split()}
    senses = (sense for word in words if word[1:] != word[1:].lower() for sense in dictionary.senses_of(word)[:1])
    return {sense.short: sense.long for sense in senses if sense.dominant and not sense.is_word}
