"""The seam between the two engines. A client sends one request to one host, and gives back the status and the body."""

import logging
import ssl
from contextlib import suppress
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlencode, urlsplit

import orjson

CONNECT_SECONDS = 10
POOL_SIZE = 32


class Endpoint(NamedTuple):
    urls: list[str]
    authorization: str = ""
    tls: ssl.SSLContext | None = None
    embedded: bool = False

    def headers(self) -> dict[str, str]:
        return {"authorization": self.authorization} if self.authorization else {}

    @property
    def patience(self) -> float:
        """In seconds. A machine that lost power says nothing, so give up on it sooner when there is another."""
        return 300 if len(self.urls) == 1 else 60


class Request(NamedTuple):
    method: str
    path: str
    params: dict[str, str]
    body: bytes | None = None
    kind: str = "application/json"

    def headers(self) -> dict[str, str]:
        return {"accept": "application/json"} | ({"content-type": self.kind} if self.body else {})


class NoAnswerError(Exception):
    """The host did not answer. The cause says why."""


class Client(Protocol):
    def send(self, request: Request) -> tuple[int, Any]:
        """The body is None unless it is the engine's JSON."""


class OpenSearchClient:
    """Plain HTTP: the vendor's client would take longer to import than a search takes."""

    def __init__(self, url: str, endpoint: Endpoint, patience: float) -> None:
        import urllib3

        self._headers, self._root = endpoint.headers(), urlsplit(url).path
        self._pool = urllib3.connection_from_url(
            url,
            maxsize=POOL_SIZE,
            retries=False,
            timeout=urllib3.Timeout(connect=CONNECT_SECONDS, read=patience),
            **_tls(url, endpoint),
        )

    def send(self, request: Request) -> tuple[int, Any]:
        from urllib3.exceptions import HTTPError

        target = f"{self._root}{request.path}?{urlencode(request.params)}".removesuffix("?")
        try:
            response = self._pool.urlopen(request.method, target, request.body, self._headers | request.headers())
        except HTTPError as error:
            raise NoAnswerError from error
        with suppress(orjson.JSONDecodeError):
            return response.status, orjson.loads(response.data)
        return response.status, None


class ElasticsearchClient:
    def __init__(self, url: str, endpoint: Endpoint) -> None:
        from elasticsearch import Elasticsearch, serializer

        logging.getLogger("elastic_transport").setLevel(logging.CRITICAL)
        self._client = Elasticsearch(
            url,
            headers=endpoint.headers(),
            serializer=serializer.OrjsonSerializer(),
            request_timeout=endpoint.patience,
            connections_per_node=POOL_SIZE,
            max_retries=0,
            **_tls(url, endpoint),
        )

    def send(self, request: Request) -> tuple[int, Any]:
        from elasticsearch import ApiError, TransportError, UnsupportedProductError

        method, path, params, body, _ = request
        try:
            response = self._client.perform_request(method, path, params=params, headers=request.headers(), body=body)
            status, reply = response.meta.status, response.body
        except UnsupportedProductError as error:
            return error.status_code, None
        except ApiError as error:
            status, reply = error.status_code, error.body
        except TransportError as error:
            raise NoAnswerError from error
        return status, reply if isinstance(reply, dict | list) else None


def _tls(url: str, endpoint: Endpoint) -> dict[str, Any]:
    return {"ssl_context": endpoint.tls} if url.startswith("https") else {}
