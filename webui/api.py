"""Each page's data as JSON."""

import orjson
from flask import Blueprint, Response, request

from indexer.search import browsing, completion, grouping, results, tree
from indexer.search.papers import similar
from webui.abbreviations import look_up
from webui.current import given_id, search_request, view
from webui.digest import last_day, week_until
from webui.papers import details_for_reader

pages = Blueprint("api", __name__, url_prefix="/api")

_SENSE_FIELDS = ("long", "spellings", "papers", "years", "dominant", "is_word")


@pages.get("/search")
def search() -> Response:
    return _json(results.search(view(), search_request()).to_json())


@pages.get("/search/clusters")
def grouped() -> Response:
    return _json(grouping.cluster_results(view(), search_request()).to_json())


@pages.get("/complete")
def complete() -> Response:
    found = completion.complete(view(), request.args.get("q", ""))
    return _json({"completions": [each.to_json() for each in found]})


@pages.get("/overview")
def overview() -> Response:
    return _json(browsing.overview(view()).to_json())


@pages.get("/tree")
def trees() -> Response:
    return _json(tree.tree(view()))


@pages.get("/cluster")
@pages.get("/cluster/<id:id>")
def cluster(id: str = "") -> Response:
    return _json(browsing.cluster_details(view(), given_id(id)).to_json())


@pages.get("/paper")
@pages.get("/paper/<id:id>")
def paper(id: str = "") -> Response:
    details = details_for_reader(given_id(id))
    return _json(details.to_json() | {"similar": [hit.to_json() for hit in similar(view(), details.paper.id)]})


@pages.get("/digest")
def digest() -> Response:
    return _json(week_until(last_day()).to_json())


@pages.get("/abbreviations")
def abbreviations() -> Response:
    found = look_up()
    entries = [
        {
            "short": entry.short,
            "senses": [{name: getattr(each, name) for name in _SENSE_FIELDS} for each in entry.senses],
        }
        for entry in found.entries
    ]
    return _json({"size": found.size, "page": found.page, "more": found.more, "entries": entries})


def _json(value: object) -> Response:
    return Response(orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS), mimetype="application/json")
