"""Identifiers of papers, as people type them and exporters print them."""

import re
import unicodedata
from urllib.parse import unquote

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:\.\d+)*/[^\s\"“”]+")
_DOI_LEAD = re.compile(r"[<(\[]?(?:doi\s*:?\s*)?(?:(?:https?://|www\.|dx\.|doi\.org/)\S*|urn:doi:|info:doi/)?", re.I)
_LINK_TAIL = re.compile(r"[?#&].*|(?:/(?:full|abstract|e?pdf|meta|html)|(?:\.full|\.abstract)?(?:\.pdf)?)/?$")
_PREPRINT_VERSION = re.compile(r"^(10\.(?:1101|64898)/[\d.]+)v\d+.*")
_PUBMED_LINK = r"\S*(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed|europepmc\.org/(?:article|abstract)/med)/"
_PMID = re.compile(rf"(?:(?:pmid|pubmed(?: ?id)?|medline)[\s:_-]*|{_PUBMED_LINK})?([1-9][0-9]{{0,8}})(?:\.|/\S*)?")
_PMCID = re.compile(r"(?:pmcid[\s:]*|https?://\S*/)?pmc[ :]?([1-9]\d{0,8})(?:\.\d*|/\S*)?")
_OPENING = {")": "(", "]": "[", ">": "<", "}": "{"}
_DATABASE_ID = re.compile(
    r"(?<![a-z0-9])(?:WBPaper\d{8}|FBrf\d{7}|ZDB-PUB-\d{6}-\d+|XB-ART-\d+|AGRKB:\d{15}|(?:MGI|RGD|SGD):S?\d{4,})(?!\d)",
    re.I,
)
_FORMATTED = re.compile(
    r"(?P<grouped>[1-9]\d{0,2}(?:[,.' ]\d{3})+)|(?P<plain>\d+)(?:[.,]0+)?"
    r"|(?P<mantissa>[1-9](?:[.,]\d+)?)[Ee]\+(?P<power>\d\d?)",
    re.ASCII,
)
_HYPHENS = str.maketrans("‐‑‒–−", "-----", "\u200b\ufeff\u00ad")


def normalise(text: str) -> str:
    """One spelling for each identifier: `doi:10.…`, `pmid:123`, `pmcid:PMC1` or `id:` and the text, casefolded."""
    text = _tidy(text)
    if text[:3].lower() == "id:":
        return f"id:{text[3:].strip().casefold()}"
    if pmid := as_pmid(text):
        return f"pmid:{pmid}"
    if (match := _DOI.search(typed := _unquoted(text))) and _DOI_LEAD.fullmatch(typed, 0, match.start()):
        alone = typed[match.end() :].strip().lower() in ("", "[doi]")
        if alone and (doi := find_doi(text)):
            return f"doi:{doi}"
    if pmcid := as_pmcid(text):
        return f"pmcid:{pmcid}"
    return f"id:{text.casefold()}"


def is_public(text: str) -> bool:
    """Whether the text is a DOI, PMID or PMCID: one that a source can look up."""
    return not normalise(text).startswith("id:")


def find_doi(text: str) -> str:
    """The first DOI in a text or a link, in lower case and without the punctuation around it."""
    text = _unquoted(text if text.isascii() else text.translate(_HYPHENS))
    if not (match := _DOI.search(text)):
        return ""
    doi, lead = match[0].lower(), text[: match.start()].rpartition(" ")[2].lower()
    if "/" in lead and not lead.endswith("doi.org/"):  # A publisher's page, which adds to the DOI.
        doi = _PREPRINT_VERSION.sub(r"\1", _LINK_TAIL.sub("", doi))
    elif lead:
        doi = doi.partition("?")[0]
    doi = doi[:300].rstrip(".,;:'’")
    while doi[-1] in _OPENING and doi.count(doi[-1]) > doi.count(_OPENING[doi[-1]]):
        doi = doi[:-1].rstrip(".,;:")
    return doi if doi.partition("/")[2] else ""


def whole_number(text: str) -> str:
    """The digits of a number that a spreadsheet has formatted, if none were lost. Any other text, trimmed."""
    text = text.strip()
    if text.isascii() and text.isdigit():
        return text
    if match := _FORMATTED.fullmatch(unicodedata.normalize("NFKC", text[:40])):
        digits = re.sub(r"\D", "", match["grouped"] or match["plain"] or match["mantissa"])
        return digits if not match["power"] or len(digits) == int(match["power"]) + 1 else text
    return text


def as_pmid(text: str) -> str:
    match = _PMID.fullmatch(whole_number(text).lower()) if len(text) < 300 else None
    return match[1] if match and ("/" not in text or not text.strip()[0].isdigit()) else ""


def as_pmcid(text: str) -> str:
    match = _PMCID.fullmatch(text.strip().lower()) if len(text) < 300 else None
    return f"PMC{match[1]}" if match else ""


def find_database_ids(text: str) -> list[str]:
    """The paper ids of model organism databases, which can be told by their form alone."""
    return _DATABASE_ID.findall(text)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_HYPHENS).split()).strip("\"'“”‘’ ")


def _unquoted(text: str) -> str:
    return unquote(text) if "%" in text else text
