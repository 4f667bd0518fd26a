"""A cluster as the learner holds it, and the limits on a tree's shape."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from indexer.taxonomy import Node

MAX_NODES, MAX_LEVELS, MAX_CHILDREN, MAX_PHRASES = 200, 4, 8, 40
MIN_TOP, MAX_TOP = 8, 16
ROOM_IN_TREE, ROOM_AT_TOP = MAX_NODES - 12, MAX_TOP - 2  # The rest is for the topics of weeks to come.
FULL_SIZE = 300  # From this many papers, a tree has at least MIN_TOP clusters at the top.


@dataclass(eq=False)
class Topic:
    names: list[list[str]] = field(default_factory=list)  # The label's concepts, each as its forms.
    extras: list[list[str]] = field(default_factory=list)  # Other concepts that count as evidence.
    profile: dict[str, float] = field(default_factory=dict)
    children: list[Topic] = field(default_factory=list)
    id: str = ""
    new: bool = False

    @property
    def label(self) -> str:
        return " · ".join(forms[0] for forms in self.names)

    @property
    def phrases(self) -> list[str]:
        return list(dict.fromkeys(form for forms in self.names + self.extras for form in forms))[:MAX_PHRASES]

    @property
    def label_phrases(self) -> list[str]:
        return list(dict.fromkeys(form for forms in self.names for form in forms))

    @property
    def further_phrases(self) -> list[str]:
        return self.phrases[len(self.label_phrases) :]

    def paths(self) -> Iterator[list[Topic]]:
        """The way down to each topic under this one, each before its children."""
        for child in self.children:
            yield [child]
            yield from ([child, *path] for path in child.paths())

    def walk(self) -> list[Topic]:
        return [path[-1] for path in self.paths()]

    def copy(self) -> Topic:
        return replace(self, children=[child.copy() for child in self.children])

    def to_node(self) -> Node:
        return Node(self.id, self.label, self.phrases, [child.to_node() for child in self.children], self.new)
