"""XML files, one record at a time. No DTD or entity is ever loaded."""

from collections.abc import Callable, Iterator
from typing import IO

from lxml import etree

from indexer.errors import InputError
from indexer.paper import Paper
from indexer.readers import jats, limits, pubmed
from indexer.readers.elements import Element
from indexer.readers.records import Record, checked

_RECORDS: dict[str, Callable[[Element], Paper]] = {
    "PubmedArticle": pubmed.article,
    "PubmedBookArticle": pubmed.article,
    "article": jats.article,
}
_DELETIONS = ("DeleteCitation", "DeleteDocument")


def read(stream: IO[bytes]) -> Iterator[Record]:
    for number, element in enumerate(_elements(stream), 1):
        tag = etree.QName(element).localname
        if tag in _DELETIONS:
            yield from pubmed.deletions(element)
        else:
            yield checked(_RECORDS[tag](element), f"Record {number}")


def _elements(stream: IO[bytes]) -> Iterator[Element]:
    parser = etree.XMLPullParser(
        tag=[f"{{*}}{tag}" for tag in (*_RECORDS, *_DELETIONS)],
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    pending, block = 0, stream.read(1 << 16).lstrip()
    while True:
        fault = None
        try:
            parser.feed(block) if block else parser.close()
        except etree.XMLSyntaxError as error:
            fault = error
        pending += len(block)
        for _, element in parser.read_events():
            yield element
            pending = 0
            element.clear()
            while element.getprevious() is not None and (parent := element.getparent()) is not None:
                del parent[0]
        if fault:
            raise InputError(f"Its XML is damaged or cut short ({fault.msg}), and was read only that far.")
        if pending > limits.RECORD_SIZE:
            raise limits.too_large("A record", limits.RECORD_SIZE)
        if not block:
            return
        block = stream.read(1 << 16)
