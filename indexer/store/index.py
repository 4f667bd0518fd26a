"""Reading and writing one index."""

import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import batched, starmap
from typing import Any
from urllib.parse import quote

import orjson

from indexer.batches import batches
from indexer.errors import EngineError
from indexer.store.connection import RETRY_WAITS, Connection, Json, RefusedError

BULK_BYTES = 4 * 2**20
MAX_TERMS = 50_000
EVERYTHING: Json = {"match_all": {}}


def all_of(*filters: Json) -> Json:
    return {"bool": {"filter": list(filters)}}


class Index:
    """Every document has its own id in the field `id`, by which scans are ordered."""

    def __init__(self, connection: Connection, name: str) -> None:
        self.connection = connection
        self.name = name

    def path(self, id: str, endpoint: str = "_doc") -> str:
        return f"/{self.name}/{endpoint}/{quote(id, safe='')}"

    def get(self, ids: Iterable[str], fields: Sequence[str] = ()) -> dict[str, Json]:
        """Sees writes that searches don't see yet."""
        found: dict[str, Json] = {}
        params = {"_source_includes": ",".join(fields)} if fields else {}
        for batch in batched(ids, 1000):
            for wait in (*RETRY_WAITS, None):
                documents = self.connection.request("POST", f"/{self.name}/_mget", {"ids": batch}, **params)["docs"]
                if not (refusal := next((RefusedError(500, each) for each in documents if "error" in each), None)):
                    break
                if wait is None or not refusal.may_pass:
                    raise refusal
                time.sleep(wait)
            found |= {each["_id"]: each["_source"] for each in documents if each["found"]}
        return found

    def search(self, body: Json, **params: object) -> Json:
        reply: Json = self.connection.request(
            "POST", f"/{self.name}/_search", body, allow_partial_search_results=False, **params
        )
        return reply

    def search_many(self, bodies: Sequence[Json], filter_path: str = "") -> list[Json]:
        """One request for all. `filter_path` trims each reply."""
        header = orjson.dumps({"allow_partial_search_results": False})
        lines = (line for body in bodies for line in (header, orjson.dumps(body)))
        kept = ",".join(f"responses.{path}" for path in ("status", "error", *filter_path.split(",")))
        params = {"filter_path": kept} if filter_path else {}
        replies = (
            self.connection.request_lines(f"/{self.name}/_msearch", lines, **params)["responses"] if bodies else []
        )
        # Alone, a failed search is retried, or else raises.
        return [self.search(body) if "error" in reply else reply for body, reply in zip(bodies, replies, strict=True)]

    def count(self, query: Json = EVERYTHING) -> int:
        return int(self.search({"query": query, "size": 0, "track_total_hits": True})["hits"]["total"]["value"])

    def scan(
        self, query: Json = EVERYTHING, fields: Sequence[str] = (), sort: Sequence[Any] = (), size: int = 1000
    ) -> Iterator[Json]:
        """The source of every match, however many."""
        body = {"query": query, "size": size, "sort": [*sort, "id"], "_source": list(fields) or True}
        return (hit["_source"] for hit in self._pages(body, size))

    def ids(self, query: Json = EVERYTHING) -> Iterator[str]:
        body = {"query": query, "size": 10_000, "sort": ["id"], "stored_fields": "_none_"}
        return (hit["sort"][0] for hit in self._pages(body, 10_000))

    def _pages(self, body: Json, size: int) -> Iterator[Json]:
        def page(after: Json) -> list[Json]:
            reply = self.search(
                body | after | {"track_total_hits": False}, filter_path="took,hits.hits._source,hits.hits.sort"
            )
            hits: list[Json] = reply.get("hits", {}).get("hits", [])
            return hits

        hits = page({})
        # The engine prepares the next page while the caller works on this one.
        with ThreadPoolExecutor(1) as ahead:
            while len(hits) == size:
                following = ahead.submit(page, {"search_after": hits[-1]["sort"]})
                yield from hits
                hits = following.result()
        yield from hits

    def write(self, changes: Iterable[tuple[str, Json | None]]) -> None:
        """Stores each document, or deletes it for None, and returns once all are safe on disk."""
        with ThreadPoolExecutor(2) as senders:
            sending = []
            for bulk in batches(starmap(_operation, changes), len, BULK_BYTES):
                sending.append(senders.submit(self._send, bulk))
                if len(sending) > 2:
                    sending.pop(0).result()
            for sent in sending:
                sent.result()

    def _send(self, operations: list[bytes]) -> None:
        for wait in (*RETRY_WAITS, None):
            reply = self.connection.request_lines(
                f"/{self.name}/_bulk", operations, filter_path="errors,items.*.status,items.*.error"
            )
            if not reply["errors"]:
                return
            results = (next(iter(item.values())) for item in reply["items"])
            failed = [pair for pair in zip(operations, results, strict=True) if "error" in pair[1]]
            refusals = [RefusedError(result["status"], result) for _, result in failed]
            for refusal in refusals:
                if wait is None or not refusal.may_pass:
                    raise refusal
            operations = [operation for operation, _ in failed]
            time.sleep(wait or 0)

    def refresh(self) -> None:
        """Makes all that was written searchable."""
        for wait in RETRY_WAITS:
            if not self.connection.request("POST", f"/{self.name}/_refresh")["_shards"]["failed"]:
                return
            time.sleep(wait)
        raise EngineError(f"Some shards of {self.name} do not answer. Check the engine's health.")


def _operation(id: str, document: Json | None) -> bytes:
    if document is None:
        return orjson.dumps({"delete": {"_id": id}})
    return b"\n".join([orjson.dumps({"index": {"_id": id}}), orjson.dumps(document)])
