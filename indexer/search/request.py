"""What a search asks for. Each field has the name of its parameter in a URL."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from indexer.errors import LimitError
from indexer.search.periods import read_added, read_years

MAX_QUERY_LENGTH = 10_000
MAX_IDS = 10_000
MAX_VALUES = 100  # Of all the repeatable filters together.
MAX_SIZE = 200
MAX_DEPTH = 10_000  # How many results paging reaches. `records` has no such limit.
PAGE_SIZE = 20
ANY = "any"  # Stands for every category in `reviewed`, `unreviewed`, `unsure` and `disputed`.
SORTS = ("relevance", "date", "added", "probability")
BANDS = {"high": (0.8, 2.0), "medium": (0.4, 0.8), "low": (0.0, 0.4)}
REPEATABLE = ("category", "year", "journal", "author", "type", "band")
REVIEW_STATES = ("unreviewed", "reviewed", "unsure", "disputed")

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
_RIVALS = (REVIEW_STATES, ("cluster", "mentions"))  # Toggling one drops the others.
_ID_LABEL = re.compile(r"\b(pmid|pmcid|doi|pubmed(?: id)?)(?:\s*:\s*|\s+)", re.I)
_ID_SEPARATOR = re.compile(r"[,;]*\s+|[,;|]+(?=10\.\d|PMC|pmid|\d{4}|[A-Za-z]{2})|[,;]+$", re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class SearchRequest:
    """Build one with `of` or `from_parameters`, which check the values. A tag is SCHEME:NAME."""

    q: str = ""
    scope: str = ""  # "sentence" asks for all terms in one sentence.
    exact: bool = False  # The letters as typed, case included.
    expand: bool = True  # Abbreviations and synonyms widen the query.
    category: tuple[str, ...] = ()  # Tags: OR within a scheme, AND across.
    cluster: str = ""  # A cluster, a root, or "other:ROOT".
    mentions: str = ""  # A cluster: the papers that hold its phrases and are not in it.
    year: tuple[str, ...] = ()  # "2015", "2010-2015", "2010-" or "-2015".
    journal: tuple[str, ...] = ()
    author: tuple[str, ...] = ()
    type: tuple[str, ...] = ()
    full_text: bool | None = None
    added: str = ""  # "week", "month", "year", "run", an ISO day or time, or START..END.
    ids: tuple[str, ...] = ()
    reviewed: str = ""  # A tag on which a curator has said yes, no or unsure; or ANY.
    unreviewed: str = ""
    unsure: str = ""
    disputed: str = ""
    probability: str = ""  # A tag: all papers by their probability for it, below the cut too.
    band: tuple[str, ...] = ()  # Of BANDS, for the category in `focus`.
    sort: str = ""  # Of SORTS. See `order` for the default.
    page: int = 1
    size: int = PAGE_SIZE
    notes: tuple[str, ...] = field(default=(), compare=False)  # What could not be used.

    @classmethod
    def of(cls, q: str = "", **parameters: object) -> Self:
        """For Python: `of("daf-2", category="topic:Ageing", year=["2001", 2015], exact=True)`."""
        pairs = [("q", q)]
        for name, given in parameters.items():
            values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
            pairs += [(name, str(value)) for value in values if value is not None]
        return cls.from_parameters(pairs)

    @classmethod
    def from_parameters(cls, pairs: Iterable[tuple[str, str]]) -> Self:
        """What can't be used is named in `notes`. Only a stated limit raises."""
        given: dict[str, Any] = {}
        repeated: dict[str, dict[str, None]] = {}
        notes: dict[str, None] = {}
        for name, typed in pairs:
            text = unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", typed).translate(_INVISIBLE)).strip()
            if not text:
                continue
            if name == "ids":
                repeated.setdefault(name, {}).update(dict.fromkeys(split_ids(text)))
            elif len(text) > MAX_QUERY_LENGTH:
                raise LimitError(f"A query or filter can have up to {MAX_QUERY_LENGTH:,} characters. Shorten it.")
            elif name not in _READERS:
                notes[f"Ignored “{_UNPRINTABLE.sub(' ', name)[:40]}”, which is not a search parameter."] = None
            elif (value := _READERS[name][0](text)) is None:
                notes[f"Ignored {name}={text[:40]}: it must be {_READERS[name][1]}."] = None
            elif name in REPEATABLE:
                repeated.setdefault(name, {})[value] = None
            else:
                given[name] = value
        if given.get("size", 0) > MAX_SIZE:
            given["size"] = MAX_SIZE
            notes[f"A page holds up to {MAX_SIZE} papers."] = None
        lists: dict[str, Any] = {name: tuple(values) for name, values in repeated.items()}
        return cls(**given, **lists, notes=tuple(notes)[:10])._checked()

    def parameters(self) -> list[tuple[str, str]]:
        """The pairs for a URL, in one order and without defaults."""
        return list(self._pairs())

    def has(self, name: str, value: str) -> bool:
        return (name, value) in self._pairs()

    def toggled(self, name: str, value: str) -> Self:
        """With a facet's value chosen, or no longer chosen. Like each helper below, it goes back to page 1."""
        if self.has(name, value):
            return self.without(name, value)
        dropped = ("page", *next((rivals for rivals in _RIVALS if name in rivals), ()))
        return self.from_parameters([*(pair for pair in self._pairs() if pair[0] not in dropped), (name, value)])

    def without(self, name: str, value: str | None = None) -> Self:
        """With a chip removed, or all values of a parameter."""
        dropped = (name, "page", "band") if name == "probability" else (name, "page")
        every = value is None or name not in REPEATABLE
        return self.from_parameters(
            pair
            for pair in self._pairs()
            if pair[0] not in dropped or (pair[0] == name and not every and pair[1] != value)
        )

    def changed(self, **parameters: object) -> Self:
        """With these parameters replaced, given as to `of`. None drops one."""
        now: dict[str, Any] = {each.name: getattr(self, each.name) for each in _FIELDS}
        now |= {"page": 1} | parameters
        return self.of(now.pop("q") or "", **now)

    def on_page(self, page: int) -> Self:
        return replace(self, page=max(1, min(page, MAX_DEPTH // self.size)), notes=())

    def below_the_cut(self, tag: str) -> Self:
        """From a category's papers to all papers, by their probability for it."""
        return self.changed(category=[each for each in self.category if each != tag], probability=tag, sort=None)

    @property
    def focus(self) -> str:
        """The one category that this request is about, if there is one."""
        sole = self.category[0] if len(self.category) == 1 else ""
        tags = (self.probability, self.unreviewed, self.reviewed, self.unsure, self.disputed, sole)
        return next((tag for tag in tags if tag and tag != ANY), "")

    @property
    def order(self) -> str:
        """The sort in effect: the one asked for if it can apply, else by probability, relevance or date."""
        possible = {"relevance": self.q, "probability": self.focus, "date": True, "added": True}
        if possible.get(self.sort):
            return self.sort
        return "probability" if self.probability else "relevance" if self.q else "date"

    def _pairs(self) -> Iterator[tuple[str, str]]:
        for each in _FIELDS:
            if (value := getattr(self, each.name)) == each.default:
                continue
            if each.name in REPEATABLE:
                yield from ((each.name, one) for one in value)
            elif each.name == "ids":
                yield each.name, " ".join(value)
            else:
                yield each.name, str(int(value) if isinstance(value, bool) else value)

    def _checked(self) -> Self:
        if len(self.ids) > MAX_IDS:
            raise LimitError(f"A list can have up to {MAX_IDS:,} ids. Split it.")
        if sum(len(getattr(self, name)) for name in REPEATABLE) > MAX_VALUES:
            raise LimitError(f"A search can have up to {MAX_VALUES} filter values. Remove some.")
        if self.page * self.size > MAX_DEPTH:
            raise LimitError(f"Pages reach the first {MAX_DEPTH:,} papers. Narrow the search, or download them all.")
        return self


def split_ids(text: str) -> Iterator[str]:
    ids = (
        id.strip("\"'“”") for id in _ID_SEPARATOR.split(_ID_LABEL.sub(lambda label: f"{label[1].split()[0]}:", text))
    )
    return (id[:400] for id in ids if id.strip(",;|"))


def _switch(text: str) -> bool | None:
    return True if text.lower() in _YES else False if text.lower() in _NO else None


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch(r"0*[1-9][0-9]{0,17}", text[:20]) and len(text) < 20 else None


def _one_of(*choices: str) -> tuple[Callable[[str], str | None], str]:
    return (lambda text: text.lower() if text.lower() in choices else None), f"one of {', '.join(choices)}"


def _tag_or_any(text: str) -> str:
    return ANY if text.lower() in (ANY, *_YES) else text


_FIELDS = [each for each in fields(SearchRequest) if each.name != "notes"]
# For each parameter: how to read it, giving None if it can't be; and what it must be.
_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    **dict.fromkeys(("q", "category", "cluster", "mentions", "journal", "author", "type", "probability"), (str, "")),
    **dict.fromkeys(REVIEW_STATES, (_tag_or_any, "")),
    **dict.fromkeys(("exact", "expand", "full_text"), (_switch, "1 or 0")),
    **dict.fromkeys(("page", "size"), (_number, "a number from 1 up")),
    "scope": (lambda text: {"sentence": "sentence", "paper": ""}.get(text.lower()), "sentence or paper"),
    "year": (read_years, "a year or a range such as 2010-2015"),
    "added": (read_added, "week, month, year, run, a date such as 2026-01-31, or two dates with .. between them"),
    "sort": _one_of(*SORTS),
    "band": _one_of(*BANDS),
}
