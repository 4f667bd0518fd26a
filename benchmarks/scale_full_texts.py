"""The usual library of full texts, and ten times that. Both are synthetic."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.inputs import grown, real_full_texts
from benchmarks.libraries import Cost, filled, measured
from benchmarks.pages import page_p95
from benchmarks.ratio import Ratio
from benchmarks.training import one_pass

USUAL = 7_000


def run(data: Path) -> Iterator[Ratio]:
    against, floor = "one TfidfVectorizer pass", one_pass(grown(real_full_texts(data), USUAL))
    pages = []
    for size in (USUAL, 10 * USUAL):
        papers = grown(real_full_texts(data), size + size // 100)
        with filled(islice(papers, size)) as library:
            first = measured(library, "train")
            yield from _ratios(f"`train`, {size:,} full texts", first, against, floor)
            library.add_records(papers)
            yield from _ratios("… again, after 1% more", measured(library, "train"), "the first", first.seconds)
            pages.append(page_p95(library))
        against, floor = f"{size:,}", first.seconds
    yield Ratio(f"results page at p95, {10 * USUAL:,} full texts", pages[1], f"{USUAL:,}", pages[0], "ms")


def _ratios(what: str, cost: Cost, against: str, seconds: float) -> Iterator[Ratio]:
    yield Ratio(what, cost.seconds, against, seconds)
    yield Ratio("… its peak memory", cost.gigabytes, "the engine's", cost.engine_gigabytes, "GB")
