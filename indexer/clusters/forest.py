"""A tree of clusters for each grove of papers: grown, kept from week to week, and stored."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer import progress
from indexer.clusters import lineage, sprouting
from indexer.clusters.growing import grow
from indexer.clusters.naming import Namer
from indexer.clusters.phrasebook import Phrasebook, Wording
from indexer.clusters.placing import NOWHERE, Homes, place
from indexer.clusters.space import Space, term_vectors
from indexer.clusters.topic import Topic
from indexer.clusters.tree import Tree, blank_records
from indexer.parts import Parts
from indexer.taxonomy import Node
from indexer.text.corpus import Corpus
from indexer.text.covers import Covers
from indexer.text.vocabulary import Vocabulary
from indexer.text.words import terms

MIN_PAPERS = 10
_SAMPLE = 16_000  # A tree is grown from its first papers, which their keys put in random order.
_TREES_AHEAD = 3  # Of the index. Each holds its sample's vectors while it waits.


class Grove(NamedTuple):
    """The papers of one tree, as rows of the corpus."""

    id: str
    label: str
    seeds: list[str]
    rows: NDArray[np.intp]


class Forest:
    roots_: list[Node]
    members_: dict[str, list[str]]  # Each paper's direct clusters. It is not stored.
    successors_: dict[str, str]
    next_id_: int
    notes_: list[str]
    _trees: dict[str, Tree]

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
        previous: Forest | None = None,
        refit: bool = False,
        tick: Callable[[str], None] = progress.tick,
    ) -> Self:
        old_trees = previous._trees if previous else {}
        run = _Run(corpus, covers, Wording(synonyms, vocabulary, banned), tick)
        trees = {} if refit else run.tend([grove for grove in groves if grove.id in old_trees], old_trees)
        for id, tree in run.grow([grove for grove in groves if grove.id not in trees]).items():
            if id in old_trees:
                lineage.inherit(tree, old_trees[id], banned)
            trees[id] = tree
        self._trees = {grove.id: trees[grove.id] for grove in groves}
        self.next_id_ = max(first_id, previous.next_id_ if previous else 0)
        for topic in (topic for tree in self._trees.values() for topic in tree.top.walk() if not topic.id):
            topic.id, self.next_id_ = f"c{self.next_id_}", self.next_id_ + 1
        self.successors_ = lineage.successors(old_trees, self._trees, previous.successors_ if previous else {})
        self._set_roots({grove.id: grove.label for grove in groves})
        self.members_ = self._members(corpus, groves, (tree.records["homes"] for tree in self._trees.values()))
        self.notes_ = [_why_bare(grove) for grove in groves if len(grove.rows) and not trees[grove.id].top.children]
        return self

    def place(self, corpus: Corpus, groves: Sequence[Grove], covers: Covers) -> dict[str, list[str]]:
        """The clusters of papers that come between runs."""
        groves = [grove for grove in groves if grove.id in self._trees]
        vectors, columns = term_vectors(corpus, np.arange(len(corpus))), _columns(corpus)
        homes = (
            place(self._trees[grove.id].top, vectors[grove.rows], _ids(corpus, grove.rows), columns, covers)
            for grove in groves
        )
        return self._members(corpus, groves, homes)

    def to_parts(self) -> Parts:
        parts = [tree.to_parts() for tree in self._trees.values()]
        trees = [[root.id, root.label, each.facts] for root, each in zip(self.roots_, parts, strict=True)]
        arrays = {f"{at}.{name}": array for at, each in enumerate(parts) for name, array in each.arrays.items()}
        return Parts({"trees": trees, "successors": self.successors_, "next_id": self.next_id_}, arrays)

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        forest = cls()
        forest._trees = {}
        for at, (id, _, facts) in enumerate(parts.facts["trees"]):
            arrays = {name.split(".")[1]: each for name, each in parts.arrays.items() if name.startswith(f"{at}.")}
            forest._trees[id] = Tree.from_parts(Parts(facts, arrays))
        forest._set_roots({id: label for id, label, _ in parts.facts["trees"]})
        forest.successors_, forest.next_id_ = parts.facts["successors"], parts.facts["next_id"]
        forest.members_, forest.notes_ = {}, []
        return forest

    def _set_roots(self, labels: dict[str, str]) -> None:
        self.roots_ = [Node(id, labels[id], [], tree.top.to_node().children) for id, tree in self._trees.items()]

    def _members(self, corpus: Corpus, groves: Sequence[Grove], homes: Iterable[Homes]) -> dict[str, list[str]]:
        members: dict[str, list[str]] = {}
        for grove, placed in zip(groves, homes, strict=True):
            topics = self._trees[grove.id].top.walk()
            papers, slots = np.nonzero(placed != NOWHERE)
            for paper, at in zip(_ids(corpus, grove.rows[papers]), placed[papers, slots].tolist(), strict=True):
                members.setdefault(paper, []).append(topics[at].id)
        return members


class _Run:
    """What the groves of one run share."""

    def __init__(self, corpus: Corpus, covers: Covers, wording: Wording, tick: Callable[[str], None]) -> None:
        self._corpus, self._covers, self._wording, self._tick = corpus, covers, wording, tick
        self._blanks, self._columns = blank_records(corpus), _columns(corpus)

    def grow(self, groves: Sequence[Grove]) -> dict[str, Tree]:
        trees = {grove.id: self._bare(grove) for grove in groves}
        if not (groves := [grove for grove in groves if len(grove.rows) >= MIN_PAPERS]):
            return trees
        self._tick("Finding the papers' phrases")
        book = Phrasebook(self._corpus, _interleaved([grove.rows[:_SAMPLE] for grove in groves]), self._wording)
        # The index answers for one tree while the next grows.
        with ThreadPoolExecutor(1) as placer:
            placing = []
            for grove in groves:
                self._tick(f"Clustering {grove.label}")
                tree, sample = trees[grove.id], grove.rows[:_SAMPLE]
                vectors = term_vectors(self._corpus, sample)
                space = Space(vectors, self._corpus.terms, set(terms(" ".join(grove.seeds))))
                tree.top = grow(space, Namer(book, book.mentions(sample), space.points, grove.label, grove.seeds))
                placing.append(placer.submit(self._fill, tree, grove, vectors))
                if len(placing) > _TREES_AHEAD:
                    placing.pop(0).result()
            for each in placing:
                each.result()
        return trees

    def _fill(self, tree: Tree, grove: Grove, sample_vectors: sparse.csr_matrix) -> None:
        ids = _ids(self._corpus, grove.rows[:_SAMPLE])
        tree.records["homes"][:_SAMPLE] = place(tree.top, sample_vectors, ids, self._columns, self._covers)
        self._place(tree, grove, np.arange(len(grove.rows)) >= _SAMPLE)
        tree.prune(least=2 if len(ids) < 200 else 3 if len(ids) < 700 else 5)

    def tend(self, groves: Sequence[Grove], old_trees: Mapping[str, Tree]) -> dict[str, Tree]:
        """The trees that can be kept, brought up to date. Only papers that are new or changed are placed."""
        trees, changed = {}, []
        for grove in groves:
            tree = replace(old_trees[grove.id], top=old_trees[grove.id].top.copy())
            tree.records, pending = tree.carried_over(self._blanks[grove.rows])
            if tree.recipe == self._recipe(grove) and not tree.is_outgrown():
                self._place(tree, grove, pending | tree.ban(self._wording.banned))
                trees[grove.id] = tree
                if pending.any():
                    changed.append(grove)
                    for topic in tree.top.walk():
                        topic.new = False
        self._sprout(changed, trees)
        for tree in trees.values():
            tree.prune(least=1)
        return {id: tree for id, tree in trees.items() if tree.is_in_shape()}

    def _sprout(self, groves: Sequence[Grove], trees: Mapping[str, Tree]) -> None:
        recent = {grove.id: grove.rows[trees[grove.id].records["recent"]] for grove in groves}
        if groves := [grove for grove in groves if len(recent[grove.id]) >= sprouting.MIN_PAPERS]:
            book = Phrasebook(self._corpus, _interleaved([recent[grove.id] for grove in groves]), self._wording)
            for grove in groves:
                tree = trees[grove.id]
                moved = sprouting.sprout(tree, self._corpus, grove.rows, book, self._covers, grove.label, grove.seeds)
                self._place(tree, grove, moved)

    def _place(self, tree: Tree, grove: Grove, which: NDArray[np.bool_]) -> None:
        pending = np.flatnonzero(which)
        for start in range(0, len(pending), _SAMPLE):
            rows = grove.rows[some := pending[start : start + _SAMPLE]]
            vectors, ids = term_vectors(self._corpus, rows), _ids(self._corpus, rows)
            tree.records["homes"][some] = place(tree.top, vectors, ids, self._columns, self._covers)

    def _bare(self, grove: Grove) -> Tree:
        return Tree(Topic(), self._blanks[grove.rows], self._recipe(grove), len(grove.rows))

    def _recipe(self, grove: Grove) -> str:
        return "\n".join([*sorted(grove.seeds), str(len(self._wording.vocabulary.concepts))])


def _interleaved(lists: list[NDArray[np.intp]]) -> NDArray[np.intp]:
    """Every row once, a row from each list in turn, so that any beginning is fair to small groves."""
    turns = np.concatenate([np.arange(len(rows)) for rows in lists])
    rows = np.concatenate(lists)[np.argsort(turns, kind="stable")]
    return rows[np.sort(np.unique(rows, return_index=True)[1])]


def _columns(corpus: Corpus) -> dict[str, int]:
    return {term: at for at, term in enumerate(corpus.terms)}


def _ids(corpus: Corpus, rows: NDArray[np.intp]) -> list[str]:
    return [corpus.ids[row] for row in rows.tolist()]


def _why_bare(grove: Grove) -> str:
    if len(grove.rows) < MIN_PAPERS:
        return f"{grove.label} has no clusters yet: they need {MIN_PAPERS} papers, and it has {len(grove.rows)}."
    return f"{grove.label} has no clusters: its papers share too few phrases. More papers, or abstracts, would help."
