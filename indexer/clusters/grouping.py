"""Papers to nested groups, before any has a name."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters.space import Points, unit
from indexer.clusters.topic import MIN_TOP

_MAX_SPECKS = 300
_NEIGHBOURS = 12
_LANDMARKS = 3000
_ROUNDS = 5
_PAPERS_A_FIELD = 20
_FIELD_ROUNDS = 15
_BIG = 0.025  # The share of the papers that a field has at the least.


@dataclass(eq=False)
class Group:
    rows: NDArray[np.intp]
    halves: tuple[Group, ...] = ()

    def upwards(self) -> list[Group]:
        """The groups within this one, each after its halves, and then itself."""
        groups = [self]
        for group in groups:
            groups += group.halves
        return groups[::-1]


def nested_groups(points: Points, speck_size: float) -> list[Group]:
    """The broadest fields, each with the groups within it."""
    smooth, size = _smoothed(points), max(speck_size, len(points) / _MAX_SPECKS)
    centred = unit(points - points.mean(axis=0))
    first = _cut(
        _linked(np.arange(len(points)), smooth, centred, 2 * size), min(MIN_TOP, 2 + len(points) // _PAPERS_A_FIELD)
    )
    # A link is never undone, so early ones leave papers on the wrong side. K-means settles the fields.
    fields = _k_means(points, np.array([points[each.rows].sum(axis=0) for each in first]), _FIELD_ROUNDS)
    return [_linked(np.flatnonzero(fields == each), smooth, centred, size)[-1] for each in np.unique(fields)]


def _cut(groups: list[Group], count: int) -> list[Group]:
    """The groups at the last stage of linking that has enough big ones."""
    stage, least = groups[-1:], _BIG * len(groups[-1].rows)
    for group in reversed(groups):
        if group.halves and sum(len(each.rows) >= least for each in stage) < count:
            stage.remove(group)
            stage += group.halves
    return sorted(stage, key=lambda each: -len(each.rows))[:count]


def _linked(rows: NDArray[np.intp], smooth: Points, points: Points, speck_size: float) -> list[Group]:
    """K-means alone cuts big topics and lumps small ones. So it only makes specks, which average linkage joins.

    Gives the specks, and then each group as it is formed.
    """
    labels = _k_means(smooth[rows], smooth[rows[: max(1, round(len(rows) / speck_size))]], _ROUNDS)
    labels = np.unique(labels, return_inverse=True)[1]
    sums, sizes = _sums(points[rows], labels), np.bincount(labels)
    specks = [Group(each) for each in np.split(rows[np.argsort(labels, kind="stable")], np.cumsum(sizes)[:-1])]
    groups, formed = specks.copy(), specks.copy()
    likeness = sums @ sums.T / np.outer(sizes, sizes)
    np.fill_diagonal(likeness, -np.inf)
    for _ in specks[1:]:
        kept, gone = divmod(int(likeness.argmax()), len(groups))
        share = len(groups[kept].rows) / (len(groups[kept].rows) + len(groups[gone].rows))
        likeness[kept] = likeness[:, kept] = share * likeness[kept] + (1 - share) * likeness[gone]
        likeness[gone] = likeness[:, gone] = -np.inf
        groups[kept] = Group(np.concatenate([groups[kept].rows, groups[gone].rows]), (groups[kept], groups[gone]))
        formed.append(groups[kept])
    return formed


def _smoothed(points: Points) -> Points:
    """Each paper is drawn towards its neighbours, which makes up for short texts."""
    landmarks, count = points[:_LANDMARKS], min(_NEIGHBOURS, 1 + len(points) // 150)
    blocks = (points[start : start + 1000] @ landmarks.T for start in range(0, len(points), 1000))
    nearest = np.concatenate([np.argpartition(block, -count, axis=1)[:, -count:].ravel() for block in blocks])
    weights = np.full(len(nearest), 1 / count, dtype=np.float32)
    around = sparse.csr_matrix((weights, nearest, np.arange(len(points) + 1) * count), shape=(len(points),) * 2)
    for _ in range(2):
        points = unit(0.3 * points + around @ points)
    return points


def _k_means(points: Points, centres: Points, rounds: int) -> NDArray[np.intp]:
    """On the sphere, which scikit-learn's is not."""
    for _ in range(rounds):
        labels: NDArray[np.intp] = (points @ unit(centres).T).argmax(axis=1)
        centres = _sums(points, labels)
    return labels


def _sums(points: Points, labels: NDArray[np.intp]) -> Points:
    sums: Points = sparse.csc_matrix((np.ones(len(labels), np.float32), labels, np.arange(len(labels) + 1))) @ points
    return sums
