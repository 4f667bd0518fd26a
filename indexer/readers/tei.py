"""TEI, as GROBID makes it from a PDF."""

from collections.abc import Iterator

from indexer.paper import Paper, Passage, Reference, SectionKind
from indexer.readers.cleaning import BREAK, line, paragraphs
from indexer.readers.elements import Element, first, set_apart, text_of, texts, without_namespace
from indexer.readers.names import join_name
from indexer.readers.records import make_paper
from indexer.readers.sections import gathered, kind_of

_SOURCE = "teiHeader/fileDesc/sourceDesc/biblStruct"


def document(root: Element) -> Paper:
    without_namespace(root)
    set_apart(root.iter("s", "cell"), " ")
    set_apart(root.iter("p", "row"))
    ids = {each.get("type", "").lower(): text_of(each) for each in root.iterfind(f"{_SOURCE}//idno")}
    scopes = {each.get("unit", ""): each for each in root.iterfind(f"{_SOURCE}//biblScope")}
    pages = scopes.get("page")
    dates = [*root.iterfind("teiHeader/fileDesc/publicationStmt/date"), *root.iterfind(f"{_SOURCE}//imprint/date")]
    return make_paper(
        "tei",
        title=first(root, "teiHeader/fileDesc/titleStmt/title", f"{_SOURCE}/analytic/title"),
        abstract=paragraphs(first(root, "teiHeader/profileDesc/abstract")),
        doi=ids.get("doi", ""),
        pmid=ids.get("pmid", ""),
        pmcid=ids.get("pmcid", ""),
        authors=[
            join_name(first(name, "surname"), " ".join(texts(name, "forename")))
            for name in root.iterfind(f"{_SOURCE}//author/persName")
        ],
        journal=first(root, f"{_SOURCE}/monogr/title"),
        date=next((when for date in dates if (when := date.get("when") or date.text)), ""),
        volume=text_of(scopes.get("volume")),
        issue=text_of(scopes.get("issue")),
        pages="" if pages is None else text_of(pages) or f"{pages.get('from', '')}-{pages.get('to', '')}",
        keywords=texts(root, "teiHeader/profileDesc//keywords/term"),
        licence=first(root, "teiHeader//availability"),
        body=gathered(_passages(root)),
        references=[
            Reference(first(each, "analytic/title", "monogr/title"), first(each, "monogr/title[@level='j']"))
            for each in root.iterfind("text//listBibl/biblStruct")
        ],
    )


def _passages(root: Element) -> Iterator[Passage]:
    """GROBID's sections are flat, so one that names no kind goes on with the last."""
    kind: SectionKind = "other"
    for division in [*root.iterfind("text/body/div"), *root.iterfind("text/back/div[@type='annex']/div")]:
        heading, head = line(first(division, "head")), division.find("head")
        number = "" if head is None else head.get("n", "").strip(".")
        if "." not in number and (number or kind_of(heading) != "other"):
            kind = kind_of(heading)
        yield Passage(kind, heading, paragraphs(BREAK.join(texts(division, "p"))))
    yield Passage("other", "", paragraphs(BREAK.join(texts(root, "text/body/p"))))
    for figure in root.iterfind("text//figure"):
        label = line(first(figure, "head"))[:80]
        yield Passage("caption", label, paragraphs(first(figure, "figDesc")))
        yield Passage("table", label, paragraphs(first(figure, "table")))
