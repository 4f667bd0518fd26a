"""The geometry of the charts, in percent. They are SVG, as the Content-Security-Policy allows no inline style."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from indexer.search.browsing import Overview
from indexer.search.shapes import Branch, Choice

_MOST_BARS = 40
_FEWEST_SLOTS = 8  # So that a lone year is a bar and not a wall.
_HEADING = 26  # Pixels, as are the other sizes of the map.
_GAP = 2
_LEGIBLE_AREA = 4200


class Bar(NamedTuple):
    years: str  # What `year=` takes.
    count: int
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
            count=total,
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


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, max(self.width - 2 * by, 0), max(self.height - 2 * by, 0))


class Tile(NamedTuple):
    kind: str  # "top", with nothing drawn in it; "heading", with tiles under it; "part"; or "rest".
    id: str
    label: str
    size: int
    colour: int
    box: Box


def map_tiles(overview: Overview, width: int, height: int) -> list[Tile]:
    """The top of the trees as nested boxes, by size. Those too small to read at this many pixels become one."""
    trees = [each for scheme in overview.schemes for each in scheme.categories if each.clusters]
    tops = [Branch(each.tag, each.name, each.size, children=each.clusters) for each in trees] or overview.clusters
    tops = sorted(tops, key=lambda top: -top.size)
    # No category may be too small to click.
    least = sum(top.size for top in tops) * min(2 * _LEGIBLE_AREA / (width * height), 1 / max(len(tops), 1))
    boxes = _squarified([max(top.size, least) for top in tops], Box(0, 0, width, height))
    return [
        tile._replace(
            box=Box(*(round(100 * n / whole, 2) for n, whole in zip(tile.box, (width, height) * 2, strict=True)))
        )
        for colour, (top, box) in enumerate(zip(tops, boxes, strict=True))
        for tile in _tiles_of(top, colour, box.inset(_GAP))
    ]


def _tiles_of(top: Branch, colour: int, box: Box) -> Iterator[Tile]:
    inner = Box(box.x, box.y + _HEADING, box.width, box.height - _HEADING)
    # Clusters overlap, so they share out the box by the sum of their sizes.
    scale = inner.width * inner.height / (sum(part.size for part in top.children) or 1)
    parts = [part for part in top.children if part.size * scale >= _LEGIBLE_AREA]
    if not parts or box.width < 130:
        yield Tile("top", top.id, top.label, top.size, colour, box)
        return
    yield Tile("heading", top.id, top.label, top.size, colour, box._replace(height=_HEADING))
    areas, rest = [part.size * scale for part in parts], top.children[len(parts) :]
    boxes = list(
        _squarified(
            areas + [min(max(sum(part.size for part in rest) * scale, _LEGIBLE_AREA), areas[-1])] * bool(rest), inner
        )
    )
    for part, place in zip(parts, boxes, strict=False):
        yield Tile("part", part.id, part.label, part.size, colour, place)
    if rest:
        yield Tile("rest", top.id, f"{len(rest)} more", top.size, colour, boxes[-1])


def _squarified(weights: Sequence[float], box: Box) -> Iterator[Box]:
    """Bruls, Huizing and van Wijk's layout: a strip along the shorter side takes boxes while they get squarer."""
    areas = [weight * box.width * box.height / sum(weights) for weight in weights]
    x, y, width, height = box
    while areas:
        side, count = min(width, height), 1
        while count < len(areas) and _worst(areas[: count + 1], side) <= _worst(areas[:count], side):
            count += 1
        strip, areas = areas[:count], areas[count:]
        depth, along, upright = sum(strip) / side, 0.0, width >= height
        for length in (area / depth for area in strip):
            yield Box(x, y + along, depth, length) if upright else Box(x + along, y, length, depth)
            along += length
        x, y, width, height = (
            (x + depth, y, width - depth, height) if upright else (x, y + depth, width, height - depth)
        )


def _worst(strip: Sequence[float], side: float) -> float:
    depth = sum(strip) / side
    return max(max(strip) / depth**2, depth**2 / min(strip))
