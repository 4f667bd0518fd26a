"""The trees of clusters, with their sizes."""

from indexer.live.view import View
from indexer.search.counts import cluster_sizes
from indexer.store.connection import Json
from indexer.taxonomy import Node, others_id


def tree(view: View) -> list[Json]:
    """Each root with all that is under it. Empty clusters are left out; a root's `others` counts its "Other papers"."""
    sizes = cluster_sizes(view.index) if view.roots else {}

    def shown(node: Node) -> Json:
        children = sorted((each for each in node.children if each.id in sizes), key=lambda each: -sizes[each.id])
        fields = {"id": node.id, "label": node.label, "phrases": node.phrases, "size": sizes.get(node.id, 0)}
        return fields | {"new": node.new, "children": [shown(child) for child in children]}

    return [shown(root) | {"others": sizes.get(others_id(root.id), 0)} for root in view.roots]
