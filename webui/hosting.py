"""The site's place on the network: its names, its path behind a proxy, and the headers of every reply."""

import ipaddress
import socket
from collections.abc import Iterable
from functools import cache
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request
from werkzeug.exceptions import BadRequest

from webui.current import library

POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'"
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def under_prefix(app: WSGIApplication, path: str) -> WSGIApplication:
    """Links get the path of `site.url`, whether or not the proxy takes it off each request."""
    prefix = path.encode().decode("latin-1")

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if f"{environ['PATH_INFO']}/".startswith(f"{prefix}/"):
            environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(prefix) or "/"
        environ["SCRIPT_NAME"] = prefix
        return app(environ, start_response)

    return mounted if prefix else app


def check_host() -> None:
    """Another site can point its own name at this machine, and its scripts could then read these pages."""
    name = urlsplit(f"//{request.host}").hostname or ""
    public = urlsplit(library().settings.site.url).hostname
    if name not in ("localhost", public) and not _is_address(name) and name not in _machine_names():
        raise BadRequest("This site does not answer to that name. To use it, put the address in the setting site.url.")


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


@cache
def _machine_names() -> set[str]:
    name = socket.gethostname().lower()
    return {name, f"{name.partition('.')[0]}.local", socket.getfqdn().lower()}
