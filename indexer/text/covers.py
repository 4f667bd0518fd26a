"""A phrase's cover: the papers that hold it. The learners ask for covers here, and know no engine."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol


class Ask(NamedTuple):
    """Which of these papers (or of all, for None) hold at least one of these phrases?"""

    phrases: Sequence[str]
    among: Collection[str] | None = None


class Covers(Protocol):
    def holding(self, asks: Sequence[Ask]) -> list[set[str]]:
        """The ids for each ask, from one batch of queries.

        A paper holds a phrase when its terms stand in a row in the title, the abstract, a keyword, a MeSH
        heading, or the body outside its methods and references.
        """
