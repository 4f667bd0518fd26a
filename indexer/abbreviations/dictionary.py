"""A library's abbreviations: each short form with its senses, and how many papers define each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import orjson

from indexer.abbreviations.senses import Definition, Sense, sort_into_senses
from indexer.abbreviations.spelling import long_key, sense_key, short_key
from indexer.paper import Paper

if TYPE_CHECKING:
    from indexer.abbreviations.recogniser import Recogniser

__all__ = ["COLUMNS", "Definition", "Dictionary", "Entry", "Sense", "defined", "sense_key", "short_key"]

COLUMNS = ("short form", "long form", "papers", "dominant", "ordinary word", "other spellings", "papers by year")


class Entry(NamedTuple):
    short: str
    senses: list[Sense]  # Commonest first.

    @property
    def papers(self) -> int:
        return sum(sense.papers for sense in self.senses)

    @property
    def dominant(self) -> Sense | None:
        return self.senses[0] if self.senses[0].dominant else None

    @property
    def is_word(self) -> bool:
        return self.senses[0].is_word


def text_of(paper: Paper) -> str:
    return f"{paper.title}\n{paper.abstract}\n{paper.body}"


def defined(recogniser: Recogniser, papers: Sequence[Paper]) -> list[list[Definition]]:
    """Each paper's own definitions, in its order, and each only once."""
    definitions = []
    for pairs in recogniser.find_all([text_of(paper) for paper in papers]):
        distinct: dict[str, Definition] = {}
        for short, long in dict.fromkeys(pair[:2] for pair in pairs):
            distinct.setdefault(sense_key(short, long), Definition(short, long))
        definitions.append(list(distinct.values()))
    return definitions


@dataclass(frozen=True, slots=True)
class Dictionary:
    """Entries stay as JSON text until they are looked up, so that loading it costs little."""

    _entries: dict[str, str] = field(default_factory=dict)  # By short key, with the most defined first.
    _longs: dict[str, str] = field(default_factory=dict)  # Long key to short keys, with spaces between.

    @classmethod
    def build(cls, papers: Iterable[tuple[int | None, list[Definition]]]) -> Self:
        """From each paper's year and definitions."""
        years: list[int | None] = []
        uses: defaultdict[Definition, list[int]] = defaultdict(list)
        for year, definitions in papers:
            for definition in definitions:
                uses[definition].append(len(years))
            years.append(year)
        by_short: defaultdict[str, dict[Definition, list[int]]] = defaultdict(dict)
        for definition in sorted(uses):
            by_short[short_key(definition.short)][definition] = uses[definition]
        senses = {key: sort_into_senses(each, years) for key, each in by_short.items() if key}
        entries, longs = {}, defaultdict[str, dict[str, None]](dict)
        for key in sorted(senses, key=lambda key: (-sum(sense.papers for sense in senses[key]), key)):
            entries[key] = orjson.dumps(
                [tuple(sense) for sense in senses[key]], option=orjson.OPT_NON_STR_KEYS
            ).decode()
            for sense in senses[key]:
                for spelling in sense.spellings:
                    longs[long_key(spelling)][key] = None
        return cls(entries, {long: " ".join(keys) for long, keys in longs.items() if long})

    def to_json(self) -> dict[str, Any]:
        return {"entries": self._entries, "longs": self._longs}

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> Self:
        return cls(record["entries"], record["longs"])

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Entry]:
        return map(self._entry, self._entries)

    def senses_of(self, short: str) -> list[Sense]:
        """Commonest first. The short form may be typed in any case, or as a plural."""
        key = self._key(short)
        return self._entry(key).senses if key else []

    def shorts_for(self, long: str) -> list[Sense]:
        """The senses that a phrase is the long form of, commonest first."""
        wanted = long_key(long)
        senses = (sense for key in self._longs.get(wanted, "").split() for sense in self._entry(key).senses)
        found = [sense for sense in senses if wanted in map(long_key, sense.spellings)]
        return sorted(found, key=lambda sense: -sense.papers)

    def search(self, text: str, limit: int | None = None) -> list[Entry]:
        """Exact matches of either form, then short forms that start with the text, then long forms that hold it."""
        short, long = short_key(text.strip()), long_key(text)
        if text.strip() and not short:
            return []
        keys = [self._key(text), *self._longs.get(long, "").split()]
        keys += [key for key in self._entries if key.startswith(short)]
        if len(long) >= 4:
            partial = {key for each, shorts in self._longs.items() if long in each for key in shorts.split()}
            keys += [key for key in self._entries if key in partial]
        return [self._entry(key) for key in islice(dict.fromkeys(filter(None, keys)), limit)]

    def rows(self, text: str = "") -> Iterator[tuple[str, ...]]:
        """A table with a row for each sense, and `COLUMNS` as its first. With a text, only what `search` finds."""
        yield COLUMNS
        for entry in self.search(text) if text else self:
            for sense in entry.senses:
                flags = ("yes" if flag else "no" for flag in (sense.dominant, sense.is_word))
                trend = "; ".join(f"{year}: {papers}" for year, papers in sense.years.items())
                yield sense.short, sense.long, str(sense.papers), *flags, "; ".join(sense.spellings[1:]), trend

    def synonyms(self) -> dict[str, str]:
        """Short form to long form, where one can safely stand for the other in any paper."""
        return {sense.short: sense.long for entry in self if (sense := entry.dominant) and not sense.is_word}

    def _key(self, short: str) -> str:
        short = short.strip()
        keys = [short_key(short)]
        if short.islower() and len(short) > 3:  # With no capitals to show whether its s is a plural's.
            keys += [short_key(short.upper()), short_key(short.removesuffix("s"))]
        return next((key for key in keys if key in self._entries), "")

    def _entry(self, key: str) -> Entry:
        senses = [Sense(*each) for each in orjson.loads(self._entries[key])]
        senses = [each._replace(years={int(year): count for year, count in each.years.items()}) for each in senses]
        return Entry(senses[0].short, senses)
