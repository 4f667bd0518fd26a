"""The usual library of full texts, and ten times that. Both are synthetic."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.inputs import grown, real_full_texts
from benchmarks.libraries import Cost, filled, measured
from benchmarks.ratio import Ratio
from benchmarks.training import one_pass

USUAL = 7_000


def run(data: Path) -> Iterator[Ratio]:
    usual = _cost(data, USUAL)
    floor = one_pass(grown(real_full_texts(data), USUAL))
    yield Ratio("`train`, 7,000 full texts", usual.seconds, "one TfidfVectorizer pass", floor)
    yield Ratio("… its peak memory", usual.gigabytes, "the engine's", usual.engine_gigabytes, "GB")
    large = _cost(data, 10 * USUAL)
    yield Ratio("`train`, 70,000 full texts", large.seconds, "7,000", usual.seconds)
    yield Ratio("… its peak memory", large.gigabytes, "the engine's", large.engine_gigabytes, "GB")


def _cost(data: Path, size: int) -> Cost:
    with filled(grown(real_full_texts(data), size)) as library:
        return measured(library, "train")
