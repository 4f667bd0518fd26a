"""What the request in hand works on."""

from flask import current_app, g, request

from indexer.library import Library
from indexer.live.view import View
from indexer.search.request import SearchRequest


def library() -> Library:
    served: Library = current_app.extensions["library"]
    return served


def view() -> View:
    """The same generation for the whole request, even if a run publishes another meanwhile."""
    if "view" not in g:
        g.view = library().view()
    seen: View = g.view
    return seen


def search_request(*own: str) -> SearchRequest:
    """From the URL. `own` names the parameters that belong to the page and not to the search."""
    return SearchRequest.from_parameters(pair for pair in request.args.items(multi=True) if pair[0] not in own)


def given_id(in_path: str) -> str:
    """An id that a path can't carry comes in the query."""
    return in_path or request.args.get("id", "")


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json"
