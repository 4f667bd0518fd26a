"""What exporters call each field, best name first. Names are compared by their letters and digits alone."""

import re
from functools import lru_cache

Vocabulary = dict[str, list[str]]


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _vocabulary(**names: str) -> Vocabulary:
    return {field: [key_of(name) for name in listed.split(",")] for field, listed in names.items()}


# Columns of tables, fields of BibTeX, and paths in JSON and in EndNote's XML.
WORDS = _vocabulary(
    id="litgrove id",
    title="title, article title, document title, title primary, primary title, paper title, item title, titles.title,"
    "display_name, publication title, original title, titel, titre, título",
    abstract="abstract, abstract note, abstract text, notes abstract, paper abstract, original abstract, summary,"
    "description",
    body="body, full text, body text, text",
    authors="author full names, author list.author, authors, author, author names, author/s, authors primary,"
    "author list, author string, contributors.authors.author, authorships.author.display_name, authors.name,"
    "authorships.raw_author_name, creators, first author",
    journal="journal, journal info.journal.iso abbreviation, journal info.journal.title, source title, journal/book,"
    "journal title, journal name, publication title, periodical full, periodical abbrev, periodical.full-title,"
    "titles.secondary-title, secondary title, container-title, primary_location.source.display_name,"
    "host_venue.display_name, venue, book title, publication, pub title, journal abbreviation,"
    "source title/anthology title, book or report details.publisher",
    year="year, publication year, pub year, published year, year published, dates.year, year of publication, jahr",
    date="date, publication date, date published, pub date, date of publication, issued.date-parts, issued.raw,"
    "journal info.date of publication, first publication date, published.date-parts, published, pub-dates.date",
    month="month, published month",
    volume="volume, vol, journal info.volume, journal volume, biblio.volume, journal.volume",
    issue="issue, issue number, journal info.issue, biblio.issue, number",
    pages="pages, page, pagination, page info, first page, start page, page start, biblio.first_page, journal.pages,"
    "art. no., article number",
    last_page="last page, end page, page end, other pages, biblio.last_page",
    doi="doi, ids.doi, external ids.doi, electronic-resource-num, item doi, digital object identifier, doi link,"
    "doi url, doi number, article doi",
    pmid="pmid, pubmed id, medline pmid, ids.pmid, external ids.pubmed, pubmed, pmids",
    pmcid="pmcid, pmc id, pmc, ids.pmcid, external ids.pubmed central",
    other_ids="other ids",
    local_id="id, paper id, paper, wbpaper, wbpaper id, wormbase id, fbrf, flybase id, database id, curie, identifier,"
    "reference id, publication id, accession number, accession-num, unique identifier, ut (unique wos id), eid,"
    "unique-id",
    accession="accession number, accession-num, unique identifier, an",
    citation="source",
    database="remote-database-name, remote-database-provider, database, name of database, library catalog, db",
    keywords="author keywords, keywords, keyword, keyword list.keyword, keywords.keyword, keywords.display_name,"
    "key words, manual tags, automatic tags, index keywords, subjects",
    mesh="mesh, mesh terms, mesh headings, mesh heading list.mesh heading.descriptor name, mesh.descriptor_name,"
    "mesh subject headings",
    types="publication types, publication type, pub type list.pub type, pub type, document type, doctype",
    licence="licence, license",
    retracted="retracted, is retracted",
    revised="revised, date of revision",
    links="url, link, links, external url, full text link, urls.related-urls.url",
    notes="extra, note, notes, custom2",
)
RIS = _vocabulary(
    title="TI, T1, CT, BT, ST, TT",
    abstract="AB, N2",
    authors="FA, AU, A1",
    journal="T2, JF, JO, JA, J2, J1, JN",
    year="PY, Y1, YR",
    date="DA, Y1, FD",
    month="DA",
    volume="VL, VO",
    issue="IS, IP",
    pages="SP, PG, C7",
    last_page="EP, OP",
    doi="DO, DI, DOI, M3, L3",
    pmid="PM, PMID",
    pmcid="PMC",
    local_id="AN, ID",
    other_ids="C8",
    accession="AN, UI",
    citation="SO",
    database="DB, DP",
    keywords="KW, K1",
    mesh="MH",
    types="M3, PT",
    links="UR, L1, L2, L3, UL",
    notes="C2, C3, N1, U1, NO, AN",
)
MEDLINE = _vocabulary(
    title="TI, TT, BTI",
    abstract="AB, OAB",
    authors="FAU, AU",
    groups="CN",
    journal="TA, JT, BTI",
    date="DP, DEP",
    volume="VI",
    issue="IP",
    pages="PG",
    doi="AID, LID",
    pmid="PMID",
    pmcid="PMC",
    keywords="OT",
    mesh="MH",
    types="PT",
    retracted="RIN",
    revised="LR",
)
WEB_OF_SCIENCE = _vocabulary(
    title="TI",
    abstract="AB",
    authors="AF, AU",
    groups="CA",
    journal="SO, JI",
    year="PY, EY, EA",
    month="PD",
    volume="VL",
    issue="IS",
    pages="BP, AR",
    last_page="EP",
    doi="DI",
    pmid="PM",
    local_id="UT",
    keywords="DE, ID",
    types="DT",
)
ENDNOTE = _vocabulary(
    title="T",
    abstract="X",
    authors="A",
    journal="J, B",
    year="D",
    date="8",
    volume="V",
    issue="N",
    pages="P",
    doi="R",
    local_id="M",
    accession="M",
    database="W",
    keywords="K",
    types="9",
    links="U",
    notes="2, Z",
)
