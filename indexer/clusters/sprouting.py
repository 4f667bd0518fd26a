"""New clusters in an old tree, for topics that have come up since it was grown."""

from collections import Counter
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters.draft import Draft
from indexer.clusters.growing import to_topic
from indexer.clusters.naming import Namer
from indexer.clusters.phrasebook import Phrasebook
from indexer.clusters.placing import NOWHERE
from indexer.clusters.space import Space, term_vectors
from indexer.clusters.topic import MAX_CHILDREN, MAX_LEVELS, MAX_NODES, MAX_TOP, Topic
from indexer.clusters.tree import Tree
from indexer.text.corpus import Corpus
from indexer.text.covers import Ask, Covers

MIN_PAPERS = 5
_BACKGROUND = 400  # Older papers to compare with, before the index is asked about all of them.
_MAX_TRIES = 12
_MIN_QUALITY = 0.4


def sprout(
    tree: Tree,
    corpus: Corpus,
    rows: NDArray[np.intp],
    book: Phrasebook,
    covers: Covers,
    subject: str,
    seeds: Collection[str],
) -> NDArray[np.bool_]:
    """Adds a leaf for each concept that mostly recent papers are about. Gives the papers to place again."""
    recent = np.flatnonzero(tree.records["recent"])
    older = np.flatnonzero(~tree.records["recent"])
    sample = rows[np.concatenate([recent, older[:_BACKGROUND]])]
    mentions = book.mentions(sample)
    used = {phrase.lower() for topic in tree.top.walk() for phrase in topic.phrases}
    counts = np.asarray(mentions[: len(recent)].sum(axis=0)).ravel()
    expected = mentions[len(recent) :].getnnz(axis=0) * max(1, len(older) / _BACKGROUND)
    concepts = np.flatnonzero((counts >= MIN_PAPERS - 1) & (counts > expected / 2))
    taken = [each for each in concepts.tolist() if not used.isdisjoint(map(str.lower, book.forms(each)))]
    concepts = np.setdiff1d(concepts[book.quality[concepts] >= _MIN_QUALITY], taken)
    concepts = concepts[np.argsort(-counts[concepts] * book.quality[concepts], kind="stable")[:_MAX_TRIES]]
    moved = np.zeros(len(rows), dtype=bool)
    if not len(concepts):
        return moved

    older_ids = {corpus.ids[row] for row in rows[older].tolist()}
    found = covers.holding([Ask(book.forms(each)) for each in concepts.tolist()])
    novel = [
        each for each, cover in zip(concepts.tolist(), found, strict=True) if len(cover & older_ids) < counts[each]
    ]
    if not novel:
        return moved
    space = Space(term_vectors(corpus, sample), corpus.terms, ())
    namer = Namer(
        book, mentions @ sparse.diags(np.isin(np.arange(mentions.shape[1]), novel) * 1.0), space.points, subject, seeds
    )
    for concept in novel:
        papers = namer.holders(np.flatnonzero(~moved[recent]), [concept])
        if len(papers) < MIN_PAPERS or len(tree.top.walk()) >= MAX_NODES:
            continue
        if namer.is_free(concept) and (parent := _parent(tree, recent[papers])):
            topic = to_topic(Draft(papers, [concept]), space, namer)
            topic.new = True
            with tree.reshaping():
                parent.children.append(topic)
            moved[recent[papers]] = True
    return moved


def _parent(tree: Tree, papers: NDArray[np.intp]) -> Topic | None:
    """The deepest parent with room that most of the papers are under, or the top, or else any with some of them."""
    paths = list(tree.top.paths())
    homes = tree.records["homes"][papers, 0]
    votes = Counter[Topic](topic for at in homes[homes != NOWHERE].tolist() for topic in paths[at][: MAX_LEVELS - 1])
    roomy = [topic for topic, _ in votes.most_common() if len(topic.children) < MAX_CHILDREN]
    if fitting := [topic for topic in roomy if topic.children and votes[topic] > len(papers) / 2]:
        return fitting[-1]
    return tree.top if len(tree.top.children) < MAX_TOP else next(iter(roomy), None)
