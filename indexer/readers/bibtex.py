"""BibTeX as exporters write it: with any key, repeated keys, and text between entries."""

import re
from collections.abc import Iterable, Iterator

from indexer.errors import InputError
from indexer.paper import Problem
from indexer.readers import limits
from indexer.readers.content import Content
from indexer.readers.fields import Fields, Values
from indexer.readers.latex import plain
from indexer.readers.records import Record, checked
from indexer.readers.vocabulary import WORDS, key_of

_ENTRY = re.compile(r"(?:^[ \t]*|(?<=\})[ \t,]*)@([A-Za-z]+)[ \t]*[{(]")
_FIELD = re.compile(r"(?<![\w.:+/-])([A-Za-z][\w.:+/-]{0,60}(?: [\w-]{1,20}){0,2})\s{0,80}=\s*")
_BARE = re.compile(r"[^,#})\n]*")
_DELIMITER = re.compile(r'\\.|[{}"]', re.S)
_JOIN = re.compile(r"\s*#\s*")
_COMMENT = re.compile(r"(?:[\s,]*%[^\n]*)*")
_VERBATIM = ("doi", "url", "link")
_USED = {key for keys in WORDS.values() for key in keys} - {"source", "text", "description"}


def read(content: Content) -> Iterator[Record]:
    strings: dict[str, str] = {}
    number = 0
    for kind, text in _entries(content.lines()):
        if kind in ("comment", "preamble"):
            continue
        number += kind != "string"
        key = "" if kind == "string" else re.split(r"[,\n]", text, maxsplit=1)[0]
        try:
            fields = dict(_fields(text, 0 if "=" in key else len(key), strings))
        except InputError as error:
            yield Problem("", f"Entry {number} ({key.strip()[:60]}) was left out. {error}")
            continue
        if kind == "string":
            strings |= fields
        else:
            yield checked(Fields(_values(fields, key), WORDS).paper("bibtex"), f"Entry {number}")


def _entries(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """An entry runs to the start of the next, so that a lost brace costs only its own."""
    kind, size = "comment", 0
    parts: list[str] = []
    for line in lines:
        at = 0
        for match in _ENTRY.finditer(line) if "@" in line and not line.lstrip().startswith("%") else ():
            yield kind, "".join([*parts, line[at : match.start()]])
            kind, parts, size, at = match[1].lower(), [], 0, match.end()
        parts.append(line[at:])
        if (size := size + len(line) - at) > limits.RECORD_SIZE:
            raise limits.too_large("An entry", limits.RECORD_SIZE)
    yield kind, "".join(parts)


def _fields(text: str, at: int, strings: dict[str, str]) -> Iterator[tuple[str, str]]:
    while match := _FIELD.search(text, _end(_COMMENT, text, at)):
        value, at, size = [], match.end(), 0
        while True:
            if text[at : at + 1] in ("{", '"'):
                end = _closing(text, at, match[1])
                value.append(text[at + 1 : end - 1])
            else:
                end = _end(_BARE, text, at)
                value.append(strings.get(key_of(text[at:end]), text[at:end].strip()))
            if (size := size + len(value[-1])) > len(text) + 1000:  # Abbreviations that double one another.
                raise InputError(f"Its {match[1]} is made of too many abbreviations.")
            if (at := _end(_JOIN, text, end)) == end:
                break
        yield key_of(match[1]), "".join(value)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    return match.end() if (match := pattern.match(text, at)) else at


def _closing(text: str, start: int, field: str) -> int:
    depth, closer = 0, "}" if text[start] == "{" else '"'
    for match in _DELIMITER.finditer(text, start + 1):
        if match[0] == closer and depth <= 0:
            return match.end()
        depth += (match[0] == "{") - (match[0] == "}")
    raise InputError(f"A brace or quote in its {field} is never closed.")


def _values(fields: dict[str, str], key: str) -> Values:
    values = {
        name: [re.sub(r"[\\{}]", "", text) if name in _VERBATIM else plain(text)]
        for name, text in fields.items()
        if name in _USED
    }
    values["citationkey"] = [key.strip()]
    if fields.get("eprinttype", "").lower() in ("pubmed", "pmid"):
        values.setdefault("pmid", [fields.get("eprint", "")])
    names = " ".join(fields.get("author", "").split())
    if "scopus" in fields.get("source", fields.get("url", "")).lower():  # Letters for affiliations follow the initials.
        names = re.sub(r"(?<=\.)[a-z]{1,2}(?: [a-z]{1,2})*(?= ,| and |$)", "", names)
    people = [each.strip() for each in re.split(r"(?i) and (?![^{}]{0,200}\})", names)]
    values["author"] = [_person(each, "litgroveid" in fields) for each in people]
    return values


def _person(name: str, is_own: bool) -> str:
    """Braces around a whole name make it a group's. A comma after it keeps it from being turned around."""
    is_group = name[:1] == "{" and name[-1:] == "}" and "{" not in name[1:]
    return plain(name) + ("," if is_group and not is_own else "")
