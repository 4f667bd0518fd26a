"""Making, saving and stopping a library."""

import shlex
from pathlib import Path

import click

from litgrove.console import existing_file, open_library, show


@click.command()
@click.argument("folder", type=Path)
@click.option(
    "--preset", "presets", multiple=True, metavar="NAME", help="biomedicine, datatypes, organisms or wormbook."
)
def init(folder: Path, presets: tuple[str, ...]) -> None:
    """Make a library in FOLDER."""
    from indexer.library import Library

    library = Library.create(folder, presets)
    show(f"The library is in {library.folder}. Next:\n")
    show(f"  cd {shlex.quote(str(folder))}")
    show('  litgrove add FILES      (or: litgrove fetch "a PubMed query")')
    show("  litgrove train")
    show("  litgrove serve")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save papers, labels, edits and schemes in one FILE."""
    counts = open_library().backup(file)
    show(f"Saved {counts['paper']:,} papers, {counts['scheme']} schemes and the curators' decisions in {file}.")


@click.command()
@click.argument("file", type=existing_file)
def restore(file: Path) -> None:
    """Fill a new library from a backup."""
    counts = open_library(log=True).restore(file)
    show(f"Restored {counts['paper']:,} papers and the curators' decisions. `litgrove train` sorts them again.")


@click.command()
def stop() -> None:
    """Stop the library's embedded search engine."""
    open_library().stop()
