"""A page of results, with its facets and its place in the trees, from one round trip."""

from indexer.live.view import View
from indexer.search.chips import chips_of
from indexer.search.facets import Facets
from indexer.search.hits import hits_in, hits_request
from indexer.search.plan import Plan
from indexer.search.request import SearchRequest
from indexer.search.shapes import Results
from indexer.search.spelling import suggestion


def search(view: View, request: SearchRequest, authors: bool = True) -> Results:
    """Counting `authors` takes longer than all the other facets together."""
    plan = Plan(view, request)
    request, facets = plan.request, Facets(plan, authors)
    page = hits_request(plan, (request.page - 1) * request.size, request.size)
    found, *counted = view.index.search_many([page, *facets.requests()])
    facets.take(counted)
    return Results(
        request=request,
        total=facets.total,
        generation=view.generation.name,
        hits=hits_in(plan, found, request.focus),
        facets=facets.facets(),
        chips=chips_of(view, request),
        tree=facets.place(),
        notes=plan.notes,
        expansions=plan.widening.expansions,
        ambiguities=plan.widening.ambiguities,
        suggestion=suggestion(plan, facets.total),
        missing_ids=plan.missing_ids,
    )
