"""A paper as the library keeps it: every record of it that has arrived, and what they add up to."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import orjson

from indexer.paper import FIELDS, Paper

# Only an active paper is in the generations. The others are kept so that a fetch knows them.
State = Literal["active", "removed", "out_of_scope", "deleted", "merged"]

_MOST_TRUSTED_FIRST = "pubmed medline jats europepmc json wos ris bibtex table bioc pubtator tei pdf text".split()  # noqa: SIM905
_BEST_BODY_FIRST = ("jats", "bioc", "tei", "json")
_BODY_FIELDS = ("body", "sections", "licence", "open_access")


def fingerprint(record: Paper) -> str:
    return hashlib.blake2b(orjson.dumps(record.to_json()), digest_size=10).hexdigest()


@dataclass(eq=False)
class Entry:
    id: str
    records: list[Paper]
    added: str
    state: State = "active"
    aliases: list[str] = field(default_factory=list)  # Ids that it had, or that papers merged into it had.
    withdrawn: bool = False  # Its source deleted it, but a curator had labelled it.
    sequence: int = 0

    @property
    def ids(self) -> list[str]:
        return [self.id, *self.aliases]

    @cached_property
    def paper(self) -> Paper:
        """The best of each field. A poorer record fills gaps, and never blanks a richer one."""
        ranked = _ranked(self.records)
        paper = Paper(**{name: getattr(ranked[0], name) for name in FIELDS})
        paper.id = self.id
        if len(ranked) == 1:
            return paper
        for name in FIELDS:
            setattr(
                paper,
                name,
                next(filter(None, (getattr(each, name) for each in (paper, *ranked))), getattr(paper, name)),
            )
        paper.other_ids = sorted({id for record in ranked for id in record.other_ids})
        paper.abstract = _uncut([record.abstract for record in ranked if record.origin != "pdf"]) or paper.abstract
        paper.date = next((each.date for each in ranked if each.date.startswith(str(paper.year))), "")
        # A licence speaks only for the text that came with it: an open record must not publish a lab's PDF.
        if with_body := [record for record in ranked if record.body]:
            best = min(with_body, key=lambda record: _place(record.origin, _BEST_BODY_FIRST))
            for name in _BODY_FIELDS:
                setattr(paper, name, getattr(best, name))
        return paper

    def take(self, records: list[Paper]) -> None:
        self.records += records
        self.__dict__.pop("paper", None)

    def rename(self, id: str) -> None:
        self.aliases = [each for each in self.ids if each != id]
        self.id = id
        self.take([])


def _ranked(records: list[Paper]) -> list[Paper]:
    """Best first. Arrival order counts only where a later record is a revision: from PubMed, or under its own id."""
    if len(records) == 1:
        return records

    def merit(arrival: int) -> tuple[object, ...]:
        record = records[arrival]
        revision = arrival if record.id or record.origin == "pubmed" else -1
        size = len(orjson.dumps(record.to_json()))
        return -_place(record.origin, _MOST_TRUSTED_FIRST), record.revised, revision, size, fingerprint(record)

    return [records[arrival] for arrival in sorted(range(len(records)), key=merit, reverse=True)]


def _place(origin: str, order: list[str] | tuple[str, ...]) -> int:
    return order.index(origin) if origin in order else len(order)


def _uncut(abstracts: list[str]) -> str:
    """The most trusted abstract, unless another goes on where it was cut off."""
    first = next(filter(None, abstracts), "")
    start = first.rstrip(". …")
    return max([first, *(each for each in abstracts if start and each.startswith(start))], key=len)
