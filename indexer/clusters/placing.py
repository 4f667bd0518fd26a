"""Putting papers in a tree. A paper joins a cluster only if it is near it and holds one of its phrases."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters.topic import Topic
from indexer.taxonomy import MAX_CLUSTERS_PER_PAPER
from indexer.text.covers import Ask, Covers

Homes = NDArray[np.uint8]  # For each paper, its clusters' places in the tree's walk, filled up with NOWHERE.
NOWHERE = 255

_CANDIDATES = 12
_NEAR = 0.5  # Of the nearness of a paper's nearest cluster.
_ALSO = 0.65  # Of the nearness of its first home, for a further one.
_ALSO_IN_BRANCH = 0.55
_PARENT = 0.95  # A parent takes a paper only if no leaf that is nearly as near will.
_BRANCH = 1.0
_UNNAMED = 0.55  # What is left of nearness, for each label on the way down that the paper does not hold.


def place(top: Topic, vectors: sparse.csr_matrix, ids: Sequence[str], columns: dict[str, int], covers: Covers) -> Homes:
    """`vectors` are the papers' term vectors, and `columns` gives each term's place in them."""
    topics = top.walk()
    if not topics or not ids:
        return np.full((len(ids), MAX_CLUSTERS_PER_PAPER), NOWHERE, dtype=np.uint8)
    used, profiles = _profiles(topics, columns)
    within = ancestry(top)
    nearness = _nearness(vectors[:, used] @ profiles, topics, within)
    candidates = np.argsort(-nearness, axis=1, kind="stable")[:, :_CANDIDATES]
    nearness = np.take_along_axis(nearness, candidates, axis=1)
    near = nearness > _NEAR * nearness[:, :1]
    worth = _confirm(topics, np.where(near, candidates, NOWHERE), within, ids, covers)
    return _choose(candidates, nearness * worth, within)


def ancestry(top: Topic) -> NDArray[np.bool_]:
    """Whether the topic of each row is, or is under, that of each column."""
    places = {topic: at for at, topic in enumerate(top.walk())}
    within = np.zeros((len(places), len(places)), dtype=bool)
    for at, path in enumerate(top.paths()):
        within[at, [places[each] for each in path]] = True
    return within


def nested(top: Topic, homes: Homes) -> sparse.csr_matrix:
    """Papers by topics: 1 where a paper is in the topic or under it."""
    rows, slots = np.nonzero(homes != NOWHERE)
    within = sparse.csr_matrix(ancestry(top), dtype=np.int32)
    direct = sparse.csr_matrix((np.ones_like(rows), (rows, homes[rows, slots])), shape=(len(homes), within.shape[0]))
    return (direct @ within).sign()


def _profiles(topics: list[Topic], columns: dict[str, int]) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    terms = np.array([columns.get(term, -1) for topic in topics for term in topic.profile], dtype=np.intp)
    weights = np.array([weight for topic in topics for weight in topic.profile.values()])
    owners = np.repeat(np.arange(len(topics)), [len(topic.profile) for topic in topics])
    used, rows = np.unique(terms[terms >= 0], return_inverse=True)
    profiles = np.zeros((len(used), len(topics)), dtype=np.float32)
    profiles[rows, owners[terms >= 0]] = weights[terms >= 0]
    return used, profiles


def _nearness(scores: NDArray[np.float32], topics: list[Topic], within: NDArray[np.bool_]) -> NDArray[np.float32]:
    """A cluster's own score and its branch's, so that a stray word does not draw a paper out of its field."""
    nearness: NDArray[np.float32] = scores + _BRANCH * scores[:, within.argmax(axis=1)]
    for at in reversed(range(len(topics))):
        if topics[at].children:
            nearness[:, at] = _PARENT * nearness[:, within[:, at]].max(axis=1)
    return nearness


def _confirm(
    topics: list[Topic], candidates: NDArray[np.intp], within: NDArray[np.bool_], ids: Sequence[str], covers: Covers
) -> NDArray[np.float32]:
    """For each candidate, 0 if the paper has no evidence for it; else less for each label on its path that it lacks."""
    asked = np.zeros((len(ids), NOWHERE + 1), dtype=bool)
    np.put_along_axis(asked, candidates, True, axis=1)
    asked = asked[:, : len(topics)]
    lineage = sparse.csr_matrix(within, dtype=np.float32)
    named = _holding([topic.label_phrases for topic in topics], asked @ lineage > 0, ids, covers)
    held = named | _holding([topic.further_phrases for topic in topics], asked & ~named, ids, covers)
    worth = (held & asked) * _UNNAMED ** (~named @ lineage.T)
    return np.take_along_axis(np.pad(worth, ((0, 0), (0, 1))), candidates.clip(max=len(topics)), axis=1)


def _holding(
    phrases: list[list[str]], asked: NDArray[np.bool_], ids: Sequence[str], covers: Covers
) -> NDArray[np.bool_]:
    """Papers by topics, where that is asked: whether the paper holds one of the topic's phrases."""
    rows = {at: np.flatnonzero(asked[:, at]) for at, each in enumerate(phrases) if each and asked[:, at].any()}
    asks = [Ask(phrases[at], [ids[row] for row in each.tolist()]) for at, each in rows.items()]
    held = np.zeros_like(asked)
    for (at, each), ask, cover in zip(rows.items(), asks, covers.holding(asks) if asks else (), strict=True):
        held[each, at] = [paper in cover for paper in ask.among or ()]
    return held


def _choose(candidates: NDArray[np.intp], nearness: NDArray[np.float32], within: NDArray[np.bool_]) -> Homes:
    order = np.argsort(-nearness, axis=1, kind="stable")
    candidates, nearness = np.take_along_axis(candidates, order, axis=1), np.take_along_axis(nearness, order, axis=1)
    branches = within.argmax(axis=1)[candidates]
    chosen = nearness > np.where(branches == branches[:, :1], _ALSO_IN_BRANCH, _ALSO) * nearness[:, :1]
    below = within[candidates[:, :, None], candidates[:, None, :]] & chosen[:, :, None]
    chosen &= below.sum(axis=1) == 1
    homes = np.full((len(candidates), MAX_CLUSTERS_PER_PAPER), NOWHERE, dtype=np.uint8)
    slots = np.cumsum(chosen, axis=1) - 1
    rows, ranks = np.nonzero(chosen & (slots < MAX_CLUSTERS_PER_PAPER))
    homes[rows, slots[rows, ranks]] = candidates[rows, ranks]
    return homes
