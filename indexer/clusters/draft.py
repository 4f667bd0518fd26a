"""A cluster while its tree is being grown: some papers and a name."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(eq=False)
class Draft:
    rows: NDArray[np.intp]
    names: list[int] = field(default_factory=list)
    extras: list[int] = field(default_factory=list)
    broad: bool = False  # A group of like papers that was then named. Otherwise, the papers that hold its name.
    children: list[Draft] = field(default_factory=list)
    parent: Draft | None = None

    def walk(self) -> list[Draft]:
        return [each for child in self.children for each in (child, *child.walk())]

    def path(self) -> list[Draft]:
        """From the top level down to this one."""
        return [*self.parent.path(), self] if self.parent else []

    def levels(self) -> int:
        return 1 + max((child.levels() for child in self.children), default=0)

    def adopt(self, child: Draft) -> None:
        if child.parent:
            child.parent.children.remove(child)
        child.parent = self
        self.children.append(child)
