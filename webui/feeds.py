"""An Atom feed of any search: its papers, the last added first."""

import re
import uuid

from flask import Blueprint, Response, render_template, request

from indexer.search import results
from indexer.search.request import MAX_SIZE
from webui.current import search_request, view
from webui.links import absolute, search_url

pages = Blueprint("feeds", __name__)

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@pages.get("/feed")
def search() -> Response:
    wanted = search_request().changed(sort=None, size=None)
    found = results.search(view(), wanted.changed(sort="added", size=request.args.get("size") or MAX_SIZE))
    feed = render_template(
        "feed.xml",
        results=found,
        search=wanted,
        id=absolute(search_url(wanted, "/feed")),
        updated=found.hits[0].added if found.hits else view().generation.created,
        entry_id=_entry_id,
    )
    response = Response(_NOT_IN_XML.sub(" ", feed), mimetype="application/atom+xml")
    response.add_etag()
    response.make_conditional(request)
    return response


def _entry_id(paper_id: str) -> str:
    """The same in every feed and at any address, so that a reader shows a paper once."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"litgrove:{paper_id}").urn
