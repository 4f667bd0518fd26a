"""The papers, stored and not analysed: one half of the truth."""

from collections.abc import Collection, Iterable, Iterator
from itertools import batched

from indexer.entry import Entry, State
from indexer.keys import entry_keys, keys_for_typed
from indexer.paper import Paper
from indexer.store.connection import Json
from indexer.store.index import MAX_TERMS, Index, all_of

_ACTIVE = {"term": {"state": "active"}}
_PAGE = 500


class Papers:
    def __init__(self, index: Index) -> None:
        self.index = index

    def put(self, entries: Iterable[Entry], sequence: int) -> None:
        def changes() -> Iterator[tuple[str, Json]]:
            for entry in entries:
                entry.sequence = sequence
                yield entry.id, to_document(entry)

        self.index.write(changes())

    def get(self, ids: Iterable[str]) -> dict[str, Entry]:
        return {id: from_document(document) for id, document in self.index.get(ids).items()}

    def with_keys(self, keys: Collection[str]) -> list[Entry]:
        return list(self.get(self.ids_with_keys(keys)).values())

    def ids_with_keys(self, keys: Collection[str]) -> set[str]:
        return {id for batch in batched(keys, MAX_TERMS) for id in self.index.ids({"terms": {"keys": batch}})}

    def owners(self, keys: Collection[str]) -> dict[str, list[str]]:
        """The papers that have each key. Only book chapters that share a DOI make it more than one."""
        owners: dict[str, list[str]] = {}
        for batch in batched(keys, MAX_TERMS):
            for document in self.index.scan({"terms": {"keys": batch}}, ["id", "keys"], size=5000):
                for key in document["keys"]:
                    if document["id"] not in owners.setdefault(key, []):
                        owners[key].append(document["id"])
        return owners

    def resolve(self, typed: Iterable[str]) -> dict[str, list[str]]:
        """The papers that each id, DOI, PMID, PMCID or database id could mean."""
        keys = {text: keys_for_typed(text) for text in typed}
        owners = self.owners({key for each in keys.values() for key in each})
        return {text: next((owners[key] for key in each if key in owners), []) for text, each in keys.items()}

    def active(self, up_to: int | None = None, after: int = -1) -> Iterator[Entry]:
        """In an order that does not depend on the order of arrival."""
        query = _ACTIVE if up_to is None else all_of(_ACTIVE, {"range": {"sequence": {"gt": after, "lte": up_to}}})
        return map(from_document, self.index.scan(query, sort=["order"], size=_PAGE))

    def in_state(self, *states: State) -> Iterator[Entry]:
        return map(from_document, self.index.scan({"terms": {"state": list(states)}}, size=_PAGE))

    def ids_lacking_full_text(self) -> Iterator[str]:
        return self.index.ids(all_of(_ACTIVE, {"term": {"lacks_full_text": True}}))

    def changed_since(self, sequence: int) -> Iterator[str]:
        return self.index.ids({"range": {"sequence": {"gt": sequence}}})

    def count(self, added_after: str = "") -> int:
        return self.index.count(all_of(_ACTIVE, {"range": {"added": {"gt": added_after}}}) if added_after else _ACTIVE)


def to_document(entry: Entry) -> Json:
    document = {"id": entry.id, "state": entry.state, "sequence": entry.sequence, "added": entry.added}
    if entry.state == "merged":
        return document
    paper = entry.paper
    return document | {
        "keys": entry_keys(entry),
        "order": paper.key,
        "aliases": entry.aliases,
        "withdrawn": entry.withdrawn,
        "lacks_full_text": not paper.body and bool(paper.pmid or paper.pmcid or paper.doi),
        "records": [record.to_json() for record in entry.records],
    }


def from_document(document: Json) -> Entry:
    return Entry(
        id=document["id"],
        records=[Paper.from_json(record) for record in document.get("records", ())],
        added=document["added"],
        state=document["state"],
        aliases=document.get("aliases", []),
        withdrawn=document.get("withdrawn", False),
        sequence=document["sequence"],
    )
