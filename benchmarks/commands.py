"""How long commands take to answer, against importing Flask; and the Python API against the engine."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.libraries import abstracts, command
from benchmarks.ratio import Ratio, seconds

REPEATS = 15


def run(data: Path) -> Iterator[Ratio]:
    library = abstracts(data)
    floor = _timed([sys.executable, "-c", "import flask"])
    for arguments in (["--help"], ["status"], ["search", "apoptosis"], ["tree"]):
        yield Ratio(f"`litgrove {' '.join(arguments)}`", _timed(command(library, *arguments)), "`import flask`", floor)
    scan = seconds(lambda: sum(1 for _ in library.view().index.scan()))
    yield Ratio("`litgrove export`, 25,000 abstracts", _timed(command(library, "export"), 1), "a bare scan", scan)
    yield Ratio("`Library.export`", seconds(lambda: sum(1 for _ in library.export())), "a bare scan", scan)
    backup = _timed(command(library, "backup", library.folder / "backup"), 1)
    yield Ratio("`litgrove backup`", backup, "a bare scan", scan)


def _timed(arguments: list[str], repeats: int = REPEATS) -> float:
    return seconds(lambda: subprocess.run(arguments, check=True, capture_output=True), repeats)
