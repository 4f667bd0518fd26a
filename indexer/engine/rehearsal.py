"""Runs the server once while Java records the classes that it loads. Later starts map them in, ready linked."""

import contextlib
import shutil

import httpx

from indexer.engine import locked
from indexer.engine.folder import Address, EngineFolder
from indexer.engine.node import Installation

RECORD_SECONDS = 600
INDEX = {
    "settings": {"number_of_replicas": 0},
    "mappings": {"properties": {"text": {"type": "text", "term_vector": "with_positions_offsets"}}},
}
SEARCH = {
    "query": {"bool": {"must": {"match_phrase": {"text": "germ line"}}, "filter": {"range": {"year": {"gt": 0}}}}},
    "aggs": {"years": {"terms": {"field": "year"}}},
    "highlight": {"type": "fvh", "fields": {"text": {}}},
    "sort": ["_score", "year"],
}


def rehearse(installation: Installation) -> None:
    folder = EngineFolder(installation.build / "rehearsal")
    folder.path.mkdir()
    address = locked.start(folder, installation, "-XX:AOTCacheOutput=classes.aot")
    try:
        with contextlib.suppress(httpx.TransportError):
            _exercise(address)
    finally:
        for engine in locked.processes(folder):
            engine.terminate()
    # The record is written on exit. Without it the engine works the same, and only starts more slowly.
    if locked.await_exit(folder, RECORD_SECONDS):
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(folder.home / "classes.aot", installation.class_cache)
        shutil.rmtree(folder.path)


def _exercise(address: Address) -> None:
    headers = {"Authorization": address.authorization, "Content-Type": "application/json"}
    with httpx.Client(base_url=f"{address.url}/papers", headers=headers, timeout=None, trust_env=False) as client:
        client.put("/", json=INDEX)
        client.post("/_bulk?refresh", content='{"index": {"_id": "1"}}\n{"text": "The germ line", "year": 2006}\n')
        client.post("/_close")
        client.post("/_open")
        client.get("/_doc/1")
        client.post("/_search", json=SEARCH)
