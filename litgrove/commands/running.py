"""The weekly run: starting it, seeing how it went, and taking it back."""

import os
import signal
import sys
import threading

import click

from indexer import progress
from litgrove.console import finish, json_option, open_library, show, show_json, show_table


@click.command()
@click.option("--afresh", is_flag=True, help="Learn everything again, rather than build on the last run.")
@click.option("--scheduled", is_flag=True, hidden=True)
@json_option
def train(afresh: bool, scheduled: bool, as_json: bool) -> None:
    """Do the weekly run now: fetch, classify, cluster and publish."""
    library = open_library(log=True)
    if scheduled:
        os.nice(10)  # The site comes first.
    run = library.train(afresh, scheduled)
    for note in run.notes:
        progress.step(note)
    if as_json:
        show_json({"generation": run.generation, "promoted": run.outcome == "promoted", **vars(run)})
    elif run.outcome == "promoted":
        show(f"Sorted {run.papers:,} papers in {run.seconds:.0f} s. See them with `litgrove serve` or `litgrove tree`.")
    finish(run.errors)


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show the library's size, and its last and next run."""
    report = open_library().status()
    if as_json:
        return show_json(report)
    show(f"Papers      {report['papers']:,}")
    show(f"Generation  {report['generation'] or 'none yet: run `litgrove train`'}")
    show(f"Engine      {report['engine']['url']}{' (embedded)' if report['engine']['pid'] else ''}")
    show(f"Next run    {_local(report['next_run'])}, if `litgrove serve` or `litgrove schedule` is running")
    if runs := report["runs"][:8]:
        show(f"Last run    {runs[0]['doing'] if runs[0]['outcome'] == 'running' else runs[0]['outcome']}")
        for step in runs[0]["steps"]:
            show(f"            {step['name']}: {step['seconds']:.1f} s")
        show()
        rows = [
            (_local(run["started"]), run["outcome"], run["papers"], run["new_papers"], run["seconds"]) for run in runs
        ]
        show_table(["Run", "outcome", "papers", "new", "seconds"], rows)
    changed = ["The schemes have changed since the last run. `litgrove train` applies them."] * report[
        "schemes_changed"
    ]
    for warning in report["warnings"] + changed:
        show(f"\n{warning}")
    return None


@click.command()
def schedule() -> None:
    """Start the weekly run whenever it is due, without the site."""
    library = open_library(log=True)
    progress.step(f"The next run is on {_local(library.status()['next_run'])}.")
    library.look_after(weekly=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    threading.Event().wait()


@click.command()
def rollback() -> None:
    """Go back to the run before. Papers and labels added since are kept."""
    from indexer.training.publishing import rollback

    show(f"Generation {rollback(open_library(log=True).context).name} is live again.")


@click.command()
def promote() -> None:
    """Use the newest run, though it was held back or rolled back."""
    from indexer.training.publishing import promote

    show(f"Generation {promote(open_library(log=True).context).name} is live.")


def _local(time: str) -> str:
    from datetime import datetime

    return f"{datetime.fromisoformat(time).astimezone():%a %Y-%m-%d %H:%M %Z}"
