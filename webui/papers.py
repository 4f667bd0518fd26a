"""One paper's page."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from indexer.errors import NotFoundError
from indexer.search.papers import PaperDetails, paper_details, similar
from webui.access import curator
from webui.current import given_id, view
from webui.links import paper_url

pages = Blueprint("papers", __name__)


@pages.get("/paper")
@pages.get("/paper/<id:id>")
def paper(id: str = "") -> ResponseReturnValue:
    details = details_for_reader(id := given_id(id))
    if details.paper.id != id:
        return redirect(paper_url(details.paper.id))
    return render_template("paper.html", details=details, paper=details.paper, similar=similar(view(), id, 6))


def details_for_reader(id: str) -> PaperDetails:
    """Closed full texts, papers that were taken out, and who said what are for curators."""
    details = paper_details(view(), id, with_closed_body=bool(curator()))
    if curator():
        return details
    if details.state != "active":
        raise NotFoundError("That paper has been taken out of the library.")
    details.verdicts = []
    for label in (label for scheme in details.schemes for label in scheme.labels):
        label.verdict = label.verdict and label.verdict._replace(author="", note="")
    return details
