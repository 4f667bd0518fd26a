"""BioC documents, from XML or JSON."""

from typing import TYPE_CHECKING, Any

from indexer.identifiers import as_pmcid, as_pmid, find_database_ids, normalise
from indexer.paper import Paper, Passage, Reference, SectionKind
from indexer.readers.cleaning import line, prose
from indexer.readers.names import join_name, name, split_names
from indexer.readers.records import make_paper
from indexer.readers.sections import gathered, kind_of

if TYPE_CHECKING:
    from indexer.readers.elements import Element

_LEFT_OUT = ("review_info", "ack_fund", "comp_int", "auth_cont", "keyword", "acknowledg")


def from_xml(document: Element) -> Paper:
    passages = [
        {
            "infons": {infon.get("key"): infon.text for infon in passage.iterfind("infon")},
            "text": passage.findtext("text"),
            "sentences": [{"text": text.text} for text in passage.iterfind("sentence/text")],
        }
        for passage in document.iterfind("passage")
    ]
    return from_json({"id": document.findtext("id"), "passages": passages})


def from_json(document: dict[str, Any]) -> Paper:
    title, heading = "", ""
    abstract: list[str] = []
    body: list[Passage] = []
    references: list[Reference] = []
    for passage in document["passages"]:
        infons = _infons(passage)
        text = prose(passage.get("text") or " ".join(each.get("text") or "" for each in passage.get("sentences") or ()))
        form = infons.get("type", "").lower()
        part = (infons.get("section_type") or infons.get("iao_name_1") or form).lower()
        if not text or part.startswith(_LEFT_OUT):
            continue
        if not title and (part in ("title", "document title", "front") or (not part and len(text) < 300)):
            title = text
        elif "abstract" in part or (not part and not abstract):
            abstract.append(f"{text.rstrip(':')}:\0" if "title" in form else text)
        elif part.startswith("ref"):
            references += [] if "title" in form else [Reference(text, infons.get("source", ""))]
        elif form.startswith("title"):
            heading = line(text)
        else:
            kind: SectionKind = "caption" if "caption" in form else "table" if "table" in form else kind_of(part)
            own = infons.get("section_title_2") or infons.get("section_title_1") or heading
            body.append(Passage(kind, "" if kind in ("caption", "table") else line(own), text))
    front = _infons(document) | (_infons(document["passages"][0]) if document["passages"] else {})
    key, citation = str(document.get("id") or ""), front.get("journal", "")
    pmcid = front.get("article-id_pmc") or str(document.get("pmcid") or "") or as_pmcid(key)
    # A bare number is a PMID, except in PubMed Central's full texts, and in corpora that just count their documents.
    own_pmid = (
        as_pmid(key) if len(key) > 3 and not pmcid.endswith(key) and not (body and not front.get("journal")) else ""
    )
    return make_paper(
        "bioc",
        title=title,
        abstract="\n".join(abstract).replace("\0\n", " ").replace("\0", ""),
        doi=front.get("article-id_doi") or citation or normalise(key),
        pmid=front.get("article-id_pmid") or str(document.get("pmid") or "") or own_pmid,
        pmcid=pmcid,
        other_ids=find_database_ids(key),
        authors=_authors(front),
        journal=citation.partition(";")[0].partition(". ")[0],
        date=front.get("year", ""),
        volume=front.get("volume", ""),
        issue=front.get("issue", ""),
        licence=front.get("license", ""),
        body=gathered(body),
        references=references,
    )


def _infons(holder: dict[str, Any]) -> dict[str, str]:
    return {str(key): str(value) for key, value in (holder.get("infons") or {}).items() if value is not None}


def _authors(front: dict[str, str]) -> list[str]:
    keys = sorted((key for key in front if key.startswith("name_")), key=lambda key: (len(key), key))
    parts = [front[key].removeprefix("surname:").partition(";given-names:") for key in keys]
    listed = [join_name(family, given) for family, _, given in parts]
    return listed or [name(each) for each in split_names(front.get("authors", ""))]
