"""What curators have decided: the other half of the truth. An undone decision is marked, so that a sync sees it."""

import secrets
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import asdict
from itertools import batched
from typing import Literal

from indexer.entry import Entry
from indexer.keys import public_keys
from indexer.store.connection import Json
from indexer.store.index import MAX_TERMS, Index, all_of
from indexer.taxonomy import Edit
from indexer.times import now
from indexer.verdicts import Ruling, Verdict, verdicts_of

Kind = Literal["ruling", "edit", "saved_search", "standing_query"]

_IN_FORCE = {"term": {"undone": False}}


def new_id() -> str:
    """Later ids sort after earlier ones, which settles ties in time."""
    return f"{time.time_ns():x}{secrets.token_hex(3)}"


class Decisions:
    def __init__(self, index: Index) -> None:
        self.index = index

    def put(self, kind: Kind, contents: Iterable[Json], sequence: int) -> None:
        """Each content has an `id`, and replaces the one that had it."""
        common = {"kind": kind, "undone": False, "sequence": sequence, "time": now()}
        self.index.write(
            (each["id"], common | {"id": each["id"], "paper": each.get("paper"), "content": each}) for each in contents
        )

    def put_rulings(self, rulings: Iterable[Ruling], sequence: int) -> None:
        self.put("ruling", map(asdict, rulings), sequence)

    def undo(self, kind: Kind, ids: Iterable[str], sequence: int) -> int:
        found = {id: each for id, each in self.index.get(ids).items() if each["kind"] == kind and not each["undone"]}
        self.index.write((id, each | {"undone": True, "sequence": sequence}) for id, each in found.items())
        return len(found)

    def all(self, kind: Kind) -> list[Json]:
        self.index.refresh()
        return list(self._contents(kind))

    def rulings(self) -> list[Ruling]:
        return [Ruling(**content) for content in self.all("ruling")]

    def edits(self) -> list[Edit]:
        return [Edit(**content) for content in self.all("edit")]

    def verdicts_on(self, entries: Collection[Entry]) -> dict[str, list[Verdict]]:
        keys = {entry.id: public_keys(entry) for entry in entries}
        by_key: dict[str, list[Ruling]] = defaultdict(list)
        for batch in batched({key for each in keys.values() for key in each}, MAX_TERMS):
            for content in self._contents("ruling", {"terms": {"paper": batch}}):
                by_key[content["paper"]].append(Ruling(**content))
        return {id: verdicts_of(ruling for key in each for ruling in by_key.get(key, ())) for id, each in keys.items()}

    def changed_since(self, sequence: int) -> Iterator[Json]:
        return self.index.scan({"range": {"sequence": {"gt": sequence}}}, ["kind", "paper"], size=5000)

    def _contents(self, kind: Kind, *filters: Json) -> Iterator[Json]:
        documents = self.index.scan(all_of({"term": {"kind": kind}}, _IN_FORCE, *filters), ["content"], size=5000)
        return (document["content"] for document in documents)
