"""Small records that litgrove keeps for itself: generations, cursors, marks."""

from collections.abc import Iterable

from indexer.store.connection import Json
from indexer.store.index import Index


class State:
    def __init__(self, index: Index, kind: str) -> None:
        self._index = index
        self._kind = kind

    def get(self, name: str) -> Json | None:
        return self.get_many([name]).get(name)

    def get_many(self, names: Iterable[str]) -> dict[str, Json]:
        documents = self._index.get(f"{self._kind}:{name}" for name in names)
        return {id.partition(":")[2]: document["content"] for id, document in documents.items()}

    def all(self) -> dict[str, Json]:
        self._index.refresh()
        documents = self._index.scan({"term": {"kind": self._kind}})
        return {document["id"].partition(":")[2]: document["content"] for document in documents}

    def put(self, name: str, content: Json | None) -> None:
        """None deletes."""
        self.put_many({name: content})

    def put_many(self, contents: dict[str, Json | None]) -> None:
        named = ((f"{self._kind}:{name}", content) for name, content in contents.items())
        self._index.write(
            (id, None if content is None else {"id": id, "kind": self._kind, "content": content})
            for id, content in named
        )
