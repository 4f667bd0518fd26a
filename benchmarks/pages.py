"""The results page and the API over HTTP, against the same requests sent straight to the engine.

The engine's cache of counts is cleared before each request, as most searches are new to it.
"""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

import orjson
import waitress

from benchmarks import libraries
from benchmarks.ratio import Ratio
from indexer.library import Library
from indexer.store.clients import OpenSearchClient, Request
from webui.app import create_app

QUERIES = (
    *("cell", "protein expression", "autophagy", "mouse brain", "T cell activation", '"stem cells"', "insulin"),
    *("DNA repair", "mitochondria OR chloroplast", "phosphoryl*", "RNA interference", "infection NOT virus"),
    *("kinase signaling pathway", "title:receptor", "synaptic plasticity", "gene regulation evolution"),
)
TEXT_FIELDS = ("title", "abstract", "body", "results", "methods", "captions")
ROUNDS = 6

Job = Callable[[], object]


class Sent(NamedTuple):
    method: str
    path: str
    body: bytes | None = None
    kind: str = "application/json"


class Wire:
    """One open connection. Replies are read and not parsed."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self._connection, self._headers = HTTPConnection(urlsplit(url).netloc), headers

    def send(self, *requests: Sent) -> None:
        for method, path, body, kind in requests:
            self._connection.request(method, path, body, self._headers | {"content-type": kind})
            reply = self._connection.getresponse()
            if (text := reply.read()) and reply.status != 200:
                raise RuntimeError(f"{path} answered {reply.status}: {text[:300]!r}")


def run(data: Path) -> Iterator[Ratio]:
    yield from compared(libraries.abstracts(data), "abstracts")
    yield from compared(libraries.full_texts(data), "full texts")


def compared(library: Library, kind: str, rounds: int = ROUNDS) -> Iterator[Ratio]:
    engine, clear_cache = _engine(library)
    with _site(library) as site:
        pages, calls = _visits("/search", _searches(library)), _visits("/api/search", _searches(library))
        searching = partial(Sent, "POST", f"/{library.view().index.name}/_search")
        for_pages, for_calls = ([_caused_by(site, each) for each in visits] for visits in (pages, calls))
        page, bare, api, bare_api, match, unmarked = _p95s(
            [
                [partial(site.send, each) for each in pages],
                [partial(engine.send, *each) for each in for_pages],
                [partial(site.send, each) for each in calls],
                [partial(engine.send, *each) for each in for_calls],
                [partial(engine.send, searching(_plain_match(query, snippets=True))) for query in QUERIES],
                [partial(engine.send, searching(_plain_match(query, snippets=False))) for query in QUERIES],
            ],
            clear_cache,
            rounds,
        )
        yield Ratio(f"the results page, {kind}, p95", page, "the bare engine, same requests", bare, "ms")
        yield Ratio("… those requests", bare, "a plain match with snippets", match, "ms")
        yield Ratio("… those requests", bare, "a plain match without snippets", unmarked, "ms")
        yield Ratio("… `/api/search`", api, "the bare engine, same requests", bare_api, "ms")
        some = [{"q": query} for query in QUERIES[:6]]
        jobs = [[partial(site.send, each) for each in _visits(f"/api/search{end}", some)] for end in ("/clusters", "")]
        clustered, searched = _p95s(jobs, clear_cache, -(-rounds // 2))
        yield Ratio("… clustering a search’s results", clustered, "the search", searched, "ms")


def page_p95(library: Library) -> float:
    """The results page's time, in milliseconds."""
    with _site(library) as site:
        jobs = [partial(site.send, each) for each in _visits("/search", _searches(library))]
        return _p95s([jobs], _engine(library)[1], ROUNDS)[0]


def _searches(library: Library) -> list[dict[str, str]]:
    """Queries alone; then browsing, and searching in a cluster and under a filter."""
    root = max(library.tree(), key=lambda root: root["size"])
    cluster, year = root["children"][0]["id"], library.search()["facets"]["year"][-1]["value"]
    narrowed = [{}, {"cluster": cluster}, {"q": "cell", "cluster": root["id"]}, {"q": "protein", "year": str(year)}]
    return [*({"q": query} for query in QUERIES), *narrowed]


def _visits(path: str, searches: Sequence[dict[str, str]]) -> list[Sent]:
    return [Sent("GET", f"{path}?{urlencode(search)}") for search in searches]


def _plain_match(query: str, snippets: bool) -> bytes:
    body = {"query": {"multi_match": {"query": query, "fields": TEXT_FIELDS}}, "size": 20, "_source": ["title"]}
    highlight = {"number_of_fragments": 2, "fields": {field: {} for field in TEXT_FIELDS}}
    return orjson.dumps(body | {"highlight": highlight} if snippets else body)


def _caused_by(site: Wire, visit: Sent) -> list[Sent]:
    """What the site asks of the engine for this visit, once it has loaded the generation's models."""
    sent, send = [], OpenSearchClient.send

    def noting(client: OpenSearchClient, request: Request) -> Any:
        method, path, params, body, kind = request
        sent.append(Sent(method, f"{path}?{urlencode(params)}", body, kind))
        return send(client, request)

    site.send(visit)
    with patch.object(OpenSearchClient, "send", noting):
        site.send(visit)
    return sent


def _p95s(groups: Sequence[Sequence[Job]], before_each: Job, rounds: int) -> list[float]:
    """The groups take turns, so that a slow spell of the machine falls on all. The first round warms up."""
    times: list[list[float]] = [[] for _ in groups]
    for _ in range(rounds + 1):
        for jobs, taken in zip(groups, times, strict=True):
            for job in jobs:
                before_each()
                started = time.perf_counter()
                job()
                taken.append(1000 * (time.perf_counter() - started))
    kept = (sorted(taken[len(jobs) :]) for jobs, taken in zip(groups, times, strict=True))
    return [each[int(0.95 * (len(each) - 1))] for each in kept]


def _engine(library: Library) -> tuple[Wire, Job]:
    clearing = Sent("POST", f"/{library.view().index.name}/_cache/clear?request=true")
    endpoint = library._locate()
    wire = Wire(endpoint.urls[0], endpoint.headers())
    return wire, partial(wire.send, clearing)


@contextmanager
def _site(library: Library) -> Iterator[Wire]:
    server = waitress.create_server(create_app(library), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    yield Wire(f"http://127.0.0.1:{server.effective_port}", {})
    server.task_dispatcher.shutdown()
