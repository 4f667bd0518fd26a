"""Editing the clusters."""

import getpass
from typing import Any

import click

from litgrove.console import open_library, show


@click.group()
def clusters() -> None:
    """Rename, hide, merge or add clusters. Edits outlive retraining."""


@clusters.command()
@click.argument("cluster")
@click.argument("label")
def rename(**given: str) -> None:
    """Give CLUSTER a new LABEL."""
    _edit("rename", **given)


@clusters.command()
@click.argument("cluster")
def hide(**given: str) -> None:
    """Hide CLUSTER and those under it."""
    _edit("hide", **given)


@clusters.command()
@click.argument("cluster")
@click.argument("target")
def merge(**given: str) -> None:
    """Merge CLUSTER into TARGET."""
    _edit("merge", **given)


@clusters.command()
@click.argument("cluster")
@click.argument("target", metavar="PAPER")
def take_out(**given: str) -> None:
    """Take PAPER out of CLUSTER."""
    _edit("take_out", **given)


@clusters.command()
@click.argument("phrases", nargs=-1, required=True)
def ban(**given: str) -> None:
    """Never use PHRASES for a cluster."""
    _edit("ban", **given)


@clusters.command()
@click.argument("target", metavar="PARENT")
@click.argument("phrases", nargs=-1, required=True)
@click.option("--label", default="", help="Default: its first phrases.")
def add(**given: str) -> None:
    """Add a cluster under PARENT, of the papers that hold one of the PHRASES."""
    _edit("add", **given)


@clusters.command()
@click.option("--undo", metavar="ID", help="Take this edit back.")
def edits(undo: str | None) -> None:
    """List the edits."""
    from indexer.curation.editing import all_edits, undo_edit

    context = open_library().context
    if undo:
        undo_edit(context, undo)
    for edit in all_edits(context):
        what = filter(None, [edit.action, edit.cluster, edit.target, edit.label, ", ".join(edit.phrases)])
        show(f"{edit.id}  {edit.time[:10]}  {edit.author}  {'  '.join(what)}")


def _edit(action: Any, **given: Any) -> None:
    from indexer.curation.editing import edit_clusters
    from indexer.taxonomy import Edit

    edit = edit_clusters(open_library(log=True).context, Edit(action, author=getpass.getuser(), **given))
    show(f"Done{f': it is {edit.cluster}' * (action == 'add')}. To undo: litgrove clusters edits --undo {edit.id}")
