"""Curators' labels: storing them, choosing which to give, and what they say of the model."""

from pathlib import Path

import click

from indexer import progress
from litgrove.commands.evaluation import show_evaluation
from litgrove.console import existing_file, finish, json_option, open_library, show, show_json, some, stream


@click.command()
@click.argument("scheme")
@click.argument("file", type=existing_file)
@click.option("--category", default="", metavar="NAME", help="FILE is a bare list of papers, about this category only.")
@click.option("--yes/--no", "yes", default=None, help="With --category: whether the papers are in it.")
@click.option("--author", default="", help="Whose labels these are. Default: your user name.")
def label(scheme: str, file: Path, category: str, yes: bool | None, author: str) -> None:
    """Store labels from FILE: on each line a paper, then its categories."""
    if bool(category) == (yes is None):
        raise click.UsageError("--category goes together with --yes or --no.")
    report = open_library(log=True).label(scheme, file, category, "no" if yes is False else "yes", author)
    show(report)
    if report.waiting:
        progress.step(f"Not in the library, so their labels are kept until they are: {some(report.waiting, 200)}")
    finish(report.problems)


@click.command()
def verdicts() -> None:
    """Print every verdict, as a table that `label` reads back."""
    from indexer.curation.judging import TABLE_HEADER, verdict_table
    from indexer.writers.table import write_table

    stream(write_table(TABLE_HEADER, verdict_table(open_library().context.store), "\t"))


@click.command()
@click.argument("scheme")
@click.argument("old")
@click.argument("new")
def rename_category(scheme: str, old: str, new: str) -> None:
    """Rename a category, and move its labels to the new name."""
    from indexer.curation.judging import rename_category

    rename_category(open_library(log=True).context, scheme, old, new)
    show(f"Renamed. `litgrove train` sorts the other papers into {new}.")


@click.command()
@click.argument("scheme", required=False)
@click.option("--count", type=click.IntRange(1, 200), default=20, show_default=True)
def suggest(scheme: str | None, count: int) -> None:
    """List the papers whose labels would teach the model most."""
    from indexer.search.queues import teaching_queue
    from indexer.writers.table import write_table

    library = open_library()
    view, schemes = library.view(), [library.schemes.get(scheme)] if scheme else library.schemes.all().values()
    if not view.generation.name or not schemes:
        finish(["Suggestions come from a trained model. Make a scheme, and run `litgrove train`."])
    rows = [
        (card.hit.paper.id, each.name, card.hit.paper.title)
        for each in schemes
        if each.categories
        for card in teaching_queue(view, each.name, (), count).cards
    ]
    if not rows:
        progress.step("No paper is left to label.")
    stream(write_table(("paper", "scheme", "title"), rows, "\t"))


@click.command()
@click.argument("scheme", required=False)
@click.option("--study", is_flag=True, help="Also compare years, fields and learning methods on your labels.")
@json_option
def evaluate(scheme: str | None, study: bool, as_json: bool) -> None:
    """Measure the categories against the curators' labels."""
    from indexer.training import evaluating

    library = open_library(log=True)
    schemes = [library.schemes.get(scheme)] if scheme else list(library.schemes.all().values())
    if not schemes:
        finish(["The library has no scheme, so there are no categories to measure."])
    results = {each.name: evaluating.evaluate(library.view(), each, study) for each in schemes}
    if as_json:
        show_json(results)
    else:
        for each in schemes:
            show_evaluation(each.title, results[each.name])
