"""Requests to a public service: within its rate, tried again when it falters, and with no key in any message."""

import json
import re
import threading
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote_plus

import httpx

from indexer import progress
from indexer.errors import SourceError

WAITS = (0.5, 1, 2, 4, 8, 16)  # Seconds before each further try.
_TRIES_TO_CONNECT = 3
_LONGEST_WAIT = 120
_LARGEST_REPLY = 200 << 20


class BadReplyError(Exception):
    """A reply that is not what was asked for, whatever its status says. Another try may do better."""

    def __init__(self, what: str, wait: float = 0) -> None:
        super().__init__(what)
        self.wait = wait


class _Pace:
    """Shared by all the clients of a service, since its limit is on the caller."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last = 0.0

    def wait(self, gap: float) -> None:
        with self._lock:
            time.sleep(max(0, self._last + gap - time.monotonic()))
            self._last = time.monotonic()


_PACES: dict[str, _Pace] = {}


class Client:
    def __init__(self, name: str, url: str, per_second: float, secret: str = "") -> None:
        self._name, self._url, self._secret = name, url.rstrip("/"), secret
        self._gap = 1.1 / per_second
        self._pace = _PACES.setdefault(self._url, _Pace())
        self._http = httpx.Client(timeout=httpx.Timeout(120, connect=15), headers={"User-Agent": "litgrove"})

    def close(self) -> None:
        self._http.close()

    def ask[Reply](self, path: str, form: dict[str, str] | None, parse: Callable[[bytes], Reply]) -> Reply:
        """A form is posted, so that neither a long query nor a key is ever in a URL. A GET's 404 is an empty reply."""
        waits = list(WAITS)
        while True:
            try:
                return parse(self._exchange(path, form))
            except httpx.InvalidURL, httpx.UnsupportedProtocol:
                raise SourceError(f"The address set for {self._name} is not a web address. Correct it.") from None
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                cause, least = f"it can't be reached: {error}", 0.0
                del waits[max(0, len(waits) - len(WAITS) + _TRIES_TO_CONNECT - 1) :]
            except httpx.HTTPError as error:
                cause, least = f"the connection broke: {type(error).__name__}", 0.0
            except BadReplyError as error:
                cause, least = str(error), error.wait
            if not waits:
                raise SourceError(
                    f"{self._name} did not answer properly ({self._safe(cause)}). "
                    "Check the network and try again later: a fetch goes on where it stopped."
                )
            progress.tick(f"{self._name} did not answer properly; trying again")
            time.sleep(max(waits.pop(0), least))

    def refusal(self, why: str) -> SourceError:
        return SourceError(f"{self._name} refused the request ({self._safe(why)}). Check the query and the settings.")

    def _exchange(self, path: str, form: dict[str, str] | None) -> bytes:
        self._pace.wait(self._gap)
        body = bytearray()
        with self._http.stream("POST" if form else "GET", f"{self._url}/{path}", data=form) as response:
            for block in response.iter_bytes():
                body += block
                if len(body) > _LARGEST_REPLY:
                    raise SourceError(f"{self._name} sent more than {_LARGEST_REPLY >> 20} MB in one reply.")
        status = response.status_code
        if status == 200 or (status == 404 and not form):
            return bytes(body) if status == 200 else b""
        if b"API key invalid" in body:
            raise SourceError(f"{self._name} does not accept the API key. Correct NCBI_API_KEY, or unset it.")
        if status in (400, 408, 429) or status >= 500:  # NCBI answers 400 when it is overloaded, too.
            wait = response.headers.get("Retry-After", "")
            raise BadReplyError(f"status {status}", min(int(wait), _LONGEST_WAIT) if wait.isdecimal() else 0)
        raise self.refusal(f"status {status}")

    def _safe(self, text: str) -> str:
        for secret in filter(None, (self._secret, quote_plus(self._secret))):
            text = text.replace(secret, "[key]")
        return re.sub(r"\s+", " ", text).strip()[:200]


def json_object(body: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(body, strict=False)  # NCBI leaves line breaks in its error messages.
    except ValueError, RecursionError:
        reply = None
    if not isinstance(reply, dict):
        raise BadReplyError("its reply is not JSON")
    return reply
