"""A loopback server in front of the tests' engine, with the manners of Elasticsearch or of OpenSearch."""

import json
import re
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import urllib3

GREETINGS = {
    "elasticsearch": {"version": {"number": "8.19.20", "build_flavor": "default"}, "tagline": "You Know, for Search"},
    "opensearch": {"version": {"number": "3.5.0", "distribution": "opensearch"}, "tagline": "The OpenSearch Project"},
}
_VERSIONED = re.compile(r"application/vnd\.elasticsearch\+(json|x-ndjson); ?compatible-with=8")


class Seen(NamedTuple):
    method: str
    target: str
    headers: dict[str, str]
    body: bytes


def refusal(status, kind, reason="refused"):
    cause = {"type": kind, "reason": reason}
    return status, {"error": {"root_cause": [cause], **cause}, "status": status}


class Loopback(ThreadingHTTPServer):
    """`answer` gives a status, a body and headers; or None, to hang up."""

    def __init__(self, answer, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.seen, self._connections = answer, [], []
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def process_request(self, connection, address):
        self._connections.append(connection)
        super().process_request(connection, address)

    def handle_error(self, connection, address):
        """Clients hang up, as on a certificate that they don't trust."""

    def server_close(self):
        self.shutdown()
        for connection in self._connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        request = Seen(self.command, self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.seen.append(request)
        if (answer := self.server.answer(request)) is None:
            self.close_connection = True
            return
        status, content, *more = answer
        kind = "text/html" if isinstance(content, str) else "application/json"
        content = json.dumps(content) if isinstance(content, dict) else content
        content = content.encode() if isinstance(content, str) else content
        self.send_response(status)
        for name, value in {"content-type": kind, "content-length": len(content), **dict(*more)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_PUT = do_POST = do_DELETE = do_GET

    def log_message(self, *arguments):
        pass


class Relay(Loopback):
    """Each of `faults` takes one request's place: it is an answer, or a function of the request."""

    def __init__(self, upstream, product, authorization="", tls=None, root=""):
        self.greeting, self.faults = GREETINGS[product], []
        self._upstream, self._product, self._authorization, self._root = upstream, product, authorization, root
        self._pool = urllib3.PoolManager(maxsize=32, retries=False, ssl_context=upstream.tls)
        super().__init__(self._answer, tls)
        self.url += root

    def _answer(self, request):
        if request.headers.get("authorization", "") != self._authorization:
            return refusal(401, "security_exception", "unable to authenticate")
        if self.faults:
            fault = self.faults.pop(0)
            return fault(request) if callable(fault) else fault
        return self.forward(request)

    def forward(self, request):
        assert request.target.startswith(f"{self._root}/")
        target, headers = request.target.removeprefix(self._root), {}
        accept, kind = request.headers.get("accept", ""), request.headers.get("content-type", "")
        if self._product == "elasticsearch":
            if kind and bool(_VERSIONED.fullmatch(kind)) != bool(_VERSIONED.fullmatch(accept)):
                return refusal(400, "media_type_header_exception", "Content-Type and Accept must agree on a version")
            kind = _VERSIONED.sub(r"application/\1", kind)
            headers["x-elastic-product"] = "Elasticsearch"
            if _VERSIONED.fullmatch(accept):
                headers["content-type"] = "application/vnd.elasticsearch+json;compatible-with=8"
        if target == "/":
            return 200, self.greeting, headers
        response = self._pool.request(
            request.method,
            self._upstream.urls[0] + target,
            body=request.body or None,
            headers=self._upstream.headers() | ({"content-type": kind} if kind else {}),
        )
        return response.status, response.data, headers
