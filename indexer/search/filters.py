"""The engine's query for each of a request's filters."""

from collections.abc import Iterable

from indexer.live.view import View
from indexer.search.clauses import NOTHING, any_of, fitted, none_of
from indexer.search.periods import LAST_RUN, added_bounds, year_bounds
from indexer.search.places import phrases_under
from indexer.search.request import ANY, BANDS, SearchRequest
from indexer.store.connection import Json
from indexer.store.covers import holds_any
from indexer.store.documents import probability_field
from indexer.store.index import EVERYTHING, all_of
from indexer.taxonomy import Node

VALUE_FIELDS = {"journal": "journal.name", "author": "authors.name", "type": "publication_types"}
_VERDICT_FIELDS = {
    "reviewed": ("curator_yes", "curator_no", "curator_unsure"),
    "unsure": ("curator_unsure",),
    "disputed": ("curators_disagree",),
}
_MENTION_CLAUSES = 290


def filters_of(view: View, request: SearchRequest) -> dict[str, Json]:
    """By parameter; and for categories, by "category:" and the scheme."""
    filters: dict[str, Json] = {}
    for scheme in dict.fromkeys(tag.partition(":")[0] for tag in request.category):
        tags = [tag for tag in request.category if tag.partition(":")[0] == scheme]
        filters[f"category:{scheme}"] = {"terms": {"categories": tags}}
    for name, field in VALUE_FIELDS.items():
        if values := getattr(request, name):
            filters[name] = {"terms": {field: list(values)}}
    for state in ("unreviewed", *_VERDICT_FIELDS):
        if tag := getattr(request, state):
            filters[state] = review_filter(state, tag)
    if request.cluster:
        filters["cluster"] = in_cluster(request.cluster)
    if request.mentions:
        node = view.taxonomy.find(request.mentions)
        filters["mentions"] = mentions_filter(view, node) if node else NOTHING
    if request.year:
        filters["year"] = year_filter(request.year)
    if request.full_text is not None:
        filters["full_text"] = {"term": {"full_text": request.full_text}}
    if request.added:
        filters["added"] = added_filter(view, request.added)
    if request.band:
        filters["band"] = any_of(band_filter(request.focus, band) for band in request.band)
    return filters


def tag_named(view: View, typed: str) -> str | None:
    """From a tag in any case, or from a category's bare name if only one scheme has it."""
    scheme, _, name = typed.partition(":")
    if scheme in view.schemes and name in view.schemes[scheme].categories:
        return typed
    wanted = (typed.casefold(), f"{scheme.strip()}:{name.strip()}".casefold())
    found = [
        each.tag(category)
        for each in view.schemes.values()
        for category in each.categories
        if category.casefold() in wanted or each.tag(category).casefold() in wanted
    ]
    return found[0] if len(found) == 1 else None


def in_cluster(id: str) -> Json:
    return {"term": {"cluster_path": id}}


def mentions_filter(view: View, node: Node) -> Json:
    """The papers outside a cluster that hold one of its phrases; or, for a pure grouping, one of its clusters'."""
    if node.id not in view.taxonomy.nodes or node.id == view.taxonomy.path(node.id)[0].id:
        return NOTHING
    holding = fitted(view.index, holds_any(node.phrases or phrases_under(node)), _MENTION_CLAUSES)
    return all_of(holding, none_of(in_cluster(node.id)))


def year_filter(years: Iterable[str]) -> Json:
    return any_of({"range": {"year": {"gte": first, "lte": last}}} for first, last in map(year_bounds, years))


def added_filter(view: View, added: str) -> Json:
    if added == LAST_RUN:
        return added_between(view.generation.facts.get("since", ""), "")
    return added_between(*added_bounds(added))


def added_between(start: str, end: str) -> Json:
    """From the start until before the end. Either may be empty."""
    bounds = {name: moment for name, moment in (("gte", start), ("lt", end)) if moment}
    return {"range": {"added": bounds}} if bounds else EVERYTHING


def review_filter(state: str, tag: str) -> Json:
    if state == "unreviewed":
        return none_of(review_filter("reviewed", tag))
    return any_of(
        {"exists": {"field": each}} if tag == ANY else {"term": {each: tag}} for each in _VERDICT_FIELDS[state]
    )


def band_filter(tag: str, band: str) -> Json:
    least, above = BANDS[band]
    return {"range": {probability_field(tag): {"gte": least, "lt": above}}}
