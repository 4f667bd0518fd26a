"""Finding one's way in the trees."""

from collections.abc import Iterable, Mapping

from indexer.live.view import View
from indexer.search.shapes import Branch, Link
from indexer.taxonomy import Node, others_id

OTHER_PAPERS = "Other papers"


def node_at(view: View, id: str) -> Node | None:
    """A root, a cluster, a retired cluster's successor, or a stand-in for a tree's "Other papers"."""
    if node := view.taxonomy.find(id):
        return node
    return Node(id, OTHER_PAPERS) if any(others_id(root.id) == id for root in view.taxonomy.roots) else None


def path_to(view: View, node: Node) -> list[Link]:
    if node.id in view.taxonomy.nodes:
        path = view.taxonomy.path(node.id)
    else:
        path = [*(root for root in view.taxonomy.roots if others_id(root.id) == node.id), node]
    return [Link(each.id, each.label) for each in path]


def branches(nodes: Iterable[Node], sizes: Mapping[str, int]) -> list[Branch]:
    """Those that are not empty, largest first."""
    found = [
        Branch(node.id, node.label, sizes[node.id], node.new, not node.children) for node in nodes if node.id in sizes
    ]
    return sorted(found, key=lambda branch: -branch.size)


def ids_below(node: Node) -> list[str]:
    return [others_id(node.id), *(child.id for child in node.children)]


def others_of(node: Node, sizes: Mapping[str, int]) -> Branch | None:
    id = others_id(node.id)
    return Branch(id, OTHER_PAPERS, sizes[id]) if id in sizes and node.children else None


def phrases_under(node: Node) -> list[str]:
    return list(dict.fromkeys(phrase for each in (node, *node.walk()) for phrase in each.phrases))
