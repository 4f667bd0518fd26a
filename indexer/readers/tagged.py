"""Exports with a tag at the start of each field: RIS, MEDLINE, Web of Science, and their many relatives."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from indexer.errors import InputError
from indexer.readers import limits, vocabulary
from indexer.readers.content import Content
from indexer.readers.fields import Fields, Values
from indexer.readers.records import Record, checked

_DASHED = r"(?:<(\d+)>|\s{0,3}([A-Za-z][A-Za-z0-9]|DOI|PMID)(?:\s{1,4}[-–]|-(?=\s))(?:\s+|$))"
_MEDLINE = r"() ?([A-Z]{2,4})\s{0,3}[-–](?:\s|$)"
_SPACED = r"()([A-Z][A-Z0-9])(?:\s|$)"
_STRUCTURE = re.compile(r"(?<=[.?!)]) (?=[A-Z][A-Z ,/&-]{3,40}: )")


@dataclass(frozen=True)
class Dialect:
    origin: str
    mark: str  # What shows that a file is in this dialect.
    tag: str  # Its groups: the number of a line that starts a record, or else the tag.
    names: vocabulary.Vocabulary
    start: str = ""
    end: str = ""
    wraps: bool = False  # Whether a field's further lines only wrap it, as opposed to giving more of a list.
    listed: tuple[str, ...] = ()  # The fields that have one value a line all the same.

    def read(self, content: Content) -> Iterator[Record]:
        for number, values in enumerate(self._records(content.lines()), 1):
            if self.origin == "medline":
                _as_in_pubmed(values)
            if values.get("db") == ["litgrove"]:
                values["litgroveid"] = values.pop("id", [""])
            names = self.names | {"id": ["litgroveid"]}
            yield checked(Fields(values, names).paper(self.origin, is_own="litgroveid" in values), f"Record {number}")

    def _records(self, lines: Iterable[str]) -> Iterator[Values]:
        match_tag = re.compile(self.tag).match
        record: dict[str, list[list[str]]] = {}
        field: list[str] = []
        starts, size = {self.start}, 0
        for line in lines:
            text = line.rstrip()
            if (size := size + len(line)) > limits.RECORD_SIZE:
                raise limits.too_large("A record", limits.RECORD_SIZE)
            if not (match := match_tag(text)) or (match[2] and not self._is_tag(match[2])):
                field.append(text)
                continue
            tag = vocabulary.key_of(match[2] or "")
            if self.origin == "medline" and not record and tag == "pmc":  # PubMed Central puts this first.
                starts.add(tag)
            if match[1] or tag == self.end or (tag in starts and tag in record):
                if record:
                    yield self._joined(record)
                record, field, size = {}, [], 0
            if tag and tag != self.end and (record or tag not in ("fn", "vr", "ef")):
                field = [text[match.end() :].strip()]
                record.setdefault(tag, []).append(field)
        if record:
            yield self._joined(record)
            if self.end:
                raise InputError("Its last record has no ER line, so the file may be cut short. What it has was read.")

    def _is_tag(self, tag: str) -> bool:
        """A line of an abstract may start like a tag, but hardly like a known one in small letters."""
        known = (self.start, self.end, *(key for keys in self.names.values() for key in keys))
        return len(tag) != 2 or tag.isupper() or tag.lower() in known

    def _joined(self, record: dict[str, list[list[str]]]) -> Values:
        values: Values = {}
        for tag, fields in record.items():
            if tag in self.listed:
                values[tag] = [line.strip() for lines in fields for line in lines if line.strip()]
            elif self.wraps:
                values[tag] = [" ".join(filter(None, map(str.strip, lines))) for lines in fields]
            else:
                values[tag] = ["\n".join(lines) for lines in fields]
        return values


_DIALECTS = (
    Dialect("ris", r"(?i)^\s{0,3}TY\s{0,4}[-–]\s", _DASHED, vocabulary.RIS, "ty", "er", listed=("au", "a1")),
    Dialect("ris", r"^<\d+>\s*\n[A-Z]{2} +- ", _DASHED, vocabulary.RIS, wraps=True),
    Dialect("medline", r"^ ?PMID ?- ?\d", _MEDLINE, vocabulary.MEDLINE, "pmid", wraps=True),
    Dialect(
        "wos",
        r"^PT [A-Z] *\n+[A-Z]{2} |^FN .*\n+VR ",
        _SPACED,
        vocabulary.WEB_OF_SCIENCE,
        "pt",
        "er",
        wraps=True,
        listed=("au", "af", "ca"),
    ),
    Dialect("ris", r"^%0 \w.*\n+%", r"()%(\S)(?:\s|$)", vocabulary.ENDNOTE, "0"),
    Dialect("ris", r"^RT \w.*\n(?:.*\n){0,30}?T1 ", _SPACED, vocabulary.RIS, "rt"),
    Dialect("ris", r"^<\d+>\s*\n[A-Z][a-z].*\n ", r"<(\d+)>|([A-Z][\w /]+)$", vocabulary.WORDS, wraps=True),
    Dialect("ris", r"^RECORD \d+\s+TITLE", r"RECORD (\d+)$|([A-Z][A-Z ()/-]+)$", vocabulary.WORDS, wraps=True),
    Dialect("ris", r"^Record #\d+ of \d+\s+ID: ", r"Record #(\d+) of|([A-Z]{2,3}):(?:\s|$)", vocabulary.RIS),
    Dialect("ris", r"^(?:TI|T1)  - (?:.*\n){1,200}?ER  -", _DASHED, vocabulary.RIS, "ty", "er"),
)


def dialect_of(sample: str) -> Dialect | None:
    return next((each for each in _DIALECTS if re.search(each.mark, sample[:50_000], re.M)), None)


def _as_in_pubmed(values: Values) -> None:
    """Make a MEDLINE record read as its XML does."""
    values["ab"] = [_STRUCTURE.sub("\n", text) for text in values.get("ab", ())]
    values["oab"] = [text for text in values.get("oab", ()) if "available from the publisher" not in text]
    for tag in ("aid", "lid"):
        values[tag] = [text for text in values.get(tag, ()) if not text.endswith("[pii]")]
