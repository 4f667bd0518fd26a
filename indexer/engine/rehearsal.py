"""Runs the server once while Java records the classes that it loads. Later starts map them in, ready linked."""

import contextlib
import json
import shutil

import httpx

import mappings
from indexer.engine import locked
from indexer.engine.folder import Address, EngineFolder
from indexer.engine.node import Installation

RECORD_SECONDS = 600
PHRASE = {"multi_match": {"query": "germ line", "type": "phrase", "fields": ["title", "abstract"]}}
SEARCH = {
    "query": {"bool": {"must": PHRASE, "should": {"constant_score": {"filter": {"range": {"year": {"gt": 0}}}}}}},
    "aggs": {"ids": {"terms": {"field": "id"}}, "some": {"filters": {"filters": [{"terms": {"id": ["1"]}}]}}},
    "sort": ["_score", "year", "id"],
}
PAPER = {"id": "1", "title": "The germ line", "year": 2006}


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
        settings = {"number_of_replicas": 0, "analysis": mappings.load("analysis")}
        client.put("/", json={"settings": settings, "mappings": mappings.load("generation")})
        client.post("/_bulk?refresh", content=f'{{"index": {{"_id": "1"}}}}\n{json.dumps(PAPER)}\n')
        client.post("/_close")
        client.post("/_open")
        client.get("/_doc/1")
        client.post("/_msearch", content=f"{{}}\n{json.dumps(SEARCH)}\n")
