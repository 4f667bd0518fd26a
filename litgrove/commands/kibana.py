"""Showing a library in Kibana."""

import os
from pathlib import Path

import click

from litgrove.console import open_library, show, stream


@click.command()
@click.argument("url", required=False)
@click.option("--username", help="Sign in as this user, with LITGROVE_KIBANA_PASSWORD. Default: the engine's login.")
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write a file to import instead.")
def kibana(url: str | None, username: str | None, output: Path | None) -> None:
    """Load a dashboard and saved searches into the Kibana at URL."""
    from indexer.kibana.loading import load
    from indexer.kibana.objects import ndjson

    if bool(url) == bool(output):
        raise click.UsageError("Give either Kibana's address, such as http://localhost:5601, or --output FILE.ndjson.")
    library = open_library()
    if url:
        login = (username, _password(username)) if username else None
        show(f"The dashboard is at {load(url, library.settings.engine, library.folder, login)}")
    else:
        stream([ndjson(library.settings.engine.prefix)], output)
        show(f"Wrote {output}. Kibana imports it, if its name ends in .ndjson, under Stack Management > Saved Objects.")


def _password(username: str) -> str:
    variable = os.environ.get("LITGROVE_KIBANA_PASSWORD")
    return variable or str(click.prompt(f"Password of {username}", hide_input=True, err=True))
