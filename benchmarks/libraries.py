"""Libraries for the benchmarks, on embedded engines that go when the benchmarks end."""

import atexit
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.inputs import USUAL_ABSTRACTS, demo_records, real_abstracts, real_full_texts
from indexer.library import Library
from indexer.paper import Paper

__all__ = ["abstracts", "command", "demo_records", "filled", "full_texts", "measured"]

_kept = ExitStack()
atexit.register(_kept.close)


class Cost(NamedTuple):
    seconds: float
    gigabytes: float  # The peak of litgrove's own processes, together.
    engine_gigabytes: float


@contextmanager
def filled(papers: Iterable[Paper] = ()) -> Iterator[Library]:
    """Untrained, with the demo's schemes."""
    folder = Path(tempfile.mkdtemp(prefix="litgrove-bench-"))
    folder.chmod(0o755)
    library = Library.create(folder, ["biomedicine", "organisms"])
    try:
        library.add_records(papers)
        library.view()
        yield library
    finally:
        library.stop()
        shutil.rmtree(folder)


@cache
def abstracts(data: Path) -> Library:
    return _trained(real_abstracts(data)[:USUAL_ABSTRACTS])


@cache
def full_texts(data: Path) -> Library:
    return _trained(real_full_texts(data))


def _trained(papers: Iterable[Paper]) -> Library:
    library = _kept.enter_context(filled(papers))
    measured(library, "train")
    return library


def command(library: Library, *arguments: object) -> list[str]:
    return [str(Path(sys.executable).with_name("litgrove")), "-C", str(library.folder), *map(str, arguments)]


def measured(library: Library, *arguments: object) -> Cost:
    """Runs a command as a user would."""
    engine, ours, engines = psutil.Process(library.status()["engine"]["pid"]), 0, 0
    with tempfile.TemporaryFile("w+") as messages:
        started = time.perf_counter()
        process = psutil.Popen(command(library, *arguments), stdout=subprocess.DEVNULL, stderr=messages)
        while True:
            with suppress(psutil.NoSuchProcess):
                ours = max(ours, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
            memory = engine.memory_info()
            engines = max(engines, memory.rss - getattr(memory, "shared", 0))  # Mapped index files are not its own.
            with suppress(psutil.TimeoutExpired):
                if process.wait(0.1):
                    messages.seek(0)
                    raise RuntimeError(messages.read()[-2000:])
                return Cost(time.perf_counter() - started, ours / 1e9, engines / 1e9)
