"""PubTator: a title line and an abstract line for each paper, then annotations, which are not kept."""

import re
from collections.abc import Iterator
from itertools import groupby

from indexer.identifiers import find_database_ids
from indexer.readers.cleaning import paragraphs
from indexer.readers.content import Content
from indexer.readers.records import Record, checked, make_paper

_TEXT = re.compile(r"([^\s|]+)\|([ta])\|(.*)")


def read(content: Content) -> Iterator[Record]:
    lines = filter(None, (_TEXT.match(line.lstrip()) for line in content.lines()))
    for number, (key, group) in enumerate(groupby(lines, lambda match: match[1]), 1):
        parts = {match[2]: match[3] for match in group}
        paper = make_paper(
            "pubtator",
            title=parts.get("t", ""),
            abstract=paragraphs(parts.get("a", "")),
            pmid=key,
            doi=key,
            pmcid="" if key.isdigit() else key,
            other_ids=find_database_ids(key),
        )
        yield checked(paper, f"Record {number}")
