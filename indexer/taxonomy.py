"""The trees of clusters as people see them: what was learned, with the curators' edits laid over it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

WHOLE_LIBRARY = "all"  # The id of the one root, when no scheme is clustered.
MAX_CLUSTERS_PER_PAPER = 4


@dataclass(slots=True)
class Node:
    id: str
    label: str
    phrases: list[str] = field(default_factory=list)
    children: list[Node] = field(default_factory=list)
    new: bool = False

    def walk(self) -> Iterator[Node]:
        """The nodes under this one, each before its children."""
        for child in self.children:
            yield child
            yield from child.walk()

    def to_json(self) -> dict[str, Any]:
        children = [child.to_json() for child in self.children]
        return {"id": self.id, "label": self.label, "phrases": self.phrases, "new": self.new, "children": children}

    @classmethod
    def from_json(cls, node: dict[str, Any]) -> Self:
        children: list[Node] = [cls.from_json(child) for child in node["children"]]
        return cls(node["id"], node["label"], list(node["phrases"]), children, node["new"])


class Edit(NamedTuple):
    """A curator's change. `target` is the cluster merged into, the paper taken out, or an added cluster's parent."""

    action: Literal["rename", "hide", "merge", "take_out", "ban", "add"]
    cluster: str = ""
    target: str = ""
    label: str = ""
    phrases: Sequence[str] = ()
    author: str = ""
    time: str = ""
    id: str = ""


def others_id(root: str) -> str:
    """Stands for a tree's "Other papers" wherever a cluster's id can."""
    return f"other:{root}"


class Taxonomy:
    def __init__(self, learned: dict[str, Any], edits: Iterable[Edit] = ()) -> None:
        self.roots = [Node.from_json(root) for root in learned.get("roots", [])]
        self.nodes = {node.id: node for root in self.roots for node in (root, *root.walk())}
        self.added: dict[str, list[str]] = {}  # Curators' clusters, which take any paper with one of these phrases.
        self._parents = {child.id: node for node in self.nodes.values() for child in node.children}
        self._learned_roots = {id: self.path(id)[0].id for id in self.nodes}
        self._successors: dict[str, str] = dict(learned.get("successors", {}))
        self._merged: dict[str, str] = {}
        self._taken_out: dict[str, list[str]] = {}
        for edit in edits:
            self._apply(edit)

    def find(self, id: str) -> Node | None:
        """The node, or its nearest successor if it was retired or merged."""
        seen = set()
        while id not in self.nodes and id not in seen:
            seen.add(id)
            id = self._merged.get(id) or self._successors.get(id, id)
        return self.nodes.get(id)

    def path(self, id: str) -> list[Node]:
        """From the root down to the node."""
        parent = self._parents.get(id)
        return [*self.path(parent.id), self.nodes[id]] if parent else [self.nodes[id]]

    def root_of(self, id: str) -> str | None:
        """Also for a node that is hidden or merged."""
        return self._learned_roots.get(id)

    def shown(self, paper_ids: Iterable[str], placed: Iterable[str]) -> list[str]:
        """The clusters that a paper is directly in, given those that it was placed in."""
        refused = {node.id for id in paper_ids for out in self._taken_out.get(id, ()) if (node := self.find(out))}
        by_root: dict[str, list[str]] = {}
        for node in filter(None, map(self.find, placed)):
            path = [each.id for each in self.path(node.id)]
            if refused.isdisjoint(path) and node.id not in by_root.setdefault(path[0], []):
                by_root[path[0]].append(node.id)
        return [id for ids in by_root.values() for id in ids[:MAX_CLUSTERS_PER_PAPER]]

    def _apply(self, edit: Edit) -> None:
        # Only an exact id is renamed, hidden or merged: a retired cluster's successor is another topic.
        node, target = self.nodes.get(edit.cluster), self.find(edit.target)
        if edit.action == "take_out":
            self._taken_out.setdefault(edit.target, []).append(edit.cluster)
        elif edit.action == "ban":
            self._ban({phrase.casefold() for phrase in edit.phrases})
        elif edit.action == "add" and (parent := target or next(iter(self.roots), None)):
            node = self.nodes[edit.cluster] = Node(edit.cluster, edit.label, list(edit.phrases))
            self._attach(node, parent)
            self._learned_roots[node.id] = self.path(node.id)[0].id
            self.added[node.id] = list(edit.phrases)
        elif node is None or node.id not in self._parents:
            return
        elif edit.action == "rename":
            node.label = edit.label
        elif edit.action == "hide":
            for each in (*node.walk(), node):
                del self.nodes[each.id]
            self._parents[node.id].children.remove(node)
        elif edit.action == "merge" and target and node not in self.path(target.id):
            self._parents[node.id].children.remove(node)
            del self.nodes[node.id]
            self._merged[node.id] = target.id
            target.phrases = list(dict.fromkeys(target.phrases + node.phrases))
            for child in node.children:
                self._attach(child, target)

    def _attach(self, node: Node, parent: Node) -> None:
        parent.children.append(node)
        self._parents[node.id] = parent

    def _ban(self, phrases: set[str]) -> None:
        """Labels lose the phrase at once. The next run stops using it to place papers."""
        for node in list(self.nodes.values()):
            if parent := self._parents.get(node.id):
                kept = [part for part in node.label.split(" · ") if part.casefold() not in phrases]
                spare = [phrase for phrase in node.phrases if phrase.casefold() not in phrases]
                node.label = " · ".join(kept or spare[:1])
                if not node.label:  # Nothing is left to name it by, so those under it take its place.
                    parent.children.remove(node)
                    del self.nodes[node.id]
                    for child in node.children:
                        self._attach(child, parent)
