"""A query, once it is read: terms joined by AND, OR and NOT."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from indexer.store.documents import BODY_FIELDS

# Where each field that people can name is searched. "year", "id" and "type" hold no running text.
TEXT_FIELDS: dict[str, tuple[str, ...]] = {
    "": ("title", "abstract", "keywords", "mesh", *BODY_FIELDS, "authors"),
    "title": ("title",),
    "abstract": ("abstract",),
    "tiab": ("title", "abstract", "keywords"),
    "body": BODY_FIELDS,
    "results": ("results",),
    "methods": ("methods",),
    "caption": ("captions",),
    "keyword": ("keywords",),
    "mesh": ("mesh",),
    "author": ("authors",),
    "journal": ("journal",),
}
NAME_FIELDS = ("authors", "journal")  # Not prose, and indexed without their case.


class Term(NamedTuple):
    """A word, or words that must follow each other."""

    text: str
    field: str = ""
    quoted: bool = False
    prefix: bool = False  # Its last word may go on.
    exact: bool = False
    start: int = 0  # Where it was typed.
    end: int = 0
    stands_for: int = 0  # A bit for each typed term that it is, or replaces.
    senses: tuple[str, ...] = ()  # For a short form: it counts in the papers that define it in one of these ways,
    assumed: str = ""  # and in those that don't define this short form at all.

    @property
    def fields(self) -> tuple[str, ...]:
        return TEXT_FIELDS.get(self.field, ())

    @property
    def is_prose(self) -> bool:
        return any(field not in NAME_FIELDS for field in self.fields)


class Group(NamedTuple):
    operator: str  # "AND" or "OR"; or "NOT", with one part.
    parts: tuple[Query, ...]
    depth: int


Query = Term | Group


def joined(operator: str, parts: Iterable[Query | None]) -> Query | None:
    flat: list[Query] = []
    for part in filter(None, parts):
        flat += part.parts if isinstance(part, Group) and part.operator == operator else [part]
    return Group(operator, tuple(flat), 1 + max(map(depth, flat))) if len(flat) > 1 else next(iter(flat), None)


def negated(query: Query) -> Query:
    return (
        query.parts[0] if is_negation(query) and isinstance(query, Group) else Group("NOT", (query,), depth(query) + 1)
    )


def is_negation(query: Query) -> bool:
    return isinstance(query, Group) and query.operator == "NOT"


def depth(query: Query | None) -> int:
    return query.depth if isinstance(query, Group) else 0


def wanted_terms(query: Query | None) -> Iterator[Term]:
    """Those that are not under a NOT."""
    if isinstance(query, Term):
        yield query
    elif query and query.operator != "NOT":
        for part in query.parts:
            yield from wanted_terms(part)


def is_explained(query: Query, found: int) -> bool:
    """Whether finding the terms with these bits shows why a paper matched."""
    if isinstance(query, Term):
        return not query.fields or query.field == "journal" or query.stands_for & found == query.stands_for
    combine = any if query.operator == "OR" else all
    return query.operator == "NOT" or combine(is_explained(part, found) for part in query.parts)


def written(query: Query, outermost: bool = True) -> str:
    """With every bracket and operator spelt out."""
    if isinstance(query, Term):
        text = query.text + "*" * query.prefix
        return f"{query.field}:" * bool(query.field) + (f'"{text}"' if query.quoted or " " in text else text)
    if query.operator == "NOT":
        return f"NOT {written(query.parts[0], False)}"
    text = f" {query.operator} ".join(written(part, False) for part in query.parts)
    return text if outermost else f"({text})"
