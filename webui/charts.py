"""Papers by year, as bars in percent. Charts are SVG, as the Content-Security-Policy allows no inline style."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from indexer.search.shapes import Choice

_MOST_BARS = 40
_FEWEST_SLOTS = 8  # So that a lone year is a bar and not a wall.


class Bar(NamedTuple):
    years: str  # What `year=` takes.
    papers: int
    chosen: bool
    x: float
    width: float
    height: float


def year_bars(counts: Mapping[int, int], chosen: Collection[int] = ()) -> list[Bar]:
    """A bar for each year, or for each 2, 5, 10 and so on where there are many."""
    if not counts:
        return []
    first, last = min(counts), max(counts)
    step = next(step for step in (1, 2, 5, 10, 25, 100, 10_000) if (last - first) // step < _MOST_BARS)
    spans = [
        range(max(start, first), min(start + step, last + 1)) for start in range(first // step * step, last + 1, step)
    ]
    totals = [sum(counts.get(year, 0) for year in span) for span in spans]
    width, most = 100 / max(len(spans), _FEWEST_SLOTS), max(totals) or 1
    return [
        Bar(
            years=f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]),
            papers=total,
            chosen=any(year in chosen for year in span),
            x=round(place * width, 2),
            width=round(width, 2),
            height=round(max(100 * total / most, 3), 1) if total else 0,
        )
        for place, (span, total) in enumerate(zip(spans, totals, strict=True))
    ]


def facet_bars(choices: Sequence[Choice]) -> list[Bar]:
    counts = {int(choice.value): choice.count for choice in choices}
    return year_bars(counts, {int(choice.value) for choice in choices if choice.chosen})
