"""Ten times the usual library of abstracts, against the usual one. The large one is synthetic."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import USUAL_ABSTRACTS, grown, real_abstracts
from benchmarks.libraries import Cost, filled, measured
from benchmarks.pages import page_p95
from benchmarks.ratio import Ratio


def run(data: Path) -> Iterator[Ratio]:
    usual, usual_page = _costs(data, USUAL_ABSTRACTS)
    large, large_page = _costs(data, 10 * USUAL_ABSTRACTS)
    yield Ratio("`train`, 250,000 abstracts", large.seconds, "25,000", usual.seconds)
    yield Ratio("… its peak memory", large.gigabytes, "at 25,000", usual.gigabytes, "GB")
    yield Ratio("… the engine's", large.engine_gigabytes, "at 25,000", usual.engine_gigabytes, "GB")
    yield Ratio("results page at p95, 250,000 abstracts", large_page, "25,000", usual_page, "ms")


def _costs(data: Path, size: int) -> tuple[Cost, float]:
    with filled(grown(real_abstracts(data)[:USUAL_ABSTRACTS], size)) as library:
        return measured(library, "train"), page_p95(library)
