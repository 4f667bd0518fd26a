"""Requests that stand from week to week: queries to fetch, and searches whose news people want."""

import hashlib
import re
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar

from indexer.errors import InputError, LimitError, NotFoundError
from indexer.store.decisions import Kind
from indexer.store.store import Store
from indexer.times import now

SOURCES = ("pubmed", "europepmc")
MAX_LENGTH = 10_000
MAX_ADDRESSES = 100


def _id(*parts: str) -> str:
    return hashlib.blake2b("\n".join(parts).encode(), digest_size=8).hexdigest()


@dataclass
class StandingQuery:
    query: str
    source: str = "pubmed"
    fetched: str = ""  # The day on which the last whole fetch began.
    started: str = ""  # The day on which an unfinished one began, and how far it got.
    cursor: dict[str, Any] | None = None
    id: str = ""

    kind: ClassVar[Kind] = "standing_query"

    def __post_init__(self) -> None:
        self.query = self.query.strip()
        if not self.query or self.source not in SOURCES:
            raise InputError(f"Give a query, and one of these sources: {', '.join(SOURCES)}.")
        if len(self.query) > MAX_LENGTH:
            raise LimitError(f"A query can have at most {MAX_LENGTH:,} characters.")
        self.id = _id(self.kind, self.source, self.query)


@dataclass
class SavedSearch:
    name: str
    parameters: list[list[str]]  # As in the results page's address.
    author: str = ""
    emails: list[str] = field(default_factory=list)
    told: dict[str, str] = field(default_factory=dict)  # For each address, the time up to which it has had the news.
    created: str = field(default_factory=now)
    id: str = ""

    kind: ClassVar[Kind] = "saved_search"

    def __post_init__(self) -> None:
        from email.headerregistry import Address

        self.name = " ".join(self.name.split())
        if not 0 < len(self.name) <= 200:
            raise InputError("Give the search a name of at most 200 characters.")
        if len(self.emails) > MAX_ADDRESSES:
            raise LimitError(f"A saved search can have at most {MAX_ADDRESSES} addresses.")
        for email in self.emails:
            try:
                Address(addr_spec=email)
            except Exception:  # The parser raises errors of many unrelated kinds.
                raise InputError(f'"{email}" is not an e-mail address.') from None
        self.id = _id(self.kind, self.author, self.name)


class Standing[T: (StandingQuery, SavedSearch)]:
    def __init__(self, store: Store, item: type[T]) -> None:
        self._store = store
        self._item: type[T] = item

    def all(self) -> list[T]:
        return [self._item(**content) for content in self._store.decisions.all(self._item.kind)]

    def get(self, id: str) -> T | None:
        return next((item for item in self.all() if item.id == id), None)

    def add(self, item: T) -> None:
        with self._store.writing() as hold:
            self._store.decisions.put(item.kind, [asdict(item)], hold.sequence)

    def update(self, item: T) -> None:
        """Does not bring back one that was removed meanwhile."""
        with self._store.writing() as hold:
            if self.get(item.id):
                self._store.decisions.put(item.kind, [asdict(item)], hold.sequence)

    def remove(self, id: str) -> None:
        with self._store.writing() as hold:
            if not (id and self._store.decisions.undo(self._item.kind, [id], hold.sequence)):
                raise NotFoundError(f"There is no {self._item.kind.replace('_', ' ')} with the id {id}.")


def read_addresses(text: str) -> list[str]:
    """Between commas, semicolons or spaces; or as mail programs copy them, with a name before <the address>."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"The addresses can have at most {MAX_LENGTH:,} characters.")
    addresses: dict[str, str] = {}
    for part in re.split(r"(?<=>)", text):
        words = [word.strip("<>'\"").removeprefix("mailto:") for word in re.split(r"[\s,;<]+", part) if word]
        for word in words:
            if "@" in word or "<" not in part:
                addresses.setdefault(word.casefold(), word)
    return list(addresses.values())


def save_search(store: Store, search: SavedSearch) -> None:
    with store.writing() as hold:
        if Standing(store, SavedSearch).get(search.id):
            raise InputError(f'You have a saved search called "{search.name}" already. Choose another name.')
        store.decisions.put(search.kind, [asdict(search)], hold.sequence)


def set_addresses(store: Store, id: str, emails: list[str]) -> None:
    """A new address hears of the papers that arrive from now on."""
    with store.writing() as hold:
        if not (search := Standing(store, SavedSearch).get(id)):
            raise NotFoundError("That saved search has been removed.")
        told = {to: search.told.get(to, search.created) if to in search.emails else now() for to in emails}
        store.decisions.put(search.kind, [asdict(replace(search, emails=emails, told=told))], hold.sequence)
