"""Getting papers in and out."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from indexer import progress
from litgrove.console import existing_file, finish, json_option, open_library, show, show_json, some

if TYPE_CHECKING:
    from indexer.ingest.intake import Summary

ASK_ABOVE = 50_000
paths_argument = click.argument("paths", nargs=-1, required=True, type=Path)


@click.command()
@paths_argument
def read(paths: tuple[Path, ...]) -> None:
    """Print the records in files as JSON lines. Needs no library."""
    from indexer.paper import Paper, Problem, Wanted
    from indexer.readers.files import read

    problems = []
    for item in read(paths):
        if isinstance(item, Paper):
            show_json(item.to_json())
        elif isinstance(item, Problem):
            problems.append(f"{item.file}: {item.reason}")
        elif isinstance(item, Wanted):
            progress.step(f"{item.identifier} is only an identifier; `litgrove add` fetches its paper.")
    finish(problems)


@click.command()
@paths_argument
@json_option
def add(paths: tuple[Path, ...], as_json: bool) -> None:
    """Add papers from exports, PDFs, archives or folders."""
    _report(open_library(log=True).add(*paths), as_json)


@click.command()
@click.argument("query")
@click.option("--source", type=click.Choice(["pubmed", "europepmc"]), default="pubmed", show_default=True)
@click.option("--yes", is_flag=True, help=f"Don't ask first, even for over {ASK_ABOVE:,} papers.")
@json_option
def fetch(query: str, source: str, yes: bool, as_json: bool) -> None:
    """Fetch a query's papers, now and in each weekly run."""
    from indexer.curation.standing import StandingQuery

    fetcher, wanted = open_library(log=True).fetcher, StandingQuery(query, source)
    wanted = fetcher.queries.get(wanted.id) or wanted
    count = fetcher.count(wanted)
    since = f" and are new or revised since {wanted.fetched}" if wanted.fetched else ""
    progress.step(f"{count:,} papers match{since}.")
    if count > ASK_ABOVE and not yes:
        click.confirm("Fetch them all?", abort=True, err=True)
    summary = fetcher.fetch(fetcher.remember(wanted))
    progress.step("Each weekly run will fetch what is new. `litgrove queries` lists the queries, and forgets one.")
    _report(summary, as_json)


@click.command()
@click.option("--forget", metavar="ID", help="Stop fetching this one. Its papers stay.")
def queries(forget: str | None) -> None:
    """List the queries that each weekly run fetches."""
    standing = open_library().fetcher.queries
    if forget:
        standing.remove(forget)
    for query in standing.all():
        show(f"{query.id}  {query.source}  {query.fetched or 'unfinished'}  {query.query}")


@click.command()
@click.argument("papers", nargs=-1)
@click.option("--from", "listed", type=existing_file, help="A file that lists them.")
def remove(papers: tuple[str, ...], listed: Path | None) -> None:
    """Take papers out, by id, DOI or PMID. Fetching won't bring them back; adding them will."""
    from indexer.readers.labels import read_identifier_file

    if not papers and not listed:
        raise click.UsageError("Name the papers, or a file of them with --from.")
    removed, unknown = open_library(log=True).remove(*papers, *(read_identifier_file(listed) if listed else ()))
    show(f"{len(removed):,} removed.")
    finish([f"No single paper is called {some(unknown)}."] if unknown else [])


def _report(summary: Summary, as_json: bool) -> None:
    if as_json:
        show_json(summary.counts() | {"problems": [problem._asdict() for problem in summary.problems]})
    else:
        show(f"{summary}, {len(summary.problems):,} not read." if summary.problems else f"{summary}.")
    finish(f"{file}: {reason}" for file, reason in summary.problems)
