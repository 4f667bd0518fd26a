"""The one page for browsing and searching, and the pages beside it."""

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from indexer.search import request as limits
from indexer.search.browsing import ClusterDetails, cluster_details
from indexer.search.chips import chips_of
from indexer.search.grouping import cluster_results
from indexer.search.request import SearchRequest
from indexer.search.results import search
from indexer.search.shapes import Facet, Results
from indexer.taxonomy import WHOLE_LIBRARY
from webui.access import curator
from webui.current import given_id, search_request, view
from webui.links import Refinements, cluster_url, search_url

pages = Blueprint("results", __name__)

# Each link of the tree and the facets repeats the whole search, which a pasted list can make very long.
_LONGEST_REFINABLE = 20_000


@pages.get("/search")
def results() -> str:
    return _page(search_request("show"), None)


@pages.get("/cluster")
@pages.get("/cluster/<id:id>")
def cluster(id: str = "") -> ResponseReturnValue:
    details = cluster_details(view(), id := given_id(id))
    if details.id != id:
        flash("That cluster has been merged or retired. This one takes its place.")
        return redirect(cluster_url(details.id))  # Not for good: a rollback can bring the old one back.
    return _page(search_request("id", "show").changed(cluster=id, page=request.args.get("page")), details)


@pages.get("/search/clusters")
def grouped() -> str:
    wanted = search_request()
    grouping = cluster_results(view(), wanted)
    return render_template("grouped.html", search=wanted, chips=chips_of(view(), wanted), grouping=grouping)


@pages.get("/list")
def pasted_list() -> str:
    return render_template("list.html", limits=limits)


@pages.get("/help")
def help() -> str:
    return render_template("help.html", limits=limits)


def _page(wanted: SearchRequest, details: ClusterDetails | None) -> str:
    with_authors = bool(wanted.author) or request.args.get("show") == "authors"
    found = search(view(), wanted, with_authors)
    understood = found.request
    # A cluster is described while it is browsed. Once there is a query, the results come first.
    if details is None and found.tree.path and (understood.cluster or understood.category) and not understood.q:
        details = cluster_details(view(), found.tree.path[-1].id)
    return render_template(
        "results.html",
        results=found,
        search=understood,
        cluster=details,
        refine=Refinements(understood, {root.id for root in view().roots} - {WHOLE_LIBRARY}),
        refinable=len(search_url(understood)) < _LONGEST_REFINABLE,
        facets=_facets(found),
        with_authors=with_authors,
    )


def _facets(found: Results) -> list[tuple[Facet, bool]]:
    """Those that have a choice, the most useful first, each with whether it starts open."""
    triage = ("reviewed", "band") if curator() or found.request.probability else ()

    def is_open(facet: Facet) -> bool:
        chosen = sum(choice.chosen for choice in facet.choices)
        if facet.is_scheme:  # The tree lists a clustered scheme's categories, and can show one of them as chosen.
            return chosen > 1 or not (found.generation and view().schemes[facet.name].clusters)
        splits = facet.name == "full_text" and len(facet.choices) > 1
        return chosen > 0 or splits or facet.name in ("year", "journal", "author", "band", *triage)

    shown = [facet for facet in found.facets if facet.choices]
    shown.sort(key=lambda facet: facet.is_scheme or facet.name not in triage)
    return [(facet, is_open(facet)) for facet in shown]
