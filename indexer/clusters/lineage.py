"""What passes from one run's clusters to the next's, by the overlap of their papers."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from indexer.clusters.placing import nested
from indexer.clusters.topic import Topic
from indexer.clusters.tree import Tree
from indexer.text.words import terms

_SAME_CLUSTER = 0.5
_SAME_WITH_ITS_NAME = 0.25
_SAME_CONTENT = 0.7
_NAMESAKE = 0.25


def inherit(tree: Tree, old: Tree, banned: Collection[str]) -> None:
    """Gives a regrown tree's clusters their old ids and, where their papers are much the same, their old labels."""
    topics, elders = tree.top.walk(), old.top.walk()
    overlaps = _overlaps(old, tree)
    banned = {" ".join(terms(phrase)) for phrase in banned}
    left = set(elders)

    def claim(at: list[int]) -> float:
        """A parent and its child may have much the same papers. Then the name tells which is which."""
        return float(overlaps[*at] + _NAMESAKE * (elders[at[0]].names[0][0] in topics[at[1]].label_phrases))

    for row, column in sorted(np.argwhere(overlaps >= _SAME_WITH_ITS_NAME).tolist(), key=claim, reverse=True):
        elder, topic, overlap = elders[row], topics[column], overlaps[row, column]
        if elder in left and not topic.id and (overlap >= _SAME_CLUSTER or elder.names[0][0] in topic.phrases):
            left.remove(elder)
            topic.id = elder.id
            allowed = not any(" ".join(terms(form)) in banned for forms in elder.names for form in forms)
            if overlap >= _SAME_CONTENT and allowed and all(elder.label.lower() != t.label.lower() for t in topics):
                _take_label(topic, elder)
    unseen = ~np.isin(tree.records["paper"], old.records["paper"])
    members = nested(tree.top, tree.records["homes"])
    for topic, share in zip(topics, unseen @ members / members.getnnz(axis=0), strict=True):
        topic.new = not topic.id and bool(share > max(0.5, 1.5 * unseen.mean()))


def successors(old_trees: Mapping[str, Tree], trees: Mapping[str, Tree], earlier: Mapping[str, str]) -> dict[str, str]:
    """Each id that was ever retired, to a live one."""
    live = {topic.id for tree in trees.values() for topic in tree.top.walk()} | set(trees)
    found: dict[str, str] = {}
    for root, old in old_trees.items():
        found |= _heirs(root, old, trees, live)
    carried = {id: found.get(heir, heir) for id, heir in earlier.items()}
    return {id: heir for id, heir in (carried | found).items() if heir in live}


def _heirs(root: str, old: Tree, trees: Mapping[str, Tree], live: set[str]) -> Iterator[tuple[str, str]]:
    """The cluster with most of the same papers, in any tree if its own has gone; or else its nearest ancestor."""
    retired = [(at, path) for at, path in enumerate(old.top.paths()) if path[-1].id not in live]
    if not retired or not trees:
        return
    others = [trees[root]] if root in trees else list(trees.values())
    topics = [topic for tree in others for topic in tree.top.walk()]
    overlaps = np.hstack([_overlaps(old, tree) for tree in others])
    for at, path in retired:
        ancestors = [id for id in (root, *(each.id for each in path)) if id in live] or [next(iter(trees))]
        yield path[-1].id, topics[overlaps[at].argmax()].id if overlaps[at].any() else ancestors[-1]


def _overlaps(old: Tree, new: Tree) -> NDArray[np.float64]:
    """Dice's measure for each old cluster and each new one, over the papers that both trees have."""
    _, old_rows, new_rows = np.intersect1d(old.records["paper"], new.records["paper"], return_indices=True)
    before, after = nested(old.top, old.records["homes"][old_rows]), nested(new.top, new.records["homes"][new_rows])
    sizes = np.add.outer(
        np.bincount(before.indices, minlength=before.shape[1]), np.bincount(after.indices, minlength=after.shape[1])
    )
    overlaps: NDArray[np.float64] = 2 * (before.T @ after).toarray() / np.maximum(sizes, 1)
    return overlaps


def _take_label(topic: Topic, elder: Topic) -> None:
    """Unless there is no room for its phrases: those that the papers were placed by must all stay."""
    extras = [forms for forms in topic.names + topic.extras if forms not in elder.names]
    if set(topic.phrases) <= set(Topic(elder.names, extras).phrases):
        topic.names, topic.extras = elder.names, extras
