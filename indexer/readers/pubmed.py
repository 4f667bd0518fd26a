"""PubMed's XML: articles, books and deletions."""

from lxml import etree

from indexer.paper import Deletion, Paper
from indexer.readers.cleaning import BREAK, line, paragraphs
from indexer.readers.elements import Element, text_of
from indexer.readers.names import join_name
from indexer.readers.records import is_placeholder, make_paper

_NOTHING = etree.Element("nothing")


def article(record: Element) -> Paper:
    """A PubmedArticle or a PubmedBookArticle. Children are looked up in dicts, at a fraction of the cost of paths."""
    parts = _children(record)
    citation = _children(parts.get("MedlineCitation", parts.get("BookDocument", record)))
    own = _children(citation["Article"]) if "Article" in citation else citation
    source = _children(own.get("Journal", own.get("Book", _NOTHING)))
    issue = _children(source["JournalIssue"]) if "JournalIssue" in source else source
    ids = _ids(own, _children(parts.get("PubmedData", parts.get("PubmedBookData", _NOTHING))))
    book = text_of(source.get("BookTitle"))
    titles = (text_of(own.get("ArticleTitle")), text_of(own.get("VernacularTitle")), book)
    notes = citation.get("CommentsCorrectionsList", ())
    return make_paper(
        "pubmed",
        title=next((title for title in titles if not is_placeholder(title)), ""),
        abstract=_abstract(own.get("Abstract", citation.get("OtherAbstract", _NOTHING))),
        pmid=text_of(citation.get("PMID")),
        doi=ids.get("doi", ""),
        pmcid=ids.get("pmc", ""),
        authors=map(_author, own.get("AuthorList", () if "ArticleTitle" in own else source.get("AuthorList", ()))),
        journal=text_of(source.get("ISOAbbreviation", source.get("Title"))) or book,
        date=_date(issue.get("PubDate", own.get("ArticleDate", _NOTHING))),
        volume=text_of(issue.get("Volume")),
        issue=text_of(issue.get("Issue")),
        pages=_pages(own.get("Pagination", _NOTHING)),
        keywords=[text_of(word) for each in _siblings(citation.get("KeywordList")) for word in each],
        mesh=[heading[0].text or "" for heading in citation.get("MeshHeadingList", ()) if len(heading)],
        publication_types=map(text_of, own.get("PublicationTypeList", _siblings(own.get("PublicationType")))),
        retracted=any(note.get("RefType") == "RetractionIn" for note in notes),
        revised=_date(citation.get("DateRevised", _NOTHING)),
    )


def deletions(record: Element) -> list[Deletion]:
    return [Deletion(pmid) for each in record.iter("PMID") if (pmid := text_of(each).strip())]


def _children(element: Element) -> dict[str, Element]:
    return {child.tag: child for child in reversed(element)}


def _siblings(element: Element | None) -> list[Element]:
    return [] if element is None else [element, *element.itersiblings(element.tag)]


def _ids(own: dict[str, Element], data: dict[str, Element]) -> dict[str, str]:
    """The article's own ids, by their type. Those of its references lie deeper."""
    located = [each for each in _siblings(own.get("ELocationID")) if each.get("ValidYN") != "N"]
    listed = [*located, *own.get("ArticleIdList", ()), *data.get("ArticleIdList", ())]
    return {each.get("IdType") or each.get("EIdType", ""): each.text for each in listed if each.text}


def _abstract(abstract: Element) -> str:
    parts = []
    for part in abstract.iterchildren("AbstractText"):
        text, label = text_of(part), line(part.get("Label", "")).rstrip(":")
        parts.append(f"{label}: {text}" if label and label.upper() != "UNLABELLED" and text.strip() else text)
    return paragraphs(BREAK.join(parts))


def _author(author: Element) -> str:
    if author.get("ValidYN") == "N":
        return ""
    family = given = ""
    for part in author:
        if (tag := part.tag) == "LastName":
            family = part.text or ""
        elif tag in ("ForeName", "FirstName", "Initials"):
            given = part.text or ""
            break
        elif tag == "CollectiveName":
            return text_of(part)
    return join_name(family, given)


def _date(date: Element) -> str:
    return " ".join([part.text or "" for part in date])


def _pages(pagination: Element) -> str:
    pages = _children(pagination)
    if "MedlinePgn" in pages:
        return text_of(pages["MedlinePgn"])
    return f"{text_of(pages.get('StartPage'))}-{text_of(pages.get('EndPage'))}"
