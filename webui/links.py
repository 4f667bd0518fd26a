"""The addresses of pages. The static site has functions of the same names, so both share their templates."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from urllib.parse import quote, quote_plus, urlsplit

from flask import current_app, request

from indexer.paper import Paper
from indexer.search.request import REPEATABLE, SearchRequest
from indexer.search.shapes import Choice
from webui.current import library

ASSETS = Path(__file__).with_name("static")
# What browsers and proxies leave alone in a path. Any other id goes in the query.
_PLAIN_ID = re.compile(r"\w[^/\\\s%]*(/\w[^/\\\s%]*)*")
_PLAIN_VALUE = re.compile(r"[\w :,/.-]*", re.ASCII)


def page_url(path: str, parameters: Iterable[tuple[str, object]] = ()) -> str:
    query = "&".join(f"{_quoted(name)}={_quoted(str(value))}" for name, value in parameters)
    return f"{current_app.extensions['prefix']}{path}{'?' * bool(query)}{query}"


def search_url(search: SearchRequest | None = None, path: str = "/search", **parameters: object) -> str:
    """`search_url(request)`, or `search_url(category=tag)`. With `path`, another page about the same search."""
    return page_url(path, [*(search.parameters() if search else ()), *parameters.items()])


class Refinements:
    """Links from a search to its neighbours. A page has hundreds, so most are one string added to another."""

    def __init__(self, search: SearchRequest, categories_with_trees: Collection[str]) -> None:
        self._search, self._roots = search, categories_with_trees
        self._start = _open_ended(search.on_page(1))
        self._starts_without: dict[str, str] = {}

    def toggle(self, choice: Choice) -> str:
        if choice.chosen:
            return search_url(self._search.toggled(choice.parameter, choice.setting))
        if choice.parameter in REPEATABLE:
            return f"{self._start}{choice.parameter}={_quoted(choice.setting)}"
        return self.only(choice.parameter, choice.setting)

    def node(self, id: str) -> str:
        """A root is asked for as its category, which brings probabilities and reviews, unless another is chosen."""
        if id not in self._roots or any(tag != id and tag in self._roots for tag in self._search.category):
            return self.only("cluster", id)
        start = self._start_without("cluster", id)
        return start[:-1] if id in self._search.category else f"{start}category={_quoted(id)}"

    def only(self, parameter: str, setting: str) -> str:
        """With this as the parameter's one value."""
        return f"{self._start_without(parameter, setting)}{parameter}={_quoted(setting)}"

    def _start_without(self, parameter: str, setting: str) -> str:
        if parameter not in self._starts_without:
            # Choosing a value also drops the parameters that exclude it.
            cleared = self._search.without(parameter).toggled(parameter, setting).without(parameter)
            self._starts_without[parameter] = _open_ended(cleared)
        return self._starts_without[parameter]


def _open_ended(search: SearchRequest) -> str:
    url = search_url(search)
    return url + ("&" if "?" in url else "?")


def category_url(tag: str) -> str:
    return page_url(f"/search?category={_quoted(tag)}")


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


def _quoted(value: str) -> str:
    """Most values on a page are only words, and `quote_plus` takes several times as long over them."""
    return value.replace(" ", "+") if _PLAIN_VALUE.fullmatch(value) else quote_plus(value, ":,/")


@cache
def _version(name: str) -> str:
    return f"{int((ASSETS / name).stat().st_mtime):x}"


def links_out(paper: Paper) -> list[tuple[str, str, str]]:
    """For each public identifier: where it leads, the identifier, and the address."""
    places = [
        ("DOI", paper.doi, "https://doi.org/{}"),
        ("PubMed", paper.pmid, "https://pubmed.ncbi.nlm.nih.gov/{}/"),
        ("PMC", paper.pmcid, "https://pmc.ncbi.nlm.nih.gov/articles/{}/"),
    ]
    return [(name, id, address.format(quote(id))) for name, id, address in places if id]
