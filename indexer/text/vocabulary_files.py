"""Vocabulary files to entries: OBO, MeSH XML, and lists or tables of names."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from indexer.errors import InputError
from indexer.text.decoding import decode

_OBO_TAG = re.compile(r"^(id|name|synonym|exact_synonym|is_a|is_obsolete):[ \t]*(.*?)\s*$", re.MULTILINE)
_EXACT_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)+)"\s*(?:EXACT|\[)')
_IDENTIFIER = re.compile(r"[A-Za-z_]*:\d+|[A-Za-z_]*\d[\d.]{4,}|[\d.]+")
_HEADING = re.compile(r"(\w+[ _])?(id|name|symbol|term|gene|synonym|alias(es)?)s?", re.IGNORECASE)


class Entry(NamedTuple):
    name: str
    synonyms: Sequence[str] = ()
    ids: Sequence[str] = ()
    parents: Sequence[str] = ()


def entries(path: Path) -> list[Entry]:
    try:
        data = path.read_bytes()
        found = list(_parse(gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data))
    except (OSError, EOFError, zlib.error, csv.Error, etree.XMLSyntaxError, InputError) as error:
        raise InputError(f"The vocabulary {path} can't be read: {str(error).rstrip('.')}.") from error
    if not found:
        raise InputError(f"The vocabulary {path} has no terms. Give OBO, MeSH XML, or a list with one name a line.")
    return found


def _parse(data: bytes) -> Iterator[Entry]:
    if data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return _mesh(data)
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or text.lstrip().startswith(("*NEWRECORD", "{", "%PDF")):
        return iter(())
    return _obo(text) if re.search(r"^(\[Term\]|format-version:)", text, re.MULTILINE) else _table(text)


def _obo(text: str) -> Iterator[Entry]:
    for stanza in re.split(r"^\[", text, flags=re.MULTILINE):
        tags: dict[str, list[str]] = {}
        for tag, value in _OBO_TAG.findall(stanza):
            tags.setdefault(tag.removeprefix("exact_"), []).append(value)
        if stanza.startswith("Term]") and "name" in tags and tags.get("is_obsolete") != ["true"]:
            synonyms = [match[1] for each in tags.get("synonym", ()) if (match := _EXACT_SYNONYM.match(each))]
            name, *synonyms = (_tidy(each.replace("\\", "")) for each in (tags["name"][0].split(" ! ")[0], *synonyms))
            yield Entry(name, synonyms, tags.get("id", ()), [each.split(" ")[0] for each in tags.get("is_a", ())])


def _mesh(data: bytes) -> Iterator[Entry]:
    """A record's other concepts are narrower or merely related, so only its preferred one gives synonyms."""
    exact = "ConceptList/Concept[@PreferredConceptYN='Y']/TermList/Term[@IsPermutedTermYN='N']/String"
    source = io.BytesIO(data.lstrip())
    for _, record in etree.iterparse(source, tag="DescriptorRecord", resolve_entities=False, load_dtd=False):
        places = [each.text or "" for each in record.iterfind("TreeNumberList/TreeNumber")]
        synonyms = [_tidy(each.text or "") for each in record.iterfind(exact)]
        name = _tidy(record.findtext("DescriptorName/String") or "")
        yield Entry(name, synonyms, places, [place.rpartition(".")[0] for place in places])
        record.clear()


def _table(text: str) -> Iterator[Entry]:
    """The first column of names gives the name and the others synonyms. Columns of ids or of classes are skipped."""
    lines = [line for line in text.split("\n") if line.strip(" \t,;") and not line.startswith("#")]
    below = lines[1:] or lines  # The first may be a title.
    separator = next((each for each in ";," if sum(each in line for line in below) > 0.8 * len(below)), "\t")
    if sum("\t" in line for line in lines) > len(lines) / 2:
        separator = "\t"
    rows = [[_tidy(cell) for cell in next(csv.reader([line], delimiter=separator))] for line in lines]
    headers = [at for at, row in enumerate(rows[:3]) if _is_header(row, rows[at + 1 : at + 9])]
    rows = rows[headers[-1] + 1 :] if headers else rows
    width = max(map(len, rows), default=0)
    columns = [at for at in range(width) if width == 1 or _holds_names([row[at] for row in rows if any(row[at:][:1])])]
    for row in rows:
        if names := [name.strip() for at in columns if at < len(row) for name in row[at].split("|") if name.strip()]:
            yield Entry(names[0], names[1:])


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    return any(_HEADING.fullmatch(cell) and not any(cell in other for other in below) for cell in row)


def _holds_names(cells: list[str]) -> bool:
    return len(set(cells)) > len(cells) / 3 and sum(bool(_IDENTIFIER.fullmatch(c)) for c in cells) < len(cells) / 2


def _tidy(name: str) -> str:
    return " ".join(name.split())
