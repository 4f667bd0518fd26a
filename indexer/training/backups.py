"""All that can't be recomputed, as gzipped JSON lines that any engine can take back."""

import gzip
import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from itertools import batched, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, get_args

import orjson

from indexer import progress
from indexer.curation.judging import TABLE_HEADER, verdict_table
from indexer.errors import InputError, LimitError
from indexer.files import replacing
from indexer.live.sync import sync_live
from indexer.live.view import Context
from indexer.store.decisions import Kind
from indexer.store.layout import FORMAT
from indexer.store.papers import from_document, to_document
from indexer.times import now

Line = tuple[str, Any]

COPIES_KEPT = 8
MAX_LINE_BYTES = 512 * 2**20
_KINDS: tuple[Kind, ...] = get_args(Kind)


def backup(context: Context, folder: Path, path: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    # Not under the write lock, so that a full disk, which refuses every write, can't prevent a backup.
    with replacing(path) as file, gzip.open(file, "wb", compresslevel=3) as packed:
        for kind, content in _lines(context, folder):
            packed.write(orjson.dumps([kind, content], option=orjson.OPT_APPEND_NEWLINE))
            counts[kind] += 1
    return counts


def _lines(context: Context, folder: Path) -> Iterator[Line]:
    store = context.store
    store.refresh()
    yield "litgrove backup", {"format": FORMAT, "time": now()}
    yield from (("scheme", {"name": name, "text": text}) for name, text in context.schemes.texts().items())
    for path in (folder / "vocabularies").glob("[!.]*"):
        if path.is_file():
            yield "vocabulary", {"name": path.name, "data": b64encode(path.read_bytes()).decode()}
    # Curators' edits and bookmarks name clusters by id, so the clusters that have those ids are kept too.
    if "forest" in (live := store.live()).models:
        forest = b64encode(store.generations.get_model(live, "forest")).decode()
        yield "clusters", {"forest": forest, "ids": store.state("library").get("clusters")}
    for entry in store.papers.in_state("active", "removed", "out_of_scope", "deleted"):
        document = to_document(entry)
        yield "paper", {name: document[name] for name in ("id", "state", "added", "aliases", "withdrawn", "records")}
    yield from ((kind, content) for kind in _KINDS for content in store.decisions.all(kind))
    yield "set_aside", store.state("set_aside").all()
    yield "end", {}


def restore(context: Context, folder: Path, path: Path) -> Counter[str]:
    store = context.store
    counts = Counter(kind for kind, _ in _read(path))
    identity, marks = next(_read(path))[1], store.state("library")
    with store.writing() as hold:
        store.refresh()
        used = store.papers.index.count() or store.decisions.index.count()
        if used and marks.get("restoring") != identity:
            raise InputError("This library is not empty. Restore into a new one, made with `litgrove init`.")
        marks.put("restoring", identity)
        for kind, lines in groupby(_read(path), key=itemgetter(0)):
            contents = map(itemgetter(1), lines)
            if kind == "paper":
                for number, batch in enumerate(batched(contents, 500)):
                    store.papers.put((from_document(each | {"sequence": 0}) for each in batch), hold.sequence)
                    progress.tick(f"Restored {number * 500 + len(batch):,} of {counts['paper']:,} papers")
            elif kind in _KINDS:
                store.decisions.put(kind, contents, hold.sequence)
            else:
                for content in contents:
                    _restore_other(context, folder, kind, content)
        progress.step("Indexing…")
        sync_live(context, hold)
        marks.put("restoring", None)
    return counts


def _restore_other(context: Context, folder: Path, kind: str, content: dict[str, Any]) -> None:
    store = context.store
    if kind == "scheme":
        context.schemes.write_text(content["name"], content["text"])
    elif kind == "vocabulary":
        (folder / "vocabularies").mkdir(exist_ok=True)
        (folder / "vocabularies" / Path(content["name"]).name).write_bytes(b64decode(content["data"]))
    elif kind == "set_aside":
        store.state(kind).put_many(content)
    elif kind == "clusters":
        live = store.live()
        store.generations.put_model(live, "forest", b64decode(content["forest"]))
        store.generations.save(live)
        store.state("library").put("clusters", content["ids"])


def _read(path: Path) -> Iterator[Line]:
    kind = ""
    try:
        with gzip.open(path) as packed:
            for number, line in enumerate(iter(lambda: packed.readline(MAX_LINE_BYTES), b"")):
                if len(line) == MAX_LINE_BYTES:
                    raise LimitError(f"{path} has a line of over 512 MB, which no backup has.")
                kind, content = orjson.loads(line)
                if number == 0 and kind != "litgrove backup":
                    break
                if number == 0 and content["format"] > FORMAT:
                    raise InputError(f"{path} was made by a newer litgrove. Upgrade litgrove to restore it.")
                yield kind, content
    except gzip.BadGzipFile, EOFError, zlib.error, ValueError, TypeError:
        kind = ""
    if kind != "end":
        raise InputError(f"{path} is not a whole litgrove backup. Nothing was restored.")


def keep_copy_of_decisions(context: Context, folder: Path) -> None:
    """As plain files that open without litgrove or its engine. Unchanged decisions don't push out older copies."""
    from indexer.writers.table import write_table

    store, copies = context.store, folder / "decisions"
    others: list[Line] = [(kind, each) for kind in ("edit", "saved_search") for each in store.decisions.all(kind)]
    others += [
        ("standing_query", {"query": each["query"], "source": each["source"]})
        for each in store.decisions.all("standing_query")
    ]
    others += [(entry.state, entry.id) for entry in store.papers.in_state("removed", "out_of_scope")]
    rows = list(verdict_table(store))
    contents = {
        "verdicts.tsv": "".join(write_table(TABLE_HEADER, rows, "\t")).encode() if rows else b"",
        "other.jsonl": b"".join(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE) for line in others),
    }
    for name, content in contents.items():
        earlier = sorted(copies.glob(f"[0-9]*-{name}"))
        if content and not (earlier and earlier[-1].read_bytes() == content):
            copies.mkdir(exist_ok=True)
            with replacing(copies / f"{now()[:23].replace(':', '')}-{name}") as file:
                file.write(content)
            for old in earlier[: 1 - COPIES_KEPT]:
                old.unlink()
