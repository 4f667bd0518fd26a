"""The one way from what a reader found to a Paper."""

import re
from collections.abc import Iterable

from indexer.identifiers import as_pmcid, as_pmid, find_doi
from indexer.paper import Deletion, Paper, Passage, Problem, Reference, Wanted
from indexer.readers.cleaning import line
from indexer.readers.dates import year_and_date

Record = Paper | Deletion | Wanted | Problem

_PLACEHOLDER = re.compile(
    r"\W*(?:no (?:abstract|title)(?: (?:is )?available)?|(?:abstract )?(?:not available|unavailable)"
    r"|n/?a|nan|null)?\W*",
    re.I,
)
_OPEN_LICENCE = re.compile(r"creativecommons\.org/|creative commons|public domain|^cc[ -]?(?:by|0|zero)\b", re.I)
_RETRACTED_TITLE = re.compile(r"\[?(?:RETRACTED(?: ARTICLE)?|Retracted(?: [Aa]rticle)?)\s?[:\]]")


def make_paper(
    origin: str,
    *,
    title: str = "",
    abstract: str = "",
    doi: str = "",
    pmid: str = "",
    pmcid: str = "",
    other_ids: Iterable[str] = (),
    authors: Iterable[str] = (),
    journal: str = "",
    date: str = "",
    volume: str = "",
    issue: str = "",
    pages: str = "",
    keywords: Iterable[str] = (),
    mesh: Iterable[str] = (),
    publication_types: Iterable[str] = (),
    licence: str = "",
    revised: str = "",
    retracted: bool = False,
    body: Iterable[Passage] = (),
    references: Iterable[Reference] = (),
) -> Paper:
    """Only a reader knows where paragraphs end, so `abstract` and `body` come clean. The rest is cleaned here."""
    year, day = year_and_date(date)
    title, pmcid, licence, types = line(title), pmcid.strip(), line(licence), _distinct(publication_types)
    paper = Paper(
        origin=origin,
        title="" if is_placeholder(title) else title,
        abstract="" if is_placeholder(abstract) else abstract,
        doi=doi and find_doi(doi),
        pmid=as_pmid(pmid),
        pmcid=pmcid and as_pmcid(f"PMC{pmcid}" if pmcid.isdigit() else pmcid),
        other_ids=_distinct(other_ids),
        authors=[author for each in authors if (author := line(each))],
        journal=line(journal),
        year=year,
        date=day,
        volume=line(volume),
        issue=line(issue),
        pages=re.sub(" ?[-‐–]+ ?", "-", line(pages)).strip("-"),
        keywords=_distinct(word for each in keywords for word in line(each).split("; ")),
        mesh=_distinct(mesh),
        publication_types=types,
        licence=licence,
        revised=revised and year_and_date(revised)[1],
        retracted=retracted or "retracted publication" in map(str.lower, types) or bool(_RETRACTED_TITLE.match(title)),
        references=[Reference(line(name), line(where)) for name, where in references if name.strip()],
    )
    paper.set_body(body)
    paper.open_access = is_open(paper)
    return paper


def is_open(paper: Paper) -> bool:
    """Only of a record's own body: its licence says nothing of a body that comes from elsewhere."""
    return bool(paper.body and _OPEN_LICENCE.search(paper.licence))


def is_placeholder(text: str) -> bool:
    return len(text) < 40 and bool(_PLACEHOLDER.fullmatch(text))


def checked(paper: Paper, where: str) -> Paper | Problem:
    """The paper, or word of its loss if it has no text. PubMed itself holds a few such, and may fill them in later."""
    is_pubmeds = paper.pmid and (paper.origin in ("pubmed", "medline", "europepmc") or (paper.id and paper.journal))
    if paper.title or paper.abstract or paper.body or is_pubmeds:
        return paper
    known_as = paper.id or paper.doi or (paper.pmid and f"PMID {paper.pmid}") or paper.pmcid
    return Problem("", f"{where}{f' ({known_as})' if known_as else ''} has no title or abstract, so it was left out.")


def _distinct(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(line, values))))
