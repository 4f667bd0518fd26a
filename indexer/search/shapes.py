"""What a search answers with. Text is never HTML: where it has hits, it comes in pieces."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from indexer.paper import Paper
from indexer.search.request import MAX_DEPTH, SearchRequest

Json = dict[str, Any]


class Shape:
    """A dataclass that can give itself as JSON."""

    __slots__ = ()

    def to_json(self) -> Json:
        return {each.name: _plain(getattr(self, each.name)) for each in fields(self)}  # type: ignore[arg-type]


def _plain(value: Any) -> Any:
    if hasattr(value, "to_json"):
        return value.to_json()
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


class Piece(NamedTuple):
    text: str
    hit: bool


@dataclass(slots=True)
class Snippet(Shape):
    section: str  # "Abstract", "Results", "Methods", "Caption", "Text", "Keywords", "MeSH", "Authors" or "Title".
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


class Link(NamedTuple):
    """A root or a cluster, by the id that `cluster=` takes."""

    id: str
    label: str


@dataclass(slots=True)
class Hit:
    """A paper in a list."""

    paper: Paper  # Without body, sections and references.
    title: list[Piece]
    snippets: list[Snippet]  # Where it matched, or why it is in the cluster; failing that, how its abstract starts.
    categories: dict[str, list[Json]]  # By scheme: {"name", "probability", "source": "curator" or "model"}.
    clusters: list[Link]  # Those that it is directly in.
    added: str
    full_text: bool
    withdrawn: bool  # Its source has deleted it.
    probability: float | None = None  # The model's, for the request's `focus` category.
    verdict: str | None = None  # "yes", "no" or "unsure": the curators', on the `focus` category.

    def to_json(self) -> Json:
        return self.paper.to_json() | {
            "title_pieces": _plain(self.title),
            "snippets": _plain(self.snippets),
            "categories": self.categories,
            "clusters": [link.id for link in self.clusters],
            "cluster_labels": [link.label for link in self.clusters],
            **{name: getattr(self, name) for name in ("added", "full_text", "withdrawn", "probability", "verdict")},
        }


@dataclass(slots=True)
class Choice(Shape):
    """A facet's value. `request.toggled(parameter, setting)` chooses it, or drops it if it is `chosen`."""

    value: str | int | bool  # A category's bare name, a year as a number, and so on.
    count: int
    label: str
    parameter: str
    setting: str
    chosen: bool  # For a year, also when it lies in a chosen range.


@dataclass(slots=True)
class Facet:
    name: str  # A scheme's name; or year, journal, author, type, full_text, added, reviewed or band.
    title: str
    is_scheme: bool
    choices: list[Choice]  # Commonest first; years rising. One with no paper is there only if it is chosen.


@dataclass(slots=True)
class Chip(Shape):
    """A filter in force. `request.without(parameter, setting)` removes it."""

    parameter: str
    setting: str
    title: str  # Such as "Topic" or "Year".
    label: str


@dataclass(slots=True)
class Branch(Shape):
    """A root or a cluster, with a live count."""

    id: str
    label: str
    size: int  # The distinct papers in it and under it, of those that were asked about.
    new: bool = False
    leaf: bool = True  # It has no cluster under it, whether or not `children` was filled.
    children: list[Branch] = field(default_factory=list)


@dataclass(slots=True)
class Place(Shape):
    """Where a search stands in the trees. Any id here can be given as `cluster=`."""

    path: list[Link]  # Breadcrumbs, from the root to the current node. Empty above the roots.
    children: list[Branch]  # The current node's, or else the roots: the largest first, and no empty one.
    others: Branch | None  # "Other papers", at a root that has some.
    siblings: list[Branch] = field(default_factory=list)  # At a leaf: its parent's children, "Other papers" last.


@dataclass(slots=True)
class Expansion(Shape):
    """What a term was widened with. `request.changed(expand=False)` turns that off."""

    typed: str
    added: list[str]
    source: str  # "abbreviation" or "vocabulary".


@dataclass(slots=True)
class Ambiguity(Shape):
    """A short form with no dominant sense, which was not widened."""

    typed: str
    senses: list[tuple[str, str]]  # Each long form, with the whole query rewritten to ask for it.


@dataclass(slots=True)
class Results:
    request: SearchRequest  # As it was understood: make links from this one.
    total: int
    generation: str | None
    hits: list[Hit]
    facets: list[Facet]  # Schemes first. A facet with no choice is there too.
    chips: list[Chip]
    tree: Place
    notes: list[str]  # Whole sentences: how the request was read, and what was ignored.
    expansions: list[Expansion]
    ambiguities: list[Ambiguity]
    suggestion: str | None  # The query, spelt so that it finds more.
    missing_ids: list[str]  # Those of `ids` that the library does not have.

    @property
    def pages(self) -> int:
        """As far as paging reaches."""
        return max(1, min(-(-self.total // self.request.size), MAX_DEPTH // self.request.size))

    def facet(self, name: str) -> Facet | None:
        return next((facet for facet in self.facets if facet.name == name), None)

    def to_json(self) -> Json:
        facets: Json = {}
        for facet in self.facets:  # A scheme may be called "type" or "year", and keeps its name.
            name = f"field:{facet.name}" if facet.name in facets else facet.name
            facets[name] = [{"value": choice.value, "count": choice.count} for choice in facet.choices]
        paging = {"page": self.request.page, "pages": self.pages, "size": self.request.size, "sort": self.request.order}
        extras = ("tree", "notes", "expansions", "ambiguities", "suggestion", "missing_ids")
        return {
            "total": self.total,
            "generation": self.generation,
            **paging,
            "papers": [hit.to_json() for hit in self.hits],
            "facets": facets,
            **{name: _plain(getattr(self, name)) for name in extras},
        }
