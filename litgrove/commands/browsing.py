"""Searching, listing and exporting."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from indexer import progress
from litgrove.console import json_option, open_library, show, show_json, stream

_FILTERS = {
    "category": ("SCHEME:NAME", "Only this category. Several in one scheme mean any of them."),
    "cluster": ("ID", "Only this cluster, and those under it."),
    "mentions": ("ID", "Only papers outside this cluster that hold its phrases."),
    "year": ("YEAR", "Such as 2015 or 2010-2015."),
    "journal": ("NAME", "Only this journal."),
    "author": ("NAME", "Only this author, spelt as in the facet."),
    "type": ("TYPE", "Only this publication type."),
    "added": ("WHEN", "run, week, month, year, a date, or two with .. between them."),
    "ids": ("LIST", "Only the papers with these ids, DOIs or PMIDs."),
    "reviewed": ("SCHEME:NAME", "Only papers with a verdict on this category."),
    "unreviewed": ("SCHEME:NAME", "Only papers without one."),
    "unsure": ("SCHEME:NAME", "Only papers that a curator was unsure of."),
    "disputed": ("SCHEME:NAME", "Only papers on which curators disagree."),
    "probability": ("SCHEME:NAME", "The category that --band and --sort probability are about."),
    "band": ("BAND", "high, medium or low."),
    "sort": ("ORDER", "relevance, date, added or probability."),
}
_SWITCHES = {
    "full-text": ("full_text", "1", "Only papers with full text."),
    "same-sentence": ("scope", "sentence", "All terms must be in one sentence."),
    "exact": ("exact", "1", "Match the exact letters, case included."),
    "no-expand": ("expand", "0", "Don't add abbreviations and synonyms."),
}


def filters(command: Callable[..., None]) -> Callable[..., None]:
    """The results page's parameters, as options."""
    for flag, (name, value, help) in reversed(_SWITCHES.items()):
        command = click.option(f"--{flag}", name, flag_value=value, default=None, help=help)(command)
    for name, (metavar, help) in reversed(_FILTERS.items()):
        command = click.option(f"--{name}", multiple=True, metavar=metavar, help=help)(command)
    return click.argument("query", nargs=-1)(command)


@click.command()
@filters
@click.option("--page", type=click.IntRange(1), help="Which page of results.")
@click.option("--size", type=click.IntRange(1), help="How many papers a page holds.")
@json_option
def search(query: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Search the library."""
    results = open_library().search(" ".join(query), **_used(given))
    if as_json:
        return show_json(results)
    for note in _remarks(results):
        progress.step(note)
    for paper in results["papers"]:
        authors = paper.get("authors", [])
        first = f"{authors[0].partition(',')[0]}{' et al.' * (len(authors) > 1)}" if authors else ""
        show(f"{'[Retracted] ' * paper.get('retracted', False)}{paper.get('title') or paper['abstract'][:100]}")
        show("    " + " · ".join(map(str, filter(None, [paper["id"], first, paper.get("journal"), paper.get("year")]))))
    suggestion = f" Did you mean: {results['suggestion']}" if results.get("suggestion") else ""
    return progress.step(f"Showing {len(results['papers'])} of {results['total']:,}.{suggestion}")


@click.command()
@filters
@click.option("--format", "format", type=click.Choice(["jsonl", "csv", "ris", "bibtex", "html"]), default="jsonl")
@click.option("--output", "-o", type=Path, help="The file to write; for html, the folder.")
def export(query: tuple[str, ...], format: str, output: Path | None, **given: Any) -> None:
    """Write all papers, or a search's. As html: the taxonomy as a static site."""
    from indexer.writers.formats import write

    if format != "html":
        return stream(write(open_library().export(" ".join(query), **_used(given)), format), output)
    if query or _used(given):
        raise click.UsageError("The static site is of the whole library: leave out the query and filters.")
    from webui.static_site import write_site

    write_site(open_library(), output := output or Path("site"))
    return show(f"Open {output / 'index.html'} in a browser.")


@click.command()
@click.option("--levels", type=click.IntRange(0), default=4, help="How many levels of clusters to print.")
@json_option
def tree(levels: int, as_json: bool) -> None:
    """Print the categories and their clusters."""

    def show_node(node: dict[str, Any], level: int) -> None:
        show(f"{'  ' * level}{node['label']} ({node['size']:,}){' new' * node.get('new', False)}  [{node['id']}]")
        for child in node["children"] if level < levels else ():
            show_node(child, level + 1)

    roots = open_library().tree()
    if as_json:
        return show_json(roots)
    for root in roots:
        show_node(root, 0)
    return None if roots else progress.step("There is no tree yet. Run `litgrove train`.")


def _remarks(results: dict[str, Any]) -> Iterator[str]:
    yield from results["notes"]
    for each in results["expansions"]:
        yield f"For {each['typed']}, also searched: {'; '.join(each['added'])}. (--no-expand turns that off.)"
    for each in results["ambiguities"]:
        yield f"{each['typed']} can mean: {'; '.join(long for long, _ in each['senses'])}."
    if results["missing_ids"]:
        yield f"Not in the library: {' '.join(results['missing_ids'])}"


def _used(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value}
