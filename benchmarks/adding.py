"""`litgrove add` before the first training, against a bare lxml parse plus a bare bulk load into the same mapping."""

import gzip
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import orjson
from lxml import etree

from benchmarks.inputs import demo_records, papers_in
from benchmarks.libraries import filled, measured
from benchmarks.ratio import Ratio, seconds
from indexer.entry import Entry
from indexer.store.documents import text_fields
from indexer.times import now


def run(data: Path) -> Iterator[Ratio]:
    for what, path, per_bulk in (("PubMed XML", demo_records(), 1000), ("JATS files", data / "elife/papers", 50)):
        papers = papers_in(path)
        documents = [text_fields(Entry(str(number), [paper], now())) for number, paper in enumerate(papers)]
        floor = seconds(lambda path=path: _parse(path)) + _bulk_load(documents, per_bulk)
        with filled() as library:
            ours = measured(library, "add", path).seconds
            yield Ratio(f"`add`, {len(papers):,} papers, {what}", ours, "bare parse and bulk load", floor)
            yield Ratio("… the same again", measured(library, "add", path).seconds, "the first time", ours)


def _parse(path: Path) -> None:
    for each in sorted(path.iterdir()) if path.is_dir() else [path]:
        with gzip.open(each) if each.suffix == ".gz" else each.open("rb") as file:
            for _, record in etree.iterparse(file, tag=("PubmedArticle", "article"), resolve_entities=False):
                record.clear()


def _bulk_load(documents: list[dict], per_bulk: int) -> float:
    """On an engine as fresh as the one that `add` gets."""
    with filled() as library:
        index = library.view().index

        def load() -> None:
            for batch in batched(documents, per_bulk):
                lines = (line for each in batch for line in (b'{"index":{}}', orjson.dumps(each)))
                assert not index.connection.request_lines(f"/{index.name}/_bulk", lines)["errors"]
            index.refresh()

        return seconds(load)
