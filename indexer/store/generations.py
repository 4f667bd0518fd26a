"""Generations: each a search index with the models that filled it. One alias swap makes one live."""

import base64
import re
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

import mappings
from indexer.errors import NotFoundError
from indexer.store.connection import Json, RefusedError
from indexer.store.documents import field_name
from indexer.store.index import Index
from indexer.store.layout import Layout, mappings_version
from indexer.store.state import State

_CHUNK_BYTES = 2 * 2**20


@dataclass
class Generation:
    index: str
    name: str | None = None  # None before the first training, when the index holds only text and verdicts.
    created: str = ""
    schemes: list[Json] = field(default_factory=list)  # As they were when it was trained.
    mappings: str = ""
    shards: int = 1
    mark: int = -1  # It holds every change up to this sequence number.
    edited: int = -1  # The mark at which it last took in a change to the cluster edits.
    replaced: str = ""  # The index that was live before it.
    complete: bool = False
    blocked: bool = False  # It may still have the write block that cloning it needed.
    models: dict[str, Json] = field(default_factory=dict)
    facts: Json = field(default_factory=dict)


class Generations:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._connection = layout.connection
        self._records = State(layout.index("state"), "generation")
        self._models = layout.index("models")

    def index(self, generation: Generation) -> Index:
        return Index(self._connection, generation.index)

    def live(self) -> Generation | None:
        try:
            (name,) = self._connection.request("GET", f"/{self._layout.alias}/_alias")
        except RefusedError as refusal:
            if refusal.status == 404:
                return None
            raise
        return self.get(name)

    def get(self, index: str) -> Generation | None:
        record = self._records.get(index)
        return Generation(**record) if record else None

    def all(self) -> list[Generation]:
        """Oldest first."""
        return sorted((Generation(**each) for each in self._records.all().values()), key=lambda each: each.created)

    def save(self, generation: Generation) -> None:
        self._records.put(generation.index, asdict(generation))

    def is_current(self, generation: Generation) -> bool:
        return (generation.mappings, generation.shards) == (mappings_version(), self._layout.settings.shards)

    def index_name(self, sequence: int) -> str:
        return self._layout.index(f"g{sequence}").name

    def create(self, generation: Generation, tags: Iterable[str]) -> None:
        mapping = mappings.load("generation")
        probabilities = {field_name(tag): {"type": "float", "index": False} for tag in tags}
        mapping["properties"]["probability"]["properties"] = probabilities
        generation.mappings, generation.shards = mappings_version(), self._layout.settings.shards
        settings = {"number_of_shards": generation.shards, "analysis": mappings.load("analysis")}
        self._layout.create(self.index(generation), mapping, settings)
        self.save(generation)

    def clone(self, source: Generation, generation: Generation) -> None:
        """Call under the write lock: the source takes no writes meanwhile."""
        generation.mappings, generation.shards = source.mappings, source.shards
        source.blocked = True
        self.save(source)
        try:
            self._connection.request("PUT", f"/{source.index}/_block/write")
            settings = self._layout.replication() | {"index.blocks.write": None}
            self._connection.request("POST", f"/{source.index}/_clone/{generation.index}", {"settings": settings})
        finally:
            self.unblock(source)
        self.save(generation)

    def unblock(self, generation: Generation) -> None:
        self._connection.request("PUT", f"/{generation.index}/_settings", {"index.blocks.write": None})
        generation.blocked = False
        self.save(generation)

    def make_live(self, generation: Generation, live: Generation | None) -> None:
        actions = [{"add": {"index": generation.index, "alias": self._layout.alias}}]
        if live:
            actions.insert(0, {"remove": {"index": live.index, "alias": self._layout.alias}})
        self._connection.request("POST", "/_aliases", {"actions": actions})

    def keep_only(self, kept: list[Generation]) -> None:
        """Also clears what failed runs left behind."""
        indices = {generation.index for generation in kept}
        for name, mark in self._layout.survey().items():
            if mark and name not in indices and re.search(r"-g\d+$", name):
                self._connection.request("DELETE", f"/{name}", ignore_unavailable=True)
        self._records.put_many(dict.fromkeys(self._records.all().keys() - indices))
        self._models.refresh()
        owners = list({model["owner"] for generation in kept for model in generation.models.values()})
        if unused := list(self._models.ids({"bool": {"must_not": {"terms": {"generation": owners}}}})):
            self._models.write((id, None) for id in unused)
            self._models.refresh()
            self._connection.request("POST", f"/{self._models.name}/_flush")

    def put_model(self, generation: Generation, part: str, data: bytes) -> None:
        chunks = [data[start : start + _CHUNK_BYTES] for start in range(0, len(data), _CHUNK_BYTES)]
        generation.models[part] = {"owner": generation.index, "chunks": len(chunks), "crc": zlib.crc32(data)}
        self._models.write(
            (id, {"id": id, "generation": generation.index, "data": base64.b64encode(chunk).decode()})
            for id, chunk in zip(_chunk_ids(generation, part), chunks, strict=True)
        )

    def get_model(self, generation: Generation, part: str) -> bytes:
        chunks = self._models.get(_chunk_ids(generation, part))
        data = b"".join(base64.b64decode(chunk["data"]) for chunk in chunks.values())
        if zlib.crc32(data) != generation.models[part]["crc"]:
            raise NotFoundError(f"The {part} of generation {generation.name} is gone from the engine.")
        return data


def _chunk_ids(generation: Generation, part: str) -> list[str]:
    model = generation.models[part]
    return [f"{model['owner']}/{part}/{number}" for number in range(model["chunks"])]
