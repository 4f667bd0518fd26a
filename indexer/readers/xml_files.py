"""XML files, one record at a time. No DTD or entity is ever loaded."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lxml import etree

from indexer.errors import InputError, LimitError
from indexer.paper import Paper, Problem
from indexer.readers import bioc, jats, limits, objects, pubmed, tei
from indexer.readers.content import Content
from indexer.readers.elements import Element, as_object
from indexer.readers.records import Record, checked

_RECORDS: dict[str, Callable[[Element], Paper]] = {
    "PubmedArticle": pubmed.article,
    "PubmedBookArticle": pubmed.article,
    "MedlineCitation": pubmed.article,
    "article": jats.article,
    "TEI": tei.document,
    "document": bioc.from_xml,
    "result": lambda element: objects.paper(as_object(element)),
    "record": lambda element: objects.paper(as_object(element), "ris"),  # EndNote's own XML.
}
_DELETIONS = ("DeleteCitation", "DeleteDocument")

_PIECE_SIZE = limits.MB
_SET_START, _SET_END = b"<PubmedArticleSet>", b"</PubmedArticleSet>"
_ENDS = (b"</PubmedArticle>", b"</PubmedBookArticle>")
_RECORD_START = re.compile(rb"(?=<(?:PubmedArticle|PubmedBookArticle|DeleteCitation)>)")
_BETWEEN_SETS = re.compile(rb"</PubmedArticleSet>(?:\s|\xef\xbb\xbf|<[?!][^<>]*>)*(?:<PubmedArticleSet>)?")


class _NothingOutside(etree.Resolver):
    """Repeated ids, which GROBID writes, need `collect_ids` off, and with that libxml2 asks for the DTD."""

    def resolve(self, url: str, public_id: str, context: object) -> Any:  # type: ignore[override]
        return self.resolve_string("", context)  # type: ignore[call-arg]


def read(content: Content) -> Iterator[Record]:
    if re.search(rb"<(?:!doctype )?html\b", content.head[:1000], re.I):
        raise InputError("It is a web page, perhaps saved in place of a download. Get the PDF or the export again.")
    number = 0
    for number, element in enumerate(_elements(content.blocks()), 1):
        yield from _records(element, f"Record {number}")
    if not number:
        said = re.search(rb"<ERROR>([^<]{1,200})", content.head)
        why = f"an error message ({said[1].decode(errors='replace')})" if said else "no papers"
        raise InputError(f"This XML holds {why}. PubMed, JATS, TEI, BioC, Europe PMC and EndNote XML are read.")


def pubmed_pieces(content: Content) -> Iterator[tuple[bytes, bytes]]:
    """The prolog with each run of whole records, so that they can be parsed apart, and damage stays local."""
    start = content.head.index(_SET_START) + len(_SET_START)
    prolog, pending = content.read(start).removeprefix(b"\xef\xbb\xbf").lstrip(), bytearray()
    try:
        for block in content.blocks():
            pending += block
            if len(pending) > _PIECE_SIZE and (end := _last_end(pending, len(pending) - 2 * len(block))):
                yield prolog, bytes(pending[:end])
                del pending[:end]
            if len(pending) > limits.RECORD_SIZE:
                raise limits.too_large("A record", limits.RECORD_SIZE)
    except Exception:  # The whole records before a break are still good.
        yield prolog, bytes(pending[: _last_end(pending, 0)])
        raise
    closed = pending.rstrip().endswith(_SET_END)
    yield prolog, bytes(pending.rstrip().removesuffix(_SET_END) if closed else pending[: _last_end(pending, 0)])
    if not closed:
        raise InputError("It is cut short, and was read only that far. Get it again.")


def read_pubmed_piece(prolog: bytes, piece: bytes) -> Iterator[Record]:
    try:
        root = etree.fromstring(prolog + piece + _SET_END, _parser(etree.XMLParser))
    except etree.XMLSyntaxError as error:
        parts = [part for part in _RECORD_START.split(_BETWEEN_SETS.sub(b"", piece)) if part.strip()]
        if parts == [piece]:
            pmid = re.search(rb"<PMID[^>]*>(\d+)", piece)
            which, why = f"The record of PMID {pmid[1].decode()}" if pmid else "A record", error.msg.split(", line")[0]
            yield Problem("", f"{which} is damaged ({why}), so it was left out.")
        else:
            for part in parts:
                yield from read_pubmed_piece(prolog, part)
        return
    for element in root.iterchildren(*_RECORDS, *_DELETIONS):
        yield from _records(element, "A record")


def _parser(kind: Callable[..., Any], **options: object) -> Any:
    parser = kind(resolve_entities=False, remove_comments=True, remove_pis=True, collect_ids=False, **options)
    parser.resolvers.add(_NothingOutside())
    return parser


def _last_end(data: bytearray, start: int) -> int:
    return next((at + len(end) for end in _ENDS if (at := data.rfind(end, max(start, 0))) >= 0), 0)


def _records(element: Element, where: str) -> Iterable[Record]:
    tag = element.tag.rpartition("}")[2]
    return pubmed.deletions(element) if tag in _DELETIONS else [checked(_RECORDS[tag](element), where)]


def _elements(blocks: Iterator[bytes]) -> Iterator[Element]:
    parser = _parser(etree.XMLPullParser, tag=[f"{{*}}{tag}" for tag in (*_RECORDS, *_DELETIONS)])
    pending, block = 0, next(blocks).lstrip()
    while True:
        fault = None
        try:
            parser.feed(block) if block else parser.close()
        except etree.XMLSyntaxError as error:
            fault = error
        pending += len(block)
        for _, element in parser.read_events():
            if next(element.iterancestors("PubmedArticle", "{*}article", "{*}TEI"), None) is not None:
                continue
            if not element.tag.endswith("record") or element.find(".//{*}article") is None:  # Or OAI's wrapper.
                yield element
            pending = 0
            while element.getprevious() is not None and (parent := element.getparent()) is not None:
                del parent[0]
        if fault and "XML_PARSE_HUGE" in fault.msg:
            raise LimitError("Its XML is over 256 levels deep, or has a text of over 10 MB. It was read only that far.")
        if fault:
            raise InputError(f"Its XML is damaged or cut short ({fault.msg}), and was read only that far.")
        if pending > limits.RECORD_SIZE:
            raise limits.too_large("A record", limits.RECORD_SIZE)
        if not block:
            return
        block = next(blocks, b"")
