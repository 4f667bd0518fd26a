"""Points to nested groups, before any has a name."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters.space import Points, unit
from indexer.clusters.topic import MAX_CHILDREN, MIN_TOP

_LEAVES = 140
_MAX_SHARE = 0.45  # Of a grove's papers, in one group at the top.
_LEVELS = 3  # The last is left for new topics and for vocabularies' links.


@dataclass(eq=False)
class Group:
    rows: NDArray[np.intp]
    children: list["Group"] = field(default_factory=list)
    names: list[int] = field(default_factory=list)
    extras: list[int] = field(default_factory=list)

    def walk(self) -> list["Group"]:
        return [each for child in self.children for each in (child, *child.walk())]


def nested_groups(points: Points) -> Group:
    leaf_size = max(len(points) / _LEAVES, 4 + math.sqrt(len(points)) / 4)

    def divide(rows: NDArray[np.intp], level: int) -> Group:
        leaves = len(rows) / leaf_size
        if level == 0:
            count = max(2, min(MIN_TOP, round(leaves)))
        elif level == _LEVELS or leaves < 1.8:
            return Group(rows)
        else:
            flat = leaves < MAX_CHILDREN or level == _LEVELS - 1
            count = min(MAX_CHILDREN - 1, round(leaves if flat else 1.3 * math.sqrt(leaves)))
        labels = _split(points[rows], count, _MAX_SHARE if level == 0 else 0.7)
        parts = sorted((rows[labels == label] for label in np.unique(labels)), key=len, reverse=True)
        return Group(rows, [divide(part, level + 1) for part in parts] if len(parts) > 1 or not level else [])

    return divide(np.arange(len(points)), 0)


def _split(points: Points, count: int, max_share: float) -> NDArray[np.intp]:
    """K-means alone cuts big topics and lumps small ones. So it makes many specks, and those are linked."""
    specks = min(len(points), max(count, min(100, len(points) // 5)))
    labels = _k_means(points, points[np.linspace(0, len(points) - 1, specks).astype(int)], rounds=6)
    sums, sizes = _sums(points, labels), np.bincount(labels)
    centres = _link(sums[sizes > 0], sizes[sizes > 0], count, max_share)
    return _k_means(points, unit(centres), rounds=4)


def _link(sums: Points, sizes: NDArray[np.intp], count: int, max_share: float) -> Points:
    """Average linkage, to the last stage that has `count` groups of some size, or else the most."""
    least, most = sizes.sum() / count / 5, sizes.sum() * max_share
    products, live = sums @ sums.T, np.ones(len(sizes), dtype=bool)
    best = sums[:0]
    while True:
        sizeable = live & (sizes >= least)
        if sizeable.sum() >= min(count, len(best)):
            best = sums[sizeable]
        allowed = np.outer(live, live) & (sizes[:, None] + sizes <= most)
        np.fill_diagonal(allowed, False)
        if live.sum() <= count or not allowed.any():
            return best
        kept, gone = divmod(int(np.where(allowed, products / np.outer(sizes, sizes), -2).argmax()), len(sizes))
        for totals in (sums, sizes, products, products.T):
            totals[kept] += totals[gone]
        live[gone] = False


def _k_means(points: Points, centres: Points, rounds: int) -> NDArray[np.intp]:
    """On the sphere, which scikit-learn's is not."""
    for _ in range(rounds):
        labels: NDArray[np.intp] = (points @ centres.T).argmax(axis=1)
        centres = unit(_sums(points, labels))
    return labels


def _sums(points: Points, labels: NDArray[np.intp]) -> Points:
    sums: Points = sparse.csc_matrix((np.ones(len(labels), np.float32), labels, np.arange(len(labels) + 1))) @ points
    return sums
