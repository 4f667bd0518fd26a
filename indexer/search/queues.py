"""The next papers for a curator to review."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from indexer.errors import NotFoundError
from indexer.live.view import View
from indexer.search.clauses import none_of
from indexer.search.counts import counting, total_in
from indexer.search.filters import tag_named
from indexer.search.hits import HIT_FIELDS, hits_in, hits_request, plain_hit
from indexer.search.marking import Marker
from indexer.search.papers import Evidence, Label, evidence_for, labels_of
from indexer.search.plan import Plan
from indexer.search.request import MAX_SIZE, SearchRequest
from indexer.search.shapes import Hit, Piece, Shape
from indexer.search.snippets import pieces
from indexer.store.connection import Json
from indexer.store.index import all_of

RANDOM_EVERY = 5
_VERDICT_FIELDS = ("curator_yes", "curator_no", "curator_unsure")


@dataclass(slots=True)
class Card(Shape):
    """One paper, with all that it takes to judge it."""

    hit: Hit  # Its `probability` and `verdict` are for `tag`.
    tag: str  # The category in question. In the teaching queue, the one that the model is least sure of.
    abstract: list[Piece]  # Whole, with the evidence's words marked.
    evidence: Evidence | None
    labels: list[Label]  # For every category of the scheme.
    random: bool = False  # Drawn at random: store its verdict with via="random".


@dataclass(slots=True)
class Queue(Shape):
    cards: list[Card]
    remaining: int  # Papers left to review, these included and the skipped ones not.


def queue(view: View, request: SearchRequest, tag: str, skip: Collection[str] = (), count: int = 1) -> Queue:
    """The request's papers with no verdict on the tag; or, if it asks for reviewed, unsure or disputed ones, those."""
    if (known := tag_named(view, tag)) is None:
        raise NotFoundError(f"The library has no category {tag[:120]}.")
    if not (request.reviewed or request.unsure or request.disputed):
        request = replace(request, unreviewed=known)
    plan = Plan(view, request)
    plan.filters["skip"] = none_of({"terms": {"id": list(skip)}})
    reply = view.index.search(hits_request(plan, 0, min(count, MAX_SIZE)) | {"track_total_hits": True})
    documents = [hit["_source"] for hit in reply["hits"]["hits"]]
    hits = hits_in(plan, reply, known)
    return Queue(_cards(view, documents, hits, [known] * len(hits)), total_in(reply))


def teaching_queue(view: View, scheme: str, skip: Collection[str] = (), count: int = 1) -> Queue:
    """The papers that would teach the model most. Every fifth is drawn at random, and all are once those run out."""
    if scheme not in view.schemes or not view.schemes[scheme].categories:
        raise NotFoundError(f"The library has no scheme {scheme[:120]} with categories.")
    count, teaching = min(count, MAX_SIZE), view.models.teaching.get(scheme, [])
    done: list[Json] = [
        {"terms": {"id": list(skip)}},
        *({"prefix": {field: f"{scheme}:"}} for field in _VERDICT_FIELDS),
    ]
    waiting = none_of(*done)
    draw = {"random_score": {"seed": 1, "field": "id"}}
    shuffled = {"function_score": {"query": waiting, "functions": [draw], "boost_mode": "replace"}}
    only_ids = {"stored_fields": "_none_", "track_total_hits": False}
    past, drawn, useful = view.index.search_many(
        [
            counting({"bool": {"should": done}}, {}),
            only_ids | {"query": shuffled, "size": count, "sort": ["_score", "id"], "track_total_hits": True},
            only_ids | {"query": all_of(waiting, {"terms": {"id": teaching}}), "size": len(teaching), "sort": ["id"]},
        ]
    )
    at_random, open_ids = ([hit["sort"][-1] for hit in reply["hits"]["hits"]] for reply in (drawn, useful))
    still_open = set(open_ids)
    picks = _mixed([id for id in teaching if id in still_open], at_random, total_in(past), count)
    documents = list(view.index.get(picks, HIT_FIELDS).values())
    tags = [_least_sure(view, scheme, document) for document in documents]
    cards = _cards(view, documents, [plain_hit(view, *each) for each in zip(documents, tags, strict=True)], tags)
    for card in cards:
        card.random = picks[card.hit.paper.id]
    return Queue(cards, total_in(drawn))


def _mixed(useful: list[str], at_random: list[str], position: int, count: int) -> dict[str, bool]:
    """Each id, and whether it was drawn. Turns count from the first review, so they hold as the queue is worked."""
    picks: dict[str, bool] = {}
    for turn in range(position + 1, position + 1 + count):
        pools = [(at_random, True)] if turn % RANDOM_EVERY == 0 else [(useful, False), (at_random, True)]
        if pick := next(((id, drawn) for ids, drawn in pools for id in ids if id not in picks), None):
            picks[pick[0]] = pick[1]
    return picks


def _least_sure(view: View, scheme: str, document: Json) -> str:
    return min(labels_of(view, scheme, document, ()), key=lambda label: abs((label.probability or 0) - 0.5)).tag


def _cards(view: View, documents: Sequence[Json], hits: Sequence[Hit], tags: Sequence[str]) -> list[Card]:
    entries = view.store.papers.get(hit.paper.id for hit in hits)
    verdicts = view.store.decisions.verdicts_on(entries.values())
    cards = []
    for document, hit, tag in zip(documents, hits, tags, strict=True):
        entry, abstract = entries[hit.paper.id], hit.paper.abstract
        evidence = evidence_for(view, entry.paper if entry.records else hit.paper, tag)
        marked = pieces(abstract, Marker.of_phrases(evidence.words if evidence else ()).spans(abstract))
        cards.append(
            Card(hit, tag, marked, evidence, labels_of(view, tag.partition(":")[0], document, verdicts[entry.id]))
        )
    return cards
