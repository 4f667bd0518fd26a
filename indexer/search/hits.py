"""Papers in a list, from the engine's documents.

Snippets are cut here and not by the engine, whose fast highlighter needs term vectors that slow down indexing, and
which knows neither exact letters, nor sentences, nor why a paper is in a cluster.
"""

from functools import cache, partial

from indexer.live.view import View
from indexer.paper import Paper
from indexer.search.marking import Marker
from indexer.search.places import phrases_under
from indexer.search.plan import Plan
from indexer.search.shapes import Hit, Link, Piece, Snippet
from indexer.search.snippets import MAX_LENGTH, SECTIONS, excerpt, pieces, sentence_with, snippets_of
from indexer.search.syntax import is_explained, wanted_terms
from indexer.store.connection import Json
from indexer.store.documents import category_fields, field_name, paper_fields

HIT_FIELDS = (
    *("id", "doi", "pmid", "pmcid", "other_ids", "title", "abstract", "keywords", "mesh", "authors", "journal", "year"),
    *("date", "volume", "issue", "pages", "publication_types", "licence", "open_access", "retracted", "added"),
    *("full_text", "withdrawn", "categories", "model_categories", "probability", "clusters"),
    *("curator_yes", "curator_no", "curator_unsure"),
)


def hits_request(plan: Plan, start: int, count: int) -> Json:
    """Where a body may be quoted, documents come whole: the engine then copies them without parsing."""
    quoting = plan.query or plan.request.cluster or plan.request.mentions
    paging = {"from": start, "size": count, "sort": [*plan.sort, "id"], "track_total_hits": False}
    return {"query": plan.ranked(), "_source": True if quoting else HIT_FIELDS} | paging


def hits_in(plan: Plan, reply: Json, tag: str = "") -> list[Hit]:
    quoter = _Quoter(plan)
    return [_hit(plan.view, document, tag, *quoter.quote(document)) for document in _documents(reply)]


def plain_hits(view: View, reply: Json, tag: str = "") -> list[Hit]:
    return [plain_hit(view, document, tag) for document in _documents(reply)]


def plain_hit(view: View, document: Json, tag: str = "") -> Hit:
    return _hit(view, document, tag, pieces(document.get("title", ""), ()), [])


def cluster_links(view: View, document: Json) -> list[Link]:
    nodes = view.taxonomy.nodes
    return [Link(id, nodes[id].label) for id in document.get("clusters", ()) if id in nodes]


def _documents(reply: Json) -> list[Json]:
    return [hit["_source"] for hit in reply["hits"]["hits"]]


def _hit(view: View, document: Json, tag: str, title: list[Piece], snippets: list[Snippet]) -> Hit:
    paper = Paper.from_json(paper_fields(document))
    if not snippets and paper.abstract:
        snippets = [excerpt("Abstract", paper.abstract[: MAX_LENGTH + 2].replace("\n", " "), ())]
    answers = (answer for answer in ("yes", "no", "unsure") if tag in document.get(f"curator_{answer}", ()))
    return Hit(
        paper=paper,
        title=title,
        snippets=snippets,
        categories=category_fields(document, view.schemes),
        clusters=cluster_links(view, document),
        added=document["added"],
        full_text=document["full_text"],
        withdrawn=document["withdrawn"],
        probability=document.get("probability", {}).get(field_name(tag)) if tag else None,
        verdict=next(answers, None) if tag else None,
    )


class _Quoter:
    """Shows where the query matched; or, with no words to mark, the sentence that put a paper in the cluster."""

    def __init__(self, plan: Plan) -> None:
        self._view, self._request = plan.view, plan.request
        wanted = list(wanted_terms(plan.query))
        marker_of = cache(Marker)
        by_field = {field: marker_of(tuple(t for t in wanted if field in t.fields)) for field in ("title", *SECTIONS)}
        self._title = by_field.pop("title")
        self._markers = {field: marker for field, marker in by_field.items() if marker}
        self._is_enough = cache(partial(is_explained, plan.query)) if plan.query else bool
        self._phrase_marker = cache(self._marker_of_clusters)

    def quote(self, document: Json) -> tuple[list[Piece], list[Snippet]]:
        title = document.get("title", "")
        if self._title or self._markers:
            marked, together = self._title.mark(title), self._request.scope == "sentence"
            return pieces(title, marked.spans), snippets_of(
                document, self._markers, self._is_enough, marked.found, together
            )
        if not (marker := self._phrase_marker(self._clusters_of(document))):
            return pieces(title, ()), []
        sentence = sentence_with(document, marker)
        return pieces(title, marker.spans(title)), [sentence] if sentence else []

    def _clusters_of(self, document: Json) -> tuple[str, ...]:
        """Those whose phrases explain why it is listed."""
        taxonomy, asked = self._view.taxonomy, self._request.cluster
        if self._request.mentions in taxonomy.nodes:
            return (self._request.mentions,)
        own = (id for id in document.get("clusters", ()) if id in taxonomy.nodes) if asked else ()
        return tuple(id for id in own if any(node.id == asked for node in taxonomy.path(id)))

    def _marker_of_clusters(self, ids: tuple[str, ...]) -> Marker:
        nodes = (self._view.taxonomy.nodes[id] for id in ids)
        return Marker.of_phrases(phrase for node in nodes for phrase in node.phrases or phrases_under(node))
