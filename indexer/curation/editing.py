"""Curators' edits to the clusters. They are decisions, so they outlive every retraining."""

from collections.abc import Sequence

from indexer.errors import InputError, LimitError, NotFoundError
from indexer.live.sync import sync_live
from indexer.live.view import Context
from indexer.store.decisions import new_id
from indexer.taxonomy import Edit, Node, Taxonomy
from indexer.text.words import terms
from indexer.times import now

MAX_PHRASES = 40
MAX_LENGTH = 200


def edit_clusters(context: Context, edit: Edit) -> Edit:
    """Gives the edit as stored, with its id and, for an added cluster, that cluster's."""
    id = new_id()
    phrases = [" ".join(phrase.split()) for phrase in edit.phrases if terms(phrase)]
    edit = edit._replace(id=id, time=now(), label=" ".join(edit.label.split()), phrases=phrases)
    if edit.action == "add":
        edit = edit._replace(cluster=f"u{id[-10:]}", label=edit.label or " · ".join(phrases[:3]))
    if edit.action == "take_out":
        if len(papers := context.store.papers.resolve([edit.target])[edit.target]) != 1:
            raise NotFoundError(f'No single paper is called "{edit.target}".')
        edit = edit._replace(target=papers[0])
    with context.store.writing() as hold:
        _check(edit, context.view().taxonomy)
        context.store.decisions.put("edit", [edit._asdict()], hold.sequence)
        sync_live(context, hold)
    return edit


def all_edits(context: Context) -> list[Edit]:
    """Oldest first."""
    return context.store.decisions.edits()


def names_in(context: Context, edits: Sequence[Edit]) -> dict[str, str]:
    """The label or title of each cluster and paper that the edits name, hidden and merged clusters too."""
    view = context.view()
    names = {id: node.label for id, node in (view.taxonomy.nodes | Taxonomy(view.models.trees).nodes).items()}
    names |= {edit.cluster: edit.label for edit in edits if edit.action == "add"}
    papers = context.store.papers.get({edit.target for edit in edits if edit.action == "take_out"})
    return names | {id: entry.paper.title for id, entry in papers.items() if entry.records}


def undo_edit(context: Context, id: str) -> None:
    with context.store.writing() as hold:
        if not (id and context.store.decisions.undo("edit", [id], hold.sequence)):
            raise NotFoundError("There is no such edit, or it has been undone already.")
        sync_live(context, hold)


def _check(edit: Edit, taxonomy: Taxonomy) -> None:
    if len(edit.phrases) > MAX_PHRASES or any(len(text) > MAX_LENGTH for text in (edit.label, *edit.phrases)):
        raise LimitError(f"Give at most {MAX_PHRASES} phrases, and at most {MAX_LENGTH} characters in each or a label.")
    if edit.action in ("ban", "add") and not edit.phrases:
        raise InputError("Give at least one phrase.")
    if edit.action == "ban":
        return
    path = _path(taxonomy, edit.target if edit.action == "add" else edit.cluster)
    if edit.action != "add" and len(path) == 1:
        raise InputError("That is a category, not a cluster. Change it in its scheme.")
    if edit.action in ("rename", "add"):
        taken = {node.label.casefold() for node in path[0].walk() if node.id != edit.cluster}
        if not edit.label or edit.label.casefold() in taken:
            raise InputError("Give the cluster a label that no other in its tree has.")
    if edit.action == "merge":
        into = _path(taxonomy, edit.target)
        if into[0] is not path[0] or len(into) == 1 or path[-1] in into:
            raise InputError("A cluster merges into another of the same tree that is not under it.")


def _path(taxonomy: Taxonomy, id: str) -> list[Node]:
    if id not in taxonomy.nodes:
        raise NotFoundError(f'There is no cluster "{id}". A run may have just replaced it.')
    return taxonomy.path(id)
