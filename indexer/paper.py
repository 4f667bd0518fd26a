"""A paper, as every reader makes it and every stage takes it."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, Self

SectionKind = Literal["introduction", "methods", "results", "discussion", "caption", "table", "other"]


class Passage(NamedTuple):
    """A section's text, with a line break between paragraphs."""

    kind: SectionKind
    heading: str
    text: str


class Section(NamedTuple):
    """Where a section starts in the body. It runs to the start of the next."""

    kind: SectionKind
    heading: str
    start: int


class Reference(NamedTuple):
    title: str
    journal: str = ""


@dataclass(slots=True)
class Paper:
    id: str = ""  # Empty in a record, unless it brings its own; the library gives the others one.
    doi: str = ""
    pmid: str = ""
    pmcid: str = ""
    other_ids: list[str] = field(default_factory=list)  # A database's own, such as WBPaper00053873.
    title: str = ""
    abstract: str = ""
    body: str = ""
    sections: list[Section] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    journal: str = ""
    year: int | None = None
    date: str = ""  # YYYY-MM-DD or YYYY-MM, where more than the year is known.
    volume: str = ""
    issue: str = ""
    pages: str = ""
    keywords: list[str] = field(default_factory=list)
    mesh: list[str] = field(default_factory=list)
    publication_types: list[str] = field(default_factory=list)
    retracted: bool = False
    licence: str = ""
    open_access: bool = False  # The body is known to be under a licence that allows showing it to anyone.
    origin: str = ""  # The format that it was read from, which decides whose fields win in a merge.
    revised: str = ""  # YYYY-MM-DD of the source's last revision.

    def set_body(self, passages: Iterable[Passage]) -> None:
        texts: list[str] = []
        self.sections, start = [], 0
        for kind, heading, text in passages:
            if text:
                self.sections.append(Section(kind, heading, start))
                texts.append(text)
                start += len(text) + 1
        self.body = "\n".join(texts)

    def passages(self) -> Iterator[Passage]:
        sections = self.sections or [Section("other", "", 0)]
        ends = [section.start for section in sections[1:]] + [len(self.body)]
        for (kind, heading, start), end in zip(sections, ends, strict=True):
            if text := self.body[start:end].strip():
                yield Passage(kind, heading, text)

    @property
    def key(self) -> str:
        """A hash that does not depend on which of the paper's records came first, as its id can."""
        name = self.doi or self.pmid or self.id
        return hashlib.blake2b(f"{name}\n{self.title}".encode(), digest_size=10).hexdigest()

    def to_json(self) -> dict[str, Any]:
        """The fields that have a value."""
        record = {name: value for name in FIELDS if (value := getattr(self, name))}
        for name in ("sections", "references"):
            if name in record:
                record[name] = [each._asdict() for each in record[name]]
        return record

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        """The inverse of `to_json`. It trusts its input: users' JSON goes through the readers."""
        paper = cls(**{name: value for name, value in record.items() if name in FIELDS})
        paper.sections = [Section(**each) for each in record.get("sections", ())]
        paper.references = [Reference(**each) for each in record.get("references", ())]
        return paper


FIELDS = dict.fromkeys(each.name for each in fields(Paper))


class Deletion(NamedTuple):
    """A source's word that it has withdrawn a record."""

    pmid: str


class Problem(NamedTuple):
    """A file, or a record in one, that could not be read."""

    file: str
    reason: str


class Wanted(NamedTuple):
    """A PMID, PMCID or DOI from a bare list: a paper that has yet to be fetched."""

    identifier: str
