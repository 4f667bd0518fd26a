"""The library's own vocabularies: names for concepts, their synonyms, and which is a kind of which."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from indexer.text.words import terms


@dataclass
class Vocabulary:
    names: list[str] = field(default_factory=list)  # For each concept, joined by tabs, the preferred one first.
    concepts: dict[str, int] = field(default_factory=dict)  # A name's terms, joined by spaces, to its concept.
    parents: list[list[int]] = field(default_factory=list)

    @classmethod
    def read(cls, paths: Iterable[Path]) -> Self:
        """Entries with the same preferred name are one concept. A synonym of two concepts stands for neither."""
        from indexer.text.vocabulary_files import entries

        found = [(_key(entry.name), entry) for path in sorted(paths) for entry in entries(path)]
        found = [(key, entry) for key, entry in found if key]
        concepts: dict[str, int] = {}
        names: list[list[str]] = []
        for key, entry in found:
            if concepts.setdefault(key, len(names)) == len(names):
                names.append([entry.name])
        by_id = {each: concepts[key] for key, entry in found for each in entry.ids}
        parents: list[set[int]] = [set() for _ in names]
        claims: dict[str, dict[int, str]] = {}
        for key, entry in found:
            parents[concepts[key]].update(by_id[each] for each in entry.parents if each in by_id)
            for synonym in entry.synonyms:
                claims.setdefault(_key(synonym), {}).setdefault(concepts[key], synonym)
        for key, claim in claims.items():
            if key and key not in concepts and len(claim) == 1:
                concepts[key], synonym = claim.popitem()
                names[concepts[key]].append(synonym)
        return cls(["\t".join(each) for each in names], concepts, [sorted(each) for each in parents])

    def __len__(self) -> int:
        return len(self.names)

    def synonyms_of(self, phrase: str) -> list[str]:
        """The other names of the concept that the whole phrase names."""
        key = _key(phrase)
        if key not in self.concepts:
            return []
        return [name for name in self.names[self.concepts[key]].split("\t") if _key(name) != key]

    def prefers(self, key: str) -> bool:
        """Whether these terms are a concept's own name, and no mere synonym."""
        return key in self.concepts and _key(self.names[self.concepts[key]].partition("\t")[0]) == key

    def ancestors(self, concept: int) -> set[int]:
        found: set[int] = set()
        frontier = {concept}
        while frontier := {parent for each in frontier for parent in self.parents[each]} - found:
            found |= frontier
        return found - {concept}

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        return cls(**record)


def _key(name: str) -> str:
    return " ".join(terms(name))
