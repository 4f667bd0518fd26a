"""The results page of a real `litgrove serve`, while the weekly run goes on and while nothing does."""

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlencode

from benchmarks.libraries import abstracts, command
from benchmarks.pages import QUERIES, Sent, Wire
from benchmarks.ratio import Ratio, seconds

PAUSE = 0.05
IDLE_SECONDS = 10
CROWD = 16
_fresh = count(1)


def run(data: Path) -> Iterator[Ratio]:
    library = abstracts(data)
    with subprocess.Popen(command(library, "serve", "--port", 0), stdout=subprocess.PIPE, text=True) as site:
        try:
            url = re.search(r"http\S+", site.stdout.readline())[0]
            for _ in ("warming up", "timing"):
                end = time.monotonic() + IDLE_SECONDS
                idle = _p95(url, lambda end=end: time.monotonic() < end)
            for what, options, clients in (
                ("a weekly run", [], 1),
                ("a run that learns everything again", ["--afresh"], 1),
                (f"a weekly run, with {CROWD} clients and no error", [], CROWD),
            ):
                training = command(library, "train", "--scheduled", *options)
                with subprocess.Popen(training, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                    busy = _p95(url, lambda process=process: process.poll() is None, clients)
                assert process.returncode == 0
                yield Ratio(f"the results page at p95 during {what}", busy, "one client, idle", idle, "ms")
        finally:
            site.terminate()


def _p95(url: str, going: Callable[[], bool], clients: int = 1) -> float:
    def visit(_: int) -> list[float]:
        site, queries, times = Wire(url, {}), cycle(QUERIES), []
        while going():
            # A word that no paper has keeps the search out of the engine's cache.
            page = Sent("GET", "/search?" + urlencode({"q": f"({next(queries)}) NOT zq{next(_fresh)}"}))
            times.append(1000 * seconds(lambda page=page: site.send(page)))
            time.sleep(PAUSE * clients)
        return times

    with ThreadPoolExecutor(clients) as crowd:
        return quantiles([each for times in crowd.map(visit, range(clients)) for each in times], n=20)[-1]
