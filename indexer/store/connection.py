"""Requests to whichever engine answers, with retries, and each failure as one clear sentence."""

import base64
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import orjson

from indexer.errors import EngineError
from indexer.settings import EngineSettings
from indexer.store.clients import Client, ElasticsearchClient, Endpoint, NoAnswerError, OpenSearchClient

Json = dict[str, Any]

RETRY_WAITS = (0.1, 0.3, 1, 2, 4, 8, 15)
PASSING_FAULTS = (429, 502, 503, 504)


class RefusedError(EngineError):
    """The engine answered, with an error."""

    def __init__(self, status: int, reply: object) -> None:
        error = reply.get("error", reply) if isinstance(reply, dict) else reply
        cause = (error.get("root_cause") or [error])[0] if isinstance(error, dict) else {"reason": str(error)}
        self.status, self.kind = status, str(cause.get("type", ""))
        reason = str(cause.get("reason", ""))[:300]
        if status == 401:
            message = "The engine refused the password or API key. Check LITGROVE_PASSWORD or LITGROVE_API_KEY."
        elif self.kind == "cluster_block_exception" and status != 503:
            message = f"The engine takes no writes, most likely as its disk is nearly full. Free some space. ({reason})"
        elif status == 403:
            message = f"The engine's user lacks a privilege that litgrove needs: {reason}"
        else:
            message = f"The engine refused a request with status {status}: {reason or self.kind}"
        super().__init__(message)

    @property
    def may_pass(self) -> bool:
        return self.status in PASSING_FAULTS and (self.kind != "cluster_block_exception" or self.status == 503)


def server_endpoint(settings: EngineSettings, folder: Path) -> Endpoint:
    authorization = ""
    if key := os.environ.get("LITGROVE_API_KEY"):
        authorization = f"ApiKey {key.strip()}"
    elif settings.username:
        login = f"{settings.username}:{os.environ.get('LITGROVE_PASSWORD', '')}"
        authorization = f"Basic {base64.b64encode(login.encode()).decode()}"
    ca_file = str(folder / Path(settings.ca_file).expanduser()) if settings.ca_file else ""
    if ca_file and not Path(ca_file).is_file():
        raise EngineError(f"The setting engine.ca_file names {ca_file}, which is not a file.")
    return Endpoint([_with_port(url.strip()) for url in settings.url.split(",") if url.strip()], authorization, ca_file)


def _with_port(url: str) -> str:
    """Elasticsearch's client insists on a port."""
    parts = urlsplit(url.rstrip("/"))
    try:
        port = "" if parts.port else {"http": ":80", "https": ":443"}[parts.scheme]
    except ValueError:
        raise EngineError(f"The port in engine.url, {url}, is not a number.") from None
    return parts._replace(netloc=parts.netloc + port).geturl()


class Connection:
    def __init__(self, locate: Callable[[], Endpoint]) -> None:
        """`locate` is asked again after a lost connection, since the embedded engine may have moved."""
        self._locate = locate
        self._connected: tuple[Endpoint, Client] | None = None

    def request(self, method: str, path: str, body: Json | None = None, **params: object) -> Any:
        return self._retrying(method, path, params, None if body is None else orjson.dumps(body), "application/json")

    def request_lines(self, path: str, lines: Iterable[bytes], **params: object) -> Any:
        return self._retrying("POST", path, params, b"\n".join([*lines, b""]), "application/x-ndjson")

    def _retrying(self, method: str, path: str, params: dict[str, object], body: bytes | None, kind: str) -> Any:
        query = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in params.items()}
        waits, reconnected = iter(RETRY_WAITS), False
        while True:
            endpoint, client = self._connected = self._connected or self._connect()
            try:
                status, reply = client.send(method, path, dict(query), body, kind)
            except NoAnswerError as error:
                self._connected = None
                if reconnected:
                    raise _unreachable(endpoint, error) from None
                reconnected = True
                time.sleep(RETRY_WAITS[1])
                continue
            if status == 200 and reply is not None:
                return reply
            refusal = RefusedError(status, reply)
            if status == 401:
                self._connected = None
            if not refusal.may_pass or (wait := next(waits, None)) is None:
                raise refusal
            time.sleep(wait)

    def _connect(self) -> tuple[Endpoint, Client]:
        endpoint = self._locate()
        client = OpenSearchClient(endpoint)
        if endpoint.embedded:
            return endpoint, client
        try:
            status, reply = client.send("GET", "/", {}, None, "application/json")
        except NoAnswerError as error:
            raise _unreachable(endpoint, error) from None
        if status in (401, 403, *PASSING_FAULTS):
            raise RefusedError(status, reply)
        if not isinstance(reply, dict) or not isinstance(reply.get("version"), dict):
            raise EngineError(f"{endpoint.urls[0]} answers, but not as Elasticsearch or OpenSearch. Check engine.url.")
        is_opensearch = reply["version"].get("distribution") == "opensearch"
        return endpoint, client if is_opensearch else ElasticsearchClient(endpoint)


def _unreachable(endpoint: Endpoint, error: NoAnswerError) -> EngineError:
    if endpoint.embedded:
        return EngineError("The library's search engine stopped answering. Any litgrove command starts it again.")
    if "certificate" in str(error).lower():
        return EngineError(f"The certificate of {endpoint.urls[0]} is not trusted. Set engine.ca_file to its signer's.")
    return EngineError(f"Nothing answers at {', '.join(endpoint.urls)}. Check that it is running, and engine.url.")
