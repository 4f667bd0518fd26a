"""Which reader a file needs, told from its content, since extensions lie."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

from indexer.errors import InputError
from indexer.readers import lists, rows, table, tagged
from indexer.readers.content import Content
from indexer.readers.records import Record

Reader = Callable[[Content], Iterator[Record]]

_XML_START = rb"(?:\xef\xbb\xbf)?\s*<[?!A-Za-z][^<>]*>\s*(?:<|$)"
_PUBMED_SET = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^<>\[]*>\s*)*<PubmedArticleSet>\s*<(?!ERROR|/)")
_STARTS = {
    "xml_files": re.compile(r"\s*<(?:[?!]|[A-Za-z][\w:.-]*(?:\s[^<>]*)?>\s*<)"),
    "json_files": re.compile(r"\s*(?:\[\s*)?\{|\s*\[\s*(?:\]|\"[^\"]*\"\s*[,\]]|\d+\s*,)"),
}
_ANYWHERE = {
    "json_files": re.compile(r"^\{.*\"(?:title|abstract)\" ?:", re.M),
    "pubtator": re.compile(r"^[\w.:/-]{1,100}\|t\|", re.M),
    "bibtex": re.compile(r"^[ \t]*@[A-Za-z]{3,20}[ \t]*[{(][^=]{0,300}=", re.M),
}


def is_pdf(head: bytes) -> bool:
    return bool(re.search(rb"(?:^|[\s\xbf])%PDF-\d\.\d[ \t]*[\r\n%]", head[:1024]))


def is_pubmed_set(head: bytes) -> bool:
    return bool(_PUBMED_SET.match(head, 0, 2000))


def reader_for(content: Content) -> Reader:
    if is_pdf(content.head):
        return _reader("pdf")
    if rows.is_workbook(content.head):
        return table.read
    if re.match(_XML_START, content.head[:2000]):  # It names its own encoding.
        return _reader("xml_files")
    if b"\0\0\0" in content.head[:4096] or content.head.startswith((b"\xff\xd8\xff", b"GIF8", b"{\\rtf")):
        raise InputError("It is not in a format that holds papers, such as PDF, RIS, BibTeX, CSV or PubMed XML.")
    sample = content.sample
    if not sample.strip():
        raise InputError("It is empty.")
    if module := next((module for module, start in _STARTS.items() if start.match(sample)), None):
        return _reader(module)
    for start in (sample.lstrip().partition("\n")[0], sample[:500], sample):  # The earliest sign decides.
        if dialect := tagged.dialect_of(start):
            return dialect.read
        if (columns := table.fields_named(start)) > 2:
            return table.read
    if module := next((module for module, mark in _ANYWHERE.items() if mark.search(sample)), None):
        return _reader(module)
    if columns:
        return table.read
    return lists.read if lists.is_list(sample) else _reader("plain_text")


def _reader(module: str) -> Reader:
    """Loaded only when a file needs it, as some bring large libraries."""
    reader: Reader = import_module(f"indexer.readers.{module}").read
    return reader
