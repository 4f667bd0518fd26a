from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.search.shapes import Branch
from webui.charts import year_bars
from webui.treemap import map_tiles

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)
sizes = st.lists(st.integers(1, 100_000), min_size=1, max_size=16)


@quick
@given(st.dictionaries(st.integers(1, 9999), st.integers(0, 10**6), min_size=1))
def test_bars_count_each_paper_once_and_fit(counts):
    bars = year_bars(counts)
    assert sum(bar.papers for bar in bars) == sum(counts.values()) and len(bars) <= 41
    assert all(bar.height <= 100 and bar.x + bar.width <= 100.1 for bar in bars)


@quick
@given(st.lists(sizes, min_size=1, max_size=20))
def test_the_map_shows_each_category_and_no_tiles_overlap(trees):
    tops = [
        Branch(str(number), "top", max(parts), children=[Branch("", "part", n) for n in sorted(parts, reverse=True)])
        for number, parts in enumerate(trees)
    ]
    tiles = map_tiles(tops, 1200, 580)
    assert {tile.branch.id for tile in tiles if tile.kind in ("top", "heading")} == {top.id for top in tops}
    for a, b in combinations((tile.box for tile in tiles), 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 0.05
    assert all(box.x + box.width < 100.05 and box.y + box.height < 100.05 for *_, box in tiles)
