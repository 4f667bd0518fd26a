"""Clusters: their F and labels against Chen's algorithm, and their speed against a pass of tf-idf and BERTopic.

BERTopic is timed only if LITGROVE_BERTOPIC_PYTHON names a Python that has it. It takes some minutes.
"""

import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks import chen
from benchmarks.inputs import USUAL_ABSTRACTS, papers_in, real_abstracts, real_full_texts, text_of
from benchmarks.ratio import Ratio, seconds
from indexer.clusters.forest import Forest, Grove
from indexer.clusters.on_the_fly import cluster_results
from indexer.paper import Paper
from indexer.taxonomy import Node
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers
from indexer.text.vocabulary import Vocabulary

_FLOOR = "one pass of TfidfVectorizer"
_BERTOPIC_JOB = """
import json, sys, time
from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
texts = json.load(sys.stdin)
SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2")  # Its download is not timed.
started = time.perf_counter()
model = BERTopic()
model.fit(texts)
model.hierarchical_topics(texts)
print(time.perf_counter() - started)
"""


def run(data: Path) -> Iterator[Ratio]:
    yield _against_chen(data / "reuters-8654", "topic")
    yield _against_chen(data / "biorxiv", "subject")

    papers = real_abstracts(data)
    usual, later = papers[:USUAL_ABSTRACTS], papers[: USUAL_ABSTRACTS + USUAL_ABSTRACTS // 100]
    for what, some in (("abstracts", usual), ("full texts", real_full_texts(data))):
        yield Ratio(f"Cluster {len(some):,} {what} as one tree", _fit_seconds(some), _FLOOR, _floor(some))
    before = _Job(usual).fit()
    yield Ratio("Clusters after 1% new papers", _fit_seconds(later, before), "growing them afresh", _fit_seconds(later))
    hits = [paper for paper in papers if "neuron" in paper.abstract][:200]
    on_the_fly = seconds(lambda: cluster_results(hits, "neuron", {}, []), repeats=5)
    yield Ratio(f"Cluster {len(hits)} search results", on_the_fly, _FLOOR, _floor(hits))

    if python := os.environ.get("LITGROVE_BERTOPIC_PYTHON"):
        papers = papers_in(data / "biorxiv/papers.jsonl.gz")
        texts = json.dumps([text_of(paper) for paper in papers])
        theirs = subprocess.run(
            [python, "-c", _BERTOPIC_JOB], input=texts, text=True, check=True, stdout=subprocess.PIPE
        )
        ours = seconds(lambda: _Job(papers).fit())
        yield Ratio("Cluster bioRxiv, from text", ours, "BERTopic's defaults", float(theirs.stdout.split()[-1]))


class _Job:
    """In a run, the corpus is shared with the classifier and the index gives the covers."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self.corpus = Corpus.of(sorted(papers, key=lambda paper: paper.key))
        self._covers = CorpusCovers(self.corpus)

    def fit(self, previous: Forest | None = None) -> Forest:
        groves = [Grove("all", "All papers", [], np.arange(len(self.corpus)))]
        words = {"synonyms": {}, "vocabulary": Vocabulary(), "banned": []}
        return Forest().fit(self.corpus, groves, self._covers, **words, first_id=1, previous=previous)


def _fit_seconds(papers: Sequence[Paper], previous: Forest | None = None) -> float:
    job = _Job(papers)
    return seconds(lambda: job.fit(previous))


def _floor(papers: Sequence[Paper]) -> float:
    texts = [text_of(paper) for paper in papers]
    return seconds(lambda: TfidfVectorizer().fit_transform(texts))


def _against_chen(folder: Path, scheme: str) -> Ratio:
    """Also prints the first labels of each, on standard error."""
    papers = papers_in(folder / "papers.jsonl.gz")
    topics, ours = defaultdict(set), defaultdict(set)
    for file in folder.glob(f"{scheme}.*.tsv"):
        for id, topic in (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()):
            topics[topic].add(id)
    topics.pop("", None)
    forest = _Job(papers).fit()
    for id, nodes in forest.members_.items():
        for node in nodes:
            ours[node].add(id)
    root, places = chen.cluster([text_of(paper) for paper in papers])
    theirs = {node: {papers[at].id for at in each} for node, each in places.items()}
    for name, tree in (("litgrove", forest.roots_[0]), ("Chen", root)):
        print(f"{name} on {folder.name}:", " | ".join(node.label for node in tree.children[:10]), file=sys.stderr)
    scores = _f(forest.roots_[0], ours, topics.values()), _f(root, theirs, topics.values())
    return Ratio(f"Hierarchical F on {folder.name}", scores[0], "Chen's algorithm", scores[1], unit="")


def _f(root: Node, direct: Mapping[str, set[Hashable]], topics: Collection[set[Hashable]]) -> float:
    """Each topic's best node, weighted by the topic's size."""
    nodes = [set().union(*(direct.get(each.id, ()) for each in (node, *node.walk()))) for node in root.walk()]
    best = (len(topic) * max(2 * len(node & topic) / (len(node) + len(topic)) for node in nodes) for topic in topics)
    return sum(best) / sum(map(len, topics))
