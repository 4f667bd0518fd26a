"""What a benchmark reports."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Ratio(NamedTuple):
    what: str
    ours: float
    against: str
    theirs: float
    unit: str = "s"

    def __str__(self) -> str:
        ours, theirs = (f"{float(f'{each:.3g}'):,g} {self.unit}".strip() for each in (self.ours, self.theirs))
        return f"| {self.what} | {ours} | {self.against} | {theirs} | {self.ours / self.theirs:.3g} |"


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The median wall time."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return sorted(times)[repeats // 2]
