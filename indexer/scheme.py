"""A scheme: one set of categories, and one facet."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Scheme:
    name: str
    title: str
    categories: dict[str, list[str]]  # Name to seed words and phrases.
    at_least_one: bool = False
    clusters: bool = False
    recall: dict[str, float] = field(default_factory=dict)  # The share that a category must find, where asked.

    def tag(self, category: str) -> str:
        """How the index and URLs name one of its categories."""
        return f"{self.name}:{category}"
