"""Which indices make a library, and the mark by which litgrove knows its own."""

import hashlib
from functools import cache

import orjson

import mappings
from indexer.errors import EngineError
from indexer.settings import EngineSettings
from indexer.store.connection import Connection, Json, RefusedError
from indexer.store.index import Index

FORMAT = 1
LASTING = ("state", "papers", "decisions", "models", "runs")


@cache
def mappings_version() -> str:
    """Changes whenever the search index would be built differently."""
    definition = orjson.dumps([mappings.load("analysis"), mappings.load("generation")])
    return hashlib.blake2b(definition, digest_size=6).hexdigest()


class Layout:
    def __init__(self, connection: Connection, settings: EngineSettings) -> None:
        self.connection = connection
        self.settings = settings
        self.alias = f"{settings.prefix}-live"

    def index(self, part: str) -> Index:
        return Index(self.connection, f"{self.settings.prefix}-{part}")

    def survey(self) -> dict[str, Json | None]:
        """Each index under the prefix, with its mark, or None if this library did not make it."""
        pattern = f"/{self.settings.prefix}-*/_mapping"
        marks: dict[str, Json | None] = dict.fromkeys(
            self.connection.request("GET", f"/{self.settings.prefix}-*/_alias")
        )
        for name, index in self.connection.request("GET", pattern, filter_path="*.mappings._meta.litgrove").items():
            mark = index["mappings"]["_meta"]["litgrove"]
            if mark.get("prefix") == self.settings.prefix:
                marks[name] = mark
        return marks

    def prepare(self) -> None:
        """Makes the lasting indices that are missing, after making sure that it may."""
        marks = self.survey()
        for part in (*LASTING, "live"):
            name = self.index(part).name
            if name not in marks:
                continue
            if (mark := marks[name]) is None:
                raise EngineError(f"The engine has an index {name} that litgrove did not make. Change engine.prefix.")
            if mark["format"] > FORMAT:
                raise EngineError(
                    f"This library was stored by a newer litgrove (format {mark['format']}; this one reads up to "
                    f"{FORMAT}). Upgrade litgrove to open it."
                )
        for part in LASTING:
            if (index := self.index(part)).name not in marks:
                try:
                    self.create(index, mappings.load(part), {"number_of_shards": 1})
                except RefusedError as refusal:
                    if refusal.kind != "resource_already_exists_exception":
                        raise

    def create(self, index: Index, mapping: Json, settings: Json) -> None:
        mark = {"litgrove": {"format": FORMAT, "prefix": self.settings.prefix}}
        body = {"settings": self.replication() | settings, "mappings": mapping | {"_meta": mark}}
        self.connection.request("PUT", f"/{index.name}", body)

    def replication(self) -> Json:
        return {"index.auto_expand_replicas": f"0-{self.settings.replicas}"}
