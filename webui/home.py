"""The library at a glance."""

from typing import Any

from flask import Blueprint, render_template

from indexer.live.view import View
from indexer.search.browsing import overview
from indexer.search.shapes import Branch, Json
from indexer.search.tree import tree
from webui.current import view

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    return render_template("home.html", **glance(view()))


def glance(seen: View) -> dict[str, Any]:
    """What the page shows. `tops` has two levels: categories and their clusters, or else the one tree's first two."""
    summary = overview(seen)
    if summary.clusters:
        tops = [_branch(node) for node in tree(seen)[0]["children"]]
    else:
        categories = (category for scheme in summary.schemes for category in scheme.categories if category.clusters)
        tops = [Branch(each.tag, each.name, each.size, children=each.clusters) for each in categories]
    return {"overview": summary, "tops": tops}


def _branch(node: Json) -> Branch:
    return Branch(node["id"], node["label"], node["size"], node["new"], children=list(map(_branch, node["children"])))
