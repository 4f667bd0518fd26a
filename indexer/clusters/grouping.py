"""Papers to nested groups, before any has a name."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters.space import Points, unit

_MAX_SPECKS = 300
_NEIGHBOURS = 12
_LANDMARKS = 3000
_ROUNDS = 5
_FIELDS = 5
_BIG = 0.04  # The share of the papers that a field has at the least.


@dataclass(eq=False)
class Group:
    rows: NDArray[np.intp]
    halves: tuple["Group", ...] = ()

    def upwards(self) -> list["Group"]:
        """The groups within this one, each after its halves, and then itself."""
        groups = [self]
        for group in groups:
            groups += group.halves
        return groups[::-1]


def nested_groups(points: Points, speck_size: float) -> Group:
    """K-means alone cuts big topics and lumps small ones. So it only makes specks, and those are linked in pairs."""
    count = max(1, min(_MAX_SPECKS, round(len(points) / speck_size)))
    smooth = _smoothed(points)
    labels = np.unique(_k_means(smooth, smooth[:count]), return_inverse=True)[1]
    points = unit(points - points.mean(axis=0))
    sums, sizes = _sums(points, labels), np.bincount(labels)
    specks = [Group(rows) for rows in np.split(np.argsort(labels, kind="stable"), np.cumsum(sizes)[:-1])]
    likeness = sums @ sums.T / np.outer(sizes, sizes)
    # A link is never undone, so early ones leave specks on the wrong side. K-means settles the broad fields first.
    fields = _k_means(sums, np.array([points[each.rows].sum(axis=0) for each in _fields(specks, likeness)]))
    return _linked(specks, likeness + 2 * (fields[:, None] == fields))[-1]


def _fields(specks: list[Group], likeness: Points) -> list[Group]:
    """The groups at the last stage of linking that has enough big ones."""
    *links, whole = _linked(specks, likeness)
    stage, least = [whole], _BIG * len(whole.rows)
    for group in (whole, *links[::-1]):
        if group.halves and sum(len(each.rows) >= least for each in stage) < _FIELDS:
            stage.remove(group)
            stage += group.halves
    return sorted(stage, key=lambda each: -len(each.rows))[:_FIELDS]


def _linked(specks: list[Group], likeness: Points) -> list[Group]:
    """Average linkage: the specks, and then each group as it is formed."""
    groups, formed = specks.copy(), specks.copy()
    likeness = np.where(np.eye(len(specks), dtype=bool), -np.inf, likeness)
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


def _k_means(points: Points, centres: Points) -> NDArray[np.intp]:
    """On the sphere, which scikit-learn's is not."""
    for _ in range(_ROUNDS):
        labels: NDArray[np.intp] = (points @ unit(centres).T).argmax(axis=1)
        centres = _sums(points, labels)
    return labels


def _sums(points: Points, labels: NDArray[np.intp]) -> Points:
    sums: Points = sparse.csc_matrix((np.ones(len(labels), np.float32), labels, np.arange(len(labels) + 1))) @ points
    return sums
