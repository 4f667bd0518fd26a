"""Bare lists of PMIDs, DOIs and PMCIDs."""

import re
from collections.abc import Iterable, Iterator

from indexer.identifiers import is_public, whole_number
from indexer.paper import Problem, Wanted
from indexer.readers.content import Content
from indexer.readers.vocabulary import key_of

HEADINGS = {
    *("paper", "papers", "paperid", "id", "ids", "identifier", "identifiers", "article", "reference", "litgroveid"),
    *("doi", "dois", "pmid", "pmids", "pubmedid", "pubmedids", "pmcid", "pmcids", "wbpaper", "wbpaperid"),
}
_MARKER = re.compile(r"^\s*(?:[-*•]|\d{1,4}[.)])\s+(?=\S)")
_LABEL = re.compile(r"\b(pmid|pmcid|doi|pubmed id)(?:\s*:\s*|\s+)(?=\d|pmc\d|http)", re.I)
# A DOI may hold commas and semicolons, so there they separate only what starts another identifier.
_ITEM = re.compile(
    r"""[^\s,;|"']*10\.\d{4,9}/(?:(?![,;|]+(?:[\s"]|$|10\.\d|http|doi:|pm|\d{6,}(?![^\s,;])))[^\s"])+|[^\s,;|"]+""",
    re.I,
)
_CITED_PMID = re.compile(r"\bPMID:\s+(\d+)")


def identifiers(text: str) -> list[str]:
    """The items of a list as typed, each once, without its heading, bullets and comments."""
    lines = [line for line in text.splitlines() if line.strip()]
    return list(dict.fromkeys(item for line in _without_title(lines) for item in _items(line)))


def is_list(sample: str) -> bool:
    if _is_pubmed_text(sample):
        return True
    items = identifiers("\n".join(sample.strip().split("\n", 200)[:200]))[:500]
    widths = {len(_items(line)) for line in sample.strip().split("\n", 20)[:20]}
    is_numbers = all(len(item) < 5 for item in items) and widths != {1}  # A table of measurements.
    return not is_numbers and sum(map(is_public, items)) > 0.6 * len(items)


def read(content: Content) -> Iterator[Wanted | Problem]:
    if _is_pubmed_text(content.sample):
        return (Wanted(pmid) for line in content.lines() for pmid in _CITED_PMID.findall(line))
    return wanted(content.lines())


def wanted(lines: Iterable[str]) -> Iterator[Wanted | Problem]:
    for item in identifiers("\n".join(lines)):
        yield Wanted(item) if is_public(item) else Problem("", f"“{item[:80]}” is not a PMID, PMCID or DOI.")


def _is_pubmed_text(sample: str) -> bool:
    """PubMed's Summary and Abstract downloads, whose layout is too loose to read anything else from."""
    return bool(re.match(r"\s*1[.:] \S", sample) and _CITED_PMID.search(sample[:10_000]))


def _items(line: str) -> list[str]:
    if line.lstrip().startswith(("#", "```")):
        return []
    line = _LABEL.sub(lambda match: f"{match[1].replace(' ', '')}:", _MARKER.sub("", line.replace("\ufeff", "")))
    items = (item.strip("'[]") for item in _ITEM.findall(whole_number(line)))
    return [item for item in items if key_of(item) not in ("", "and", "or", *HEADINGS)]


def _without_title(lines: list[str]) -> list[str]:
    """A title is made of words, above lines that are made of identifiers."""
    for at, line in enumerate(lines[:5]):
        items = _items(line)
        if items and all(any(map(str.isdigit, item)) for item in items):
            return [each for each in lines[:at] if any(len(i) > 4 and is_public(i) for i in _items(each))] + lines[at:]
    return lines
