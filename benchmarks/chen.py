"""The phrase-based clustering of Chen, Müller and Sternberg (2006), as a baseline. It has no Textpresso markup."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import permutations

from nltk.stem import PorterStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from indexer.taxonomy import Node

PHRASES, MAX_COVER, MIN_SUBSUMPTION, MAX_CHILDREN, MIN_TOP, PER_PAPER = 200, 0.8, 0.01, 8, 8, 4

Stems = frozenset[str]
_stem = cache(PorterStemmer().stem)


def cluster(texts: Sequence[str], boosted: Collection[str] = ()) -> tuple[Node, dict[str, set[int]]]:
    """The root, and each node's direct members, as places in `texts`."""
    labels: dict[Stems, str] = {}
    covers: defaultdict[Stems, Counter[int]] = defaultdict(Counter)
    sentences: list[set[Stems]] = []
    for paper, text in enumerate(texts):
        for sentence in re.split(r"(?<=[.!?])\s|\n", text.lower()):
            found = list(_phrases(sentence))
            sentences.append({stems for stems, _ in found})
            for stems, label in found:
                labels.setdefault(stems, label)
                covers[stems][paper] += 1
    boosts = {_stem(word) for word in boosted}
    best = sorted(covers, key=lambda stems: -len(covers[stems]) * (1 + len(stems & boosts)))[:PHRASES]
    nodes = {each: Node(labels[each], labels[each]) for each in best if len(covers[each]) <= MAX_COVER * len(texts)}
    root = _subsume(nodes, covers, sentences)

    cover_of = {node.id: covers[stems] for stems, node in nodes.items()}
    nested = {node.id: len(set().union(*(cover_of[each.id] for each in (node, *node.walk())))) for node in root.walk()}
    weights: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for id, cover in cover_of.items():
        for paper, uses in cover.items():
            weights[paper][id] = uses * len(texts) ** 2 // nested[id]
    members: dict[str, set[int]] = {id: set() for id in cover_of}
    for paper, weight in weights.items():
        for id, _ in weight.most_common(PER_PAPER):
            members[id].add(paper)

    for node in reversed([root, *root.walk()]):
        node.children = [child for child in node.children if child.children or members[child.id]]
        node.children.sort(key=lambda child: -nested[child.id])
    while len(root.children) < MIN_TOP and (parent := next((each for each in root.children if each.children), None)):
        root.children.append(parent.children.pop(0))
    return root, members


def _phrases(sentence: str) -> Iterator[tuple[Stems, str]]:
    """Two or three words, with no repeat and no stop word at an end. The same stems in any order are one phrase."""
    words = re.findall(r"[a-z][\w-]*|\d+|[^\w\s]", sentence)
    plain = [word[0].isalpha() and len(word) > 1 and word not in ENGLISH_STOP_WORDS for word in words]
    for length in (2, 3):
        for start in range(len(words) - length + 1):
            run = words[start : start + length]
            if plain[start] and plain[start + length - 1] and run[1][0].isalpha():
                stems = frozenset(map(_stem, run))
                if len(stems) == length:
                    yield stems, " ".join(run)


def _subsume(nodes: dict[Stems, Node], covers: dict[Stems, Counter[int]], sentences: list[set[Stems]]) -> Node:
    """Makes x the parent of y, from the highest share of y's sentences that also hold x."""
    alone: Counter[Stems] = Counter()
    together: Counter[tuple[Stems, ...]] = Counter()
    for sentence in sentences:
        alone.update(held := sorted(sentence & nodes.keys(), key=sorted))
        together.update(permutations(held, 2))
    orphans = dict(nodes)
    for (x, y), count in sorted(together.items(), key=lambda pair: -pair[1] / alone[pair[0][1]]):
        fits = y in orphans and len(covers[y]) < len(covers[x]) and len(nodes[x].children) < MAX_CHILDREN
        if fits and count >= MIN_SUBSUMPTION * alone[y]:
            nodes[x].children.append(orphans.pop(y))
    return Node("all", "All papers", [], list(orphans.values()))
