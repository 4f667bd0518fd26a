"""Requests to whichever engine answers, with retries, and each failure as one clear sentence."""

import base64
import os
import re
import ssl
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import orjson

from indexer.errors import EngineError
from indexer.settings import EngineSettings
from indexer.store.clients import (
    CONNECT_SECONDS,
    Client,
    ElasticsearchClient,
    Endpoint,
    NoAnswerError,
    OpenSearchClient,
    Request,
)

Json = dict[str, Any]

RETRY_WAITS = (0.1, 0.3, 1, 2, 4, 8, 15)
_RECONNECT_WAITS = (0.1, 0.3)
_PASSING_FAULTS = (429, 502, 503, 504)
# The loss of a node shows as one of these, under any status.
_NODE_LOST = re.compile(
    "(node_(closed|disconnected|not_connected)|no_shard_available_action|search_context_missing"
    "|(connect_|send_request_)?transport|illegal_index_shard_state|shard_not_found|task_cancelled)_exception"
)


class RefusedError(EngineError):
    """The engine answered, with an error."""

    def __init__(self, status: int, reply: object) -> None:
        error = reply.get("error", reply) if isinstance(reply, dict) else None
        cause = (error.get("root_cause") or [error])[0] if isinstance(error, dict) else {"reason": error}
        self.status, self.kind = status, str(cause.get("type", ""))
        reason = str(cause.get("reason") or self.kind or "no reason given")[:300]
        if status == 401:
            message = (
                "The engine refused the login. Check engine.username and the password in LITGROVE_PASSWORD, "
                "or the API key in LITGROVE_API_KEY."
            )
        elif self.kind == "cluster_block_exception" and status != 503:
            message = f"The engine takes no writes, most likely as its disk is nearly full. Free some space. ({reason})"
        elif status == 403:
            message = f"The engine's user lacks a privilege that litgrove needs: {reason}"
        elif status == 413:
            message = "The engine, or a proxy in front of it, refused a request as too large. Let it take 100 MB."
        elif status < 400:
            message = "Something other than the engine answered, such as a proxy's own page. Check engine.url."
        else:
            message = f"The engine refused a request with status {status}: {reason}"
        super().__init__(message)

    @property
    def may_pass(self) -> bool:
        if self.kind == "cluster_block_exception":
            return self.status == 503
        return self.status in _PASSING_FAULTS or bool(_NODE_LOST.fullmatch(self.kind))


class Connection:
    def __init__(self, locate: Callable[[], Endpoint]) -> None:
        """`locate` is asked again after a lost connection, since the embedded engine may have moved."""
        self._locate = locate
        self._connected: tuple[Endpoint, Client] | None = None
        self._turn = 0  # The host to try first. It is used until it fails.

    def request(self, method: str, path: str, body: Json | None = None, **params: object) -> Any:
        return self._retrying(Request(method, path, _texts(params), None if body is None else orjson.dumps(body)))

    def request_lines(self, path: str, lines: Iterable[bytes], **params: object) -> Any:
        return self._retrying(Request("POST", path, _texts(params), b"\n".join([*lines, b""]), "application/x-ndjson"))

    def _retrying(self, request: Request) -> Any:
        waits, reconnects, is_repeat = iter(RETRY_WAITS), iter(_RECONNECT_WAITS), False
        while True:
            try:
                endpoint, client = self._connected = self._connected or self._connect()
                return _answer(client, request)
            except NoAnswerError as error:
                self._move_on()
                if (wait := next(reconnects, None)) is None:
                    raise _unreachable(endpoint, [error]) from None
            except RefusedError as refusal:
                if is_repeat and refusal.kind == "resource_already_exists_exception":
                    return {}  # The first try made the index, and only its answer was lost.
                if refusal.status in (401, 502, 503, 504):
                    self._move_on()
                if not refusal.may_pass or (wait := next(waits, None)) is None:
                    raise
            is_repeat = True
            time.sleep(wait)

    def _move_on(self) -> None:
        self._connected, self._turn = None, self._turn + 1

    def _connect(self) -> tuple[Endpoint, Client]:
        endpoint = self._locate()
        if endpoint.embedded:
            return endpoint, OpenSearchClient(endpoint.urls[0], endpoint, endpoint.patience)
        first, silences = self._turn % len(endpoint.urls), []
        for url in endpoint.urls[first:] + endpoint.urls[:first]:
            try:
                return endpoint, _client_for(url, endpoint)
            except NoAnswerError as error:
                silences.append(error)
        raise _unreachable(endpoint, silences)


