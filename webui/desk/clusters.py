"""Editing the trees of clusters."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from indexer.curation import editing
from indexer.curation.designing import read_seeds
from indexer.errors import InputError, NotFoundError
from indexer.taxonomy import Edit
from webui.access import curator
from webui.current import library, view
from webui.desk import forms
from webui.links import cluster_url, page_url

pages = Blueprint("edits", __name__)

_DONE = {
    "rename": "The cluster is renamed.",
    "hide": "The cluster is hidden.",
    "merge": "The clusters are merged.",
    "take_out": "The paper is out of that cluster.",
    "ban": "Banned. Labels lose the phrase now, and the next run stops placing papers by it.",
    "add": "The cluster is added.",
}


def is_editable(id: str) -> bool:
    """Not so "Other papers", which only looks like a cluster."""
    return id in view().taxonomy.nodes


@pages.get("/edit-cluster")
def form() -> str:
    taxonomy = view().taxonomy
    if not (node := taxonomy.find(request.args.get("id", ""))):
        raise NotFoundError("The library has no such cluster. It may have been hidden.")
    path = taxonomy.path(node.id)
    paths = (taxonomy.path(each.id) for each in path[0].walk())
    others = [each[1:] for each in paths if all(step.id != node.id for step in each)]
    return render_template("desk/cluster.html", node=node, path=path, others=others)


@pages.get("/edits")
def edits() -> str:
    context = library().context
    listed = editing.all_edits(context)[::-1]
    return render_template("desk/edits.html", edits=listed, names=editing.names_in(context, listed))


@pages.post("/edits")
def edit() -> ResponseReturnValue:
    given: dict[str, Any] = {name: request.form.get(name, "") for name in ("cluster", "target", "label")}
    action: Any = request.form.get("edit", "")
    if action not in _DONE:
        raise InputError(f"An edit is one of: {', '.join(_DONE)}.")
    phrases = [*request.form.getlist("phrase"), *read_seeds(request.form.get("seeds", ""))]
    made = editing.edit_clusters(library().context, Edit(action, phrases=phrases, author=curator(), **given))
    after = {"rename": made.cluster, "add": made.cluster, "merge": made.target}
    shown = after.get(action, request.form.get("parent"))
    return forms.done(forms.with_undo(_DONE[action], edit=made.id), cluster_url(shown) if shown else "")


@pages.post("/edits/undo")
def undo() -> ResponseReturnValue:
    editing.undo_edit(library().context, request.form.get("edit", ""))
    return forms.done("The edit is undone.", page_url("/edits"))
