"""The keys under which a paper can be found: by what people type, and by its other records."""

import hashlib
import re
from collections.abc import Iterator

from indexer.entry import Entry, fingerprint
from indexer.identifiers import normalise
from indexer.paper import Paper
from indexer.text.words import fold

_NOT_LETTERS = re.compile(r"[\W_]+")


def id_key(id: str) -> str:
    return f"paper:{id}"


def keys_for_typed(text: str) -> list[str]:
    """Best first."""
    return [id_key(text.strip()), normalise(text)]


def identifier_keys(record: Paper) -> Iterator[str]:
    for kind in ("doi", "pmid", "pmcid"):
        if value := getattr(record, kind):
            yield f"{kind}:{value}"
    yield from map(normalise, record.other_ids)
    # An id that is a bare number is the library's own, not a PMID.
    if record.id and not record.id.isdigit():
        yield normalise(record.id)


def title_key(title: str) -> str:
    letters = _NOT_LETTERS.sub("", fold(title) if title.isascii() else "".join(map(fold, title)))
    return f"title:{hashlib.blake2b(letters.encode(), digest_size=8).hexdigest()}" if letters else ""


def record_key(record: Paper) -> str:
    return f"record:{fingerprint(record)}"


def record_keys(record: Paper) -> list[str]:
    """The record's own key comes first."""
    keys = [record_key(record), record.id and id_key(record.id), *identifier_keys(record), title_key(record.title)]
    return [key for key in keys if key]


def public_keys(entry: Entry) -> list[str]:
    """Those that a person can type, and so a verdict can name."""
    keys = [*map(id_key, entry.ids), *(key for record in entry.records for key in identifier_keys(record))]
    return list(dict.fromkeys(keys))


def entry_keys(entry: Entry) -> list[str]:
    return list(dict.fromkeys([*map(id_key, entry.ids), *(key for each in entry.records for key in record_keys(each))]))