def server_endpoint(settings: EngineSettings, folder: Path) -> Endpoint:
    authorization = ""
    if key := os.environ.get("LITGROVE_API_KEY", "").strip().removeprefix("ApiKey "):
        if not re.fullmatch("[!-~]+", key):
            raise EngineError("LITGROVE_API_KEY holds spaces or other characters that no API key has. Copy it again.")
        authorization = f"ApiKey {_base64(key) if ':' in key else key}"  # Kibana also shows keys as id:key.
    elif settings.username:
        authorization = basic_authorization(settings.username, os.environ.get("LITGROVE_PASSWORD", ""))
    urls = [_with_port(url.strip()) for url in settings.url.split(",") if url.strip()]
    tls = trusting(settings, folder) if any(url.startswith("https") for url in urls) else None
    return Endpoint(urls, authorization, tls)


def basic_authorization(username: str, password: str) -> str:
    return f"Basic {_base64(f'{username}:{password}')}"


def trusting(settings: EngineSettings, folder: Path) -> ssl.SSLContext:
    """Not Python's default context, which refuses the authority that Elasticsearch makes for itself."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    if not settings.ca_file:
        import certifi

        context.load_default_certs()
        context.load_verify_locations(certifi.where())  # Python on macOS does not see the system's authorities.
        return context
    path = folder / Path(settings.ca_file).expanduser()
    try:
        context.load_verify_locations(path)
    except OSError as error:
        why = "it holds no certificate in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
        raise EngineError(f"The setting engine.ca_file names {path}, which can't be used: {why}.") from None
    return context


def _client_for(url: str, endpoint: Endpoint) -> Client:
    status, reply = OpenSearchClient(url, endpoint, CONNECT_SECONDS * 3).send(Request("GET", "/", {}))
    if status in (401, 403, *_PASSING_FAULTS):
        raise RefusedError(status, reply)
    version = reply.get("version") if isinstance(reply, dict) else None
    if not isinstance(version, dict) or "tagline" not in reply:
        raise EngineError(f"{url} answers, but not as Elasticsearch or OpenSearch. Check engine.url.")
    if "OpenSearch" in reply["tagline"]:
        return OpenSearchClient(url, endpoint, endpoint.patience)
    if re.match(r"[0-7]\.", version["number"]):
        raise EngineError(f"{url} is Elasticsearch {version['number']}, and litgrove needs 8.19 or later.")
    return ElasticsearchClient(url, endpoint)


def _answer(client: Client, request: Request) -> Any:
    status, reply = client.send(request)
    if status >= 300 or reply is None:
        raise RefusedError(status, reply)
    return reply


def _unreachable(endpoint: Endpoint, silences: Iterable[BaseException]) -> EngineError:
    if endpoint.embedded:
        return EngineError("The library's search engine stopped answering. Any litgrove command starts it again.")
    where = ", ".join(endpoint.urls)
    for silence in silences:
        if found := re.search(r"certificate verify failed: ([^(]+?)\.? \(", str(silence.__cause__)):
            return EngineError(
                f"The certificate of {where} is not trusted ({found[1]}). "
                "Set engine.ca_file to its signer's, and use a name that it was made for."
            )
    return EngineError(
        f"Nothing answers at {where}. Check that it is running, and engine.url's port and http or https."
    )


def _with_port(url: str) -> str:
    """Elasticsearch's client insists on a port."""
    try:
        parts = urlsplit(url.rstrip("/"))
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        host = ""
    if not host or not re.fullmatch(r"[\w.:-]+", host):
        raise EngineError(f"{url}, in engine.url, is not an address such as https://example.org:9200.")
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}:{port}{parts.path}"


def _texts(params: dict[str, object]) -> dict[str, str]:
    return {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in params.items()}


def _base64(text: str) -> str:
    return base64.b64encode(os.fsencode(text)).decode()
