"""One grove's clusters and the papers placed in them, as kept from run to run."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from indexer.clusters.placing import NOWHERE, nested
from indexer.clusters.topic import FULL_SIZE, MIN_TOP, Topic
from indexer.parts import Parts
from indexer.taxonomy import MAX_CLUSTERS_PER_PAPER
from indexer.text.corpus import Corpus
from indexer.text.words import terms

Records = NDArray[np.void]

_RECORD = np.dtype(
    [
        ("paper", np.uint64),  # A hash of its id.
        ("stamp", np.uint16),  # Changes with its text.
        ("recent", np.bool_),  # It came after the tree was grown.
        ("homes", np.uint8, MAX_CLUSTERS_PER_PAPER),
    ]
)
_MAX_TURNOVER = 0.35


def blank_records(corpus: Corpus) -> Records:
    records = np.zeros(len(corpus), dtype=_RECORD)
    hashes = b"".join(hashlib.blake2b(id.encode(), digest_size=8).digest() for id in corpus.ids)
    records["paper"] = np.frombuffer(hashes, dtype="<u8")
    lengths = sum(np.diff(tokens.offsets) * (2 * at + 1) for at, tokens in enumerate(corpus.fields.values()))
    records["stamp"] = np.array([int(key[:4], 16) for key in corpus.keys]) + lengths
    records["homes"] = NOWHERE
    return records


@dataclass
class Tree:
    top: Topic
    records: Records
    recipe: str  # What it was grown with, other than its papers.
    first_size: int

    def carried_over(self, records: Records) -> tuple[Records, NDArray[np.bool_]]:
        """Blank records with what this tree knows of their papers filled in, and which are yet to be placed."""
        _, theirs, ours = np.intersect1d(records["paper"], self.records["paper"], return_indices=True)
        filled, pending = records.copy(), np.ones(len(records), dtype=bool)
        filled["recent"] = True
        for name in ("recent", "homes"):
            filled[name][theirs] = self.records[name][ours]
        pending[theirs] = records["stamp"][theirs] != self.records["stamp"][ours]
        return filled, pending

    def is_outgrown(self) -> bool:
        come = np.count_nonzero(self.records["recent"])
        gone = self.first_size - (len(self.records) - come)
        return bool(come + gone > _MAX_TURNOVER * self.first_size) or not self.top.children

    def is_in_shape(self) -> bool:
        labels = [topic.label.lower() for topic in self.top.walk()]
        wide = len(self.top.children) >= MIN_TOP or len(self.records) < FULL_SIZE
        return wide and all(labels) and len(set(labels)) == len(labels)

    def sizes(self) -> dict[Topic, int]:
        return dict(zip(self.top.walk(), nested(self.top, self.records["homes"]).getnnz(axis=0).tolist(), strict=True))

    @contextmanager
    def reshaping(self) -> Iterator[None]:
        """Keeps papers in their clusters while those are moved, added or removed."""
        before = self.top.walk()
        yield
        places = {topic: at for at, topic in enumerate(self.top.walk())}
        moved = np.full(NOWHERE + 1, NOWHERE, dtype=np.uint8)
        moved[: len(before)] = [places.get(topic, NOWHERE) for topic in before]
        self.records["homes"] = moved[self.records["homes"]]

    def prune(self, least: int) -> None:
        """Drops clusters with too few papers, widens a narrow top, and puts big clusters first."""
        # A parent loses the papers of a dropped child, and so may be the next to go.
        while min((sizes := self.sizes()).values(), default=least) < least:
            with self.reshaping():
                for topic in (self.top, *sizes):
                    topic.children = [child for child in topic.children if sizes[child] >= least]
        with self.reshaping():
            while len(self.top.children) < MIN_TOP and len(self.records) >= FULL_SIZE:
                parent = max(
                    (each for each in self.top.children if len(each.children) > 1), key=sizes.__getitem__, default=None
                )
                if parent is None:
                    break
                child = min(parent.children, key=sizes.__getitem__)
                parent.children.remove(child)
                self.top.children.append(child)
            for topic in (self.top, *sizes):
                topic.children.sort(key=lambda child: -sizes[child])

    def ban(self, phrases: Collection[str]) -> NDArray[np.bool_]:
        """Takes the phrases' concepts out of every cluster. Gives the papers whose evidence may have gone."""
        banned = {tuple(terms(phrase)) for phrase in phrases}
        changed = []
        for at, topic in enumerate(self.top.walk() if banned else ()):
            if gone := [each for each in topic.names + topic.extras if any(tuple(terms(f)) in banned for f in each)]:
                extras = [each for each in topic.extras if each not in gone]
                topic.names = [each for each in topic.names if each not in gone] or extras[:1]
                topic.extras = [each for each in extras if each not in topic.names]
                changed.append(at)
        with self.reshaping():
            doubtful = np.asarray(np.isin(self.records["homes"], changed).any(axis=1))
            for topic in (self.top, *self.top.walk()):
                topic.children = [child for child in topic.children if child.names or child.children]
        return doubtful

    def to_parts(self) -> Parts:
        topics = self.top.walk()
        columns = {term: at for at, term in enumerate(dict.fromkeys(t for topic in topics for t in topic.profile))}
        facts = {"top": _to_json(self.top), "recipe": self.recipe, "first_size": self.first_size, "terms": [*columns]}
        arrays: dict[str, NDArray[Any]] = {
            "records": self.records,
            "columns": np.array([columns[term] for topic in topics for term in topic.profile], dtype=np.uint16),
            "weights": np.array([weight for topic in topics for weight in topic.profile.values()], dtype=np.float16),
            "ends": np.cumsum([len(topic.profile) for topic in topics], dtype=np.int32),
        }
        return Parts(facts, arrays)

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        facts, arrays = parts
        top = _from_json(facts["top"])
        words, weights = np.array(facts["terms"], dtype=object)[arrays["columns"]], arrays["weights"].tolist()
        start = 0
        for topic, end in zip(top.walk(), arrays["ends"].tolist(), strict=True):
            topic.profile, start = dict(zip(words[start:end], weights[start:end], strict=True)), end
        return cls(top, arrays["records"], facts["recipe"], facts["first_size"])


def _to_json(topic: Topic) -> dict[str, Any]:
    children = [_to_json(child) for child in topic.children]
    return {"id": topic.id, "new": topic.new, "names": topic.names, "extras": topic.extras, "children": children}


def _from_json(record: dict[str, Any]) -> Topic:
    return Topic(**{**record, "children": [_from_json(child) for child in record["children"]]})
