"""A tree of clusters for each grove of papers."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from indexer.parts import Parts
from indexer.taxonomy import Node
from indexer.text.corpus import Corpus
from indexer.text.covers import Ask, Covers
from indexer.text.vocabulary import Vocabulary


class Grove(NamedTuple):
    id: str
    label: str
    seeds: list[str]
    rows: NDArray[np.integer]


class Forest:
    roots_: list[Node]
    members_: dict[str, list[str]]
    successors_: dict[str, str]
    next_id_: int
    notes_: list[str]

    def fit(
        self,
        corpus: Corpus,
        groves: Sequence[Grove],
        covers: Covers,
        *,
        synonyms: Mapping[str, str],
        vocabulary: Vocabulary,
        banned: Collection[str],
        first_id: int,
        previous: "Forest | None" = None,
        refit: bool = False,
    ) -> Self:
        self.roots_, self.successors_, self.notes_, self.next_id_ = [], {}, [], first_id
        kept = {root.id: root for root in previous.roots_ if root.children} if previous and not refit else {}
        spellings, offsets = corpus.fields["title"]
        for grove in groves:
            root = kept.get(grove.id) or Node(grove.id, grove.label, [], [])
            if not root.children:
                titles = (corpus.term_of[spellings[offsets[row] : offsets[row + 1]]] for row in grove.rows)
                counts = Counter(corpus.terms[each] for title in titles for each in title)
                words = [word for word, n in counts.most_common() if n > 2 and len(word) > 6 and word not in banned]
                root.children = [Node(f"c{self.next_id_ + n}", word, [word], []) for n, word in enumerate(words[:12])]
                self.next_id_ += len(root.children)
            self.roots_.append(root)
        self.members_ = self.place(corpus, groves, covers)
        return self

    def place(self, corpus: Corpus, groves: Sequence[Grove], covers: Covers) -> dict[str, list[str]]:
        members: dict[str, list[str]] = {}
        roots = {root.id: root for root in self.roots_}
        for grove in groves:
            nodes = roots[grove.id].children if grove.id in roots else []
            ids = [corpus.ids[row] for row in grove.rows]
            found = covers.holding([Ask(node.phrases, ids) for node in nodes])
            for paper in ids:
                if held := [node.id for node, cover in zip(nodes, found, strict=True) if paper in cover]:
                    members.setdefault(paper, []).extend(held[-4:])
        return members

    def to_parts(self) -> Parts:
        roots = [root.to_json() for root in self.roots_]
        return Parts({"roots": roots, "successors": self.successors_, "next_id": self.next_id_}, {})

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        forest = cls()
        forest.roots_ = [Node.from_json(root) for root in parts.facts["roots"]]
        forest.successors_, forest.next_id_ = parts.facts["successors"], parts.facts["next_id"]
        forest.members_, forest.notes_ = {}, []
        return forest
