"""Small made-up literatures, and a forest grown from one in memory."""

import random
from dataclasses import dataclass

import numpy as np

from indexer.clusters.forest import Forest, Grove
from indexer.paper import Paper
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers
from indexer.text.vocabulary import Vocabulary

TOPICS = [
    ["synaptic vesicles", "neurotransmitter release", "syntaxin"],
    ["axon guidance", "growth cones", "netrin"],
    ["chemotaxis", "olfactory neurons", "odorants"],
    ["circadian rhythms", "sleep", "melatonin"],
    ["vulval induction", "anchor cell", "basement membrane"],
    ["spindle orientation", "centrosomes", "dynein"],
    ["meiosis", "synaptonemal complex", "crossovers"],
    ["gastrulation", "apical constriction", "endoderm"],
    ["dauer formation", "pheromones", "diapause"],
    ["autophagy", "lysosomes", "starvation"],
    ["oxidative stress", "mitochondria", "superoxide dismutase"],
    ["heat shock", "chaperones", "proteostasis"],
]
_TITLES = ["On {0} and {1}", "A role for {0} in {2}", "The {1} of {0}", "From {2} to {0}"]
_SENTENCES = [
    "Little is known about {0} in Caenorhabditis elegans.",
    "We show that {1} depends on {0}.",
    "Without {2}, there is no {0}.",
    "As previously described, {1} was measured at room temperature.",
    "These results link {0} to {2}.",
]


def about(phrases, count=30, name=None):
    name = name or phrases[0]
    for number in range(count):
        chance = random.Random(f"{name}{number}")
        words = [phrases[0], *chance.sample(phrases[1:], 2)]
        abstract = " ".join(each.format(*words) for each in chance.sample(_SENTENCES, 4))
        yield Paper(id=f"{name}/{number}", title=chance.choice(_TITLES).format(*words), abstract=abstract)


def papers():
    return [paper for topic in TOPICS for paper in about(topic)]


@dataclass
class Grown:
    forest: Forest

    @property
    def root(self):
        return self.forest.roots_[0]

    @property
    def nodes(self):
        return list(self.root.walk())

    @property
    def names(self):
        return [name for node in self.nodes for name in node.label.split(" · ")]

    def named(self, name):
        (node,) = (node for node in self.nodes if name in node.label.split(" · "))
        return node

    def members(self, node):
        ids = {each.id for each in (node, *node.walk())}
        return {paper for paper, homes in self.forest.members_.items() if ids.intersection(homes)}


def grow(papers, previous=None, *, subject="All papers", seeds=(), **options):
    corpus = Corpus.of(sorted(papers, key=lambda paper: paper.key))
    grove = Grove("all", subject, list(seeds), np.arange(len(corpus)))
    options = {"synonyms": {}, "vocabulary": Vocabulary(), "banned": [], "first_id": 1} | options
    previous = previous and Forest.from_parts(previous.forest.to_parts())
    return Grown(Forest().fit(corpus, [grove], CorpusCovers(corpus), previous=previous, **options))
