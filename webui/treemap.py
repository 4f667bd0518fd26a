"""The home page's map: the top two levels of the trees as nested boxes, by size."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from indexer.search.shapes import Branch

# In pixels.
_HEADING = 26
_GAP = 2
_LEGIBLE_AREA = 2700
_NARROWEST_WITH_PARTS = 120
_ROOM_FOR_A_LETTER = 170

_WIDE = 1.7  # Boxes aim to be so many times as wide as high, since they hold text.
_WIDE_PARTS = 3.2


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def inset(self, by: float) -> Box:
        return Box(self.x + by, self.y + by, max(self.width - 2 * by, 0), max(self.height - 2 * by, 0))

    def in_percent(self, width: float, height: float) -> Box:
        return Box(*(round(100 * each / whole, 2) for each, whole in zip(self, (width, height) * 2, strict=True)))


class Tile(NamedTuple):
    kind: str  # "top", with nothing drawn in it; "heading", with tiles under it; "part"; or "rest".
    branch: Branch
    text: str
    colour: int
    box: Box


def map_tiles(tops: Sequence[Branch], width: int, height: int, nested: bool = True) -> list[Tile]:
    """In percent of a map of about this many pixels. Parts that would be too small to read become one."""
    tops = sorted(tops, key=lambda top: -top.size)
    least = sum(top.size for top in tops) * min(3 * _LEGIBLE_AREA / (width * height), 1 / max(len(tops), 1))
    boxes = _laid_out([max(top.size, least) for top in tops], Box(0, 0, width, height), _WIDE)
    return [
        tile._replace(box=tile.box.in_percent(width, height))
        for colour, (top, box) in enumerate(zip(tops, boxes, strict=True))
        for tile in _tiles_of(top if nested else replace(top, children=[]), colour, box.inset(_GAP))
    ]


def _tiles_of(top: Branch, colour: int, box: Box) -> Iterator[Tile]:
    inner = Box(box.x, box.y + _HEADING, box.width, box.height - _HEADING)
    # Clusters overlap, so they share out the box by the sum of their sizes.
    scale = inner.width * inner.height / (sum(part.size for part in top.children) or 1)
    parts = [part for part in top.children if part.size * scale >= _LEGIBLE_AREA]
    if not parts or box.width < _NARROWEST_WITH_PARTS:
        yield Tile("top", top, top.label, colour, box)
        return
    yield Tile("heading", top, top.label, colour, box._replace(height=_HEADING))
    sizes, left_out = [part.size for part in parts], len(top.children) - len(parts)
    places = list(_laid_out(sizes + sizes[-1:] * bool(left_out), inner, _WIDE_PARTS))
    for part, place in zip(parts, places, strict=False):
        fits = (len(part.label) + 8) * _ROOM_FOR_A_LETTER < place.width * place.height
        yield Tile("part", part, part.label if fits else part.label.partition(" · ")[0], colour, place)
    if left_out:
        yield Tile("rest", top, f"{left_out} more", colour, places[-1])


def _laid_out(weights: Sequence[float], box: Box, wide: float) -> Iterator[Box]:
    """Bruls, Huizing and van Wijk's layout: a strip along the shorter side takes boxes while they get squarer."""
    x, y, width, height = box.x / wide, box.y, box.width / wide, box.height
    areas = [weight * width * height / sum(weights) for weight in weights]
    while areas:
        side, count = min(width, height), 1
        while count < len(areas) and _worst(areas[: count + 1], side) <= _worst(areas[:count], side):
            count += 1
        strip, areas = areas[:count], areas[count:]
        depth, along, upright = sum(strip) / side, 0.0, width >= height
        for length in (area / depth for area in strip):
            place = Box(x, y + along, depth, length) if upright else Box(x + along, y, length, depth)
            yield place._replace(x=place.x * wide, width=place.width * wide)
            along += length
        if upright:
            x, width = x + depth, width - depth
        else:
            y, height = y + depth, height - depth


def _worst(strip: Sequence[float], side: float) -> float:
    depth = sum(strip) / side
    return max(max(strip) / depth**2, depth**2 / min(strip))
