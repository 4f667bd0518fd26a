"""Why a new generation should not go live, if it should not."""

from collections import Counter
from collections.abc import Iterator

from indexer.categories.evaluation import clearly_worse
from indexer.clusters.forest import Forest
from indexer.live.view import View
from indexer.taxonomy import MAX_CLUSTERS_PER_PAPER, Node
from indexer.training.accuracy import stored_prediction
from indexer.training.learning import Lesson

MAX_NODES, MAX_LEVELS, MAX_TOP_LEVEL, MAX_CHILDREN = 200, 4, 16, 8


def objections(lesson: Lesson, live: View) -> Iterator[str]:
    for root in lesson.forest.roots_:
        for fault in _faults(root, lesson.forest):
            yield f"The tree of {root.label} has {fault}."
    for scheme in live.models.schemes:
        if answers := lesson.answers.get(scheme.name):
            new = lesson.predictions[scheme.name], lesson.corpus.ids
            if reason := clearly_worse(new, stored_prediction(live, scheme, judged_only=True), answers):
                yield f"The new model for {scheme.title} is clearly worse. {reason}"


def _faults(root: Node, forest: Forest) -> Iterator[str]:
    nodes = list(root.walk())
    ids = {node.id for node in nodes}
    memberships = [ids.intersection(placed) for placed in forest.members_.values()]
    sizes = Counter(id for placed in memberships for id in placed)
    rules = {
        f"over {MAX_NODES} clusters": len(nodes) > MAX_NODES,
        f"over {MAX_LEVELS} levels": _levels(root) > MAX_LEVELS,
        "too many clusters side by side": len(root.children) > MAX_TOP_LEVEL
        or any(len(node.children) > MAX_CHILDREN for node in nodes),
        "a cluster in two places": len(ids) < len(nodes),
        "two clusters with one label": len({node.label.casefold() for node in nodes}) < len(nodes),
        "an empty cluster": any(not node.children and not sizes[node.id] for node in nodes),
        "a paper in too many clusters": any(len(placed) > MAX_CLUSTERS_PER_PAPER for placed in memberships),
    }
    return (fault for fault, broken in rules.items() if broken)


def _levels(node: Node) -> int:
    return max((1 + _levels(child) for child in node.children), default=0)
