"""The addresses of pages. The static site has functions of the same names, so both share their templates."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from flask import request

from indexer.search.request import SearchRequest
from webui.current import library

ASSETS = Path(__file__).with_name("static")
# What browsers and proxies leave alone in a path. Any other id goes in the query.
_PLAIN_ID = re.compile(r"\w[^/\\\s%]*(/\w[^/\\\s%]*)*")


def page_url(path: str, parameters: Iterable[tuple[str, object]] = ()) -> str:
    query = urlencode(list(parameters), safe=":,/")
    return f"{quote(request.script_root)}{path}{'?' * bool(query)}{query}"


def search_url(search: SearchRequest | None = None, path: str = "/search", **parameters: object) -> str:
    """`search_url(request)`, or `search_url(category=tag)`. With `path`, another page about the same search."""
    return page_url(path, [*(search.parameters() if search else ()), *parameters.items()])


def paper_url(id: str) -> str:
    return thing_url("/paper", id)


def cluster_url(id: str) -> str:
    return thing_url("/cluster", id)


def thing_url(path: str, id: str) -> str:
    return page_url(f"{path}/{quote(id, safe='/:')}") if _PLAIN_ID.fullmatch(id) else page_url(path, [("id", id)])


def asset_url(name: str) -> str:
    return page_url(f"/static/{name}", [("v", _version(name))])


def here() -> str:
    """This page, for a form's `next`."""
    return page_url(quote(request.path), request.args.items(multi=True))


def absolute(url: str) -> str:
    public = urlsplit(library().settings.site.url or request.host_url)
    return f"{public.scheme}://{public.netloc}{url}"


@cache
def _version(name: str) -> str:
    return f"{int((ASSETS / name).stat().st_mtime):x}"
