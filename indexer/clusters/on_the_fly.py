"""Clusters of one search's results."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from indexer.clusters.forest import Forest, Grove
from indexer.paper import Paper
from indexer.taxonomy import Node
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers
from indexer.text.vocabulary import Vocabulary


def cluster_results(
    papers: Sequence[Paper], query: str, synonyms: Mapping[str, str], banned: Collection[str]
) -> tuple[list[Node], dict[str, list[str]]]:
    """The top-level nodes, and each node's direct members in the order of `papers`."""
    corpus = Corpus.of(Paper(id=paper.id, title=paper.title, abstract=paper.abstract) for paper in papers)
    grove = Grove("results", query, [], np.arange(len(corpus)))
    forest = Forest().fit(
        corpus,
        [grove],
        CorpusCovers(corpus),
        synonyms=synonyms,
        vocabulary=Vocabulary(),
        banned=banned,
        first_id=1,
        tick=lambda _: None,
    )
    members: dict[str, list[str]] = {}
    for paper in corpus.ids:
        for node in forest.members_.get(paper, ()):
            members.setdefault(node, []).append(paper)
    return forest.roots_[0].children, members
