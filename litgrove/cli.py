"""The `litgrove` command."""

import gc
import sys
from pathlib import Path

import click

from indexer import progress
from indexer.errors import LitgroveError
from litgrove.commands import abbreviations, browsing, clusters, kibana, labels, papers, running, serving, upkeep
from litgrove.console import progress_lines


class InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=InOrderOfUse,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    commands=[
        *(upkeep.init, papers.add, papers.fetch, running.train, serving.serve),
        *(browsing.search, browsing.tree, browsing.export, running.status),
        *(labels.label, labels.verdicts, labels.suggest, labels.evaluate, labels.rename_category, clusters.clusters),
        *(papers.read, papers.remove, papers.queries, abbreviations.abbreviations, serving.token, kibana.kibana),
        *(running.schedule, running.rollback, running.promote, upkeep.backup, upkeep.restore, upkeep.stop),
    ],
)
@click.option("-C", "folder", type=Path, default=".", metavar="DIR", help="The library's folder. Default: this one.")
@click.version_option(package_name="litgrove")
def litgrove(folder: Path) -> None:
    """A library of biology papers that sorts itself."""


def main() -> None:
    gc.set_threshold(100_000)  # A run keeps millions of objects, and the default has them looked over again and again.
    progress.log.addHandler(progress_lines)
    try:
        litgrove(prog_name="litgrove")
    except LitgroveError as error:
        progress.log.error(str(error))
        sys.exit(1)
    except OSError as error:
        progress.log.error(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
        sys.exit(1)
