"""JATS, the XML of PubMed Central, bioRxiv and most publishers."""

import re
from collections.abc import Iterator

from lxml import etree

from indexer.paper import Paper, Passage, Reference, SectionKind
from indexer.readers.cleaning import BREAK, line, paragraphs
from indexer.readers.elements import Element, first, found, replace, set_apart, text_of, texts, without_namespace
from indexer.readers.names import join_name, name
from indexer.readers.records import make_paper
from indexer.readers.sections import kind_of

_LEFT_OUT = ("sub-article", "response", "object-id", "alt-text", "long-desc", "ack")
_FLOATS = ("fig", "table-wrap", "supplementary-material", "media")
_SECTIONS = ("sec", "app", "app-group")
_DATE_ORDER = ("ppub", "epub-ppub", "pub", "publication", "epub", "", "original-publication", "collection", "preprint")
_OWN_DOI = re.compile(r"^DOI: ?\S+$\n?", re.M)  # Some publishers give each abstract and figure one.


def article(root: Element) -> Paper:
    without_namespace(root)
    etree.strip_elements(root, *_LEFT_OUT, with_tail=False)
    references = [_reference(each) for each in root.iter("ref")]
    etree.strip_elements(root, "ref-list", with_tail=False)
    _mend_inline(root)
    meta = root.find("front/article-meta")
    meta = root if meta is None else meta
    ids = {each.get("pub-id-type"): text_of(each) for each in reversed(meta.findall("article-id"))}
    for note in found(meta, "title-group//xref | title-group//fn"):
        replace(note)
    floats = list(_take_floats(root))
    abstracts = sorted(meta.findall("abstract"), key=_abstract_rank)
    body = [passage for part in found(root, "body | back/sec | back/app-group") for passage in _passages(part, "other")]
    if any(passage.text for passage in body):
        body += [Passage("other", line(first(each, "title")), _abstract(each)) for each in abstracts[1:]] + floats
    return make_paper(
        "jats",
        title=": ".join(filter(None, (first(meta, f"title-group/{tag}") for tag in ("article-title", "subtitle")))),
        abstract=_abstract(abstracts[0]) if abstracts else "",
        doi=ids.get("doi", ""),
        pmid=ids.get("pmid", ""),
        pmcid=ids.get("pmcid") or ids.get("pmc", ""),
        authors=map(_author, found(meta, "contrib-group/contrib[@contrib-type='author' or not(@contrib-type)]")),
        journal=first(root, "front//journal-id[@journal-id-type='nlm-ta']", "front//journal-title"),
        date=_date(meta),
        volume=first(meta, "volume"),
        issue=first(meta, "issue"),
        pages=f"{first(meta, 'fpage', 'elocation-id')}-{first(meta, 'lpage')}",
        keywords=texts(meta, "kwd-group//kwd"),
        publication_types=[root.get("article-type", "").replace("-", " ").title()],
        licence=_licence(meta),
        retracted=meta.find("related-article[@related-article-type='retraction-forward']") is not None,
        body=body,
        references=references,
    )


def _mend_inline(root: Element) -> None:
    for formula in list(root.iter("tex-math")):  # It repeats the MathML beside it, or is a whole LaTeX document.
        alone = not formula.xpath("../*[local-name()='math']")
        source = text_of(formula).rpartition("\\begin{document}")[2].partition("\\end{document}")[0]
        replace(formula, source.strip().strip("$") if alone else "")
    for citation in root.iter("xref"):  # A raised citation must not turn daf-2 into daf-212.
        parent = citation.getparent()
        if parent is not None and parent.tag == "sup":
            parent.text = " " + (parent.text or "")
        elif len(citation) and citation[0].tag == "sup":
            citation.text = " " + (citation.text or "")
    set_apart(root.iter("td", "th", "break", "label", "term", "disp-formula"), " ")
    set_apart(root.iter("p", "tr", "title"))


def _take_floats(root: Element) -> Iterator[Passage]:
    """Captions and tables, which would otherwise break into the sentences around them."""
    for each in list(root.iter(*_FLOATS)):
        label = line(first(each, "label"))
        yield Passage("caption", label, _clean(first(each, "caption")))
        if each.tag == "table-wrap":
            yield Passage("table", label, _clean(BREAK.join(texts(each, ".//table") + texts(each, "table-wrap-foot"))))
    etree.strip_elements(root, *_FLOATS, with_tail=False)


def _passages(section: Element, inherited: SectionKind) -> Iterator[Passage]:
    heading = line(first(section, "title"))
    kind = kind_of(heading, kind_of(section.get("sec-type", ""), inherited))
    pending: list[str] = []
    for child in section.iterchildren("*"):
        if child.tag in _SECTIONS:
            yield Passage(kind, heading, _clean(BREAK.join(pending)))
            yield from _passages(child, kind)
            pending = []
        elif child.tag not in ("title", "label"):
            pending.append(text_of(child))
    yield Passage(kind, heading, _clean(BREAK.join(pending)))


def _clean(text: str) -> str:
    text = paragraphs(text)
    return _OWN_DOI.sub("", text).strip() if "DOI:" in text else text


def _abstract_rank(abstract: Element) -> int:
    kind = abstract.get("abstract-type", "")
    return 0 if kind in ("", "abstract", "structured") else 2 if kind in ("toc", "teaser", "graphical", "short") else 1


def _abstract(abstract: Element) -> str:
    own = line(first(abstract, "title"))
    parts = [passage for passage in _passages(abstract, "other") if passage.text]
    return "\n".join(text if label in ("", own) else f"{label.rstrip(':.')}: {text}" for _, label, text in parts)


def _author(contrib: Element) -> str:
    if (group := contrib.find("collab")) is not None:
        etree.strip_elements(group, "contrib-group", "xref", with_tail=False)
        return text_of(group)
    return join_name(first(contrib, ".//surname"), first(contrib, ".//given-names")) or name(
        first(contrib, "string-name")
    )


def _date(meta: Element) -> str:
    dates = {each.get("pub-type") or each.get("date-type", ""): each for each in reversed(meta.findall("pub-date"))}
    ranked = [dates[kind] for kind in _DATE_ORDER if kind in dates] + list(dates.values())
    date = next((each for each in ranked if first(each, "year")), None)
    return "" if date is None else " ".join(first(date, part) for part in ("year", "month", "day"))


def _licence(meta: Element) -> str:
    """Its address if it has one, or else its words."""
    for licence in found(meta, "permissions/license | license"):
        links = licence.xpath(".//@*[local-name()='href'] | *[local-name()='license_ref']/text()")
        return str(next((link for link in links if "creativecommons" in link), "")) or line(text_of(licence))[:500]
    return first(meta, "permissions/copyright-statement", "copyright-statement")[:500]


def _reference(ref: Element) -> Reference:
    parts = {part.tag: text_of(part) for part in ref.iter("article-title", "chapter-title", "source")}
    if title := parts.get("article-title") or parts.get("chapter-title"):
        return Reference(title, parts.get("source", ""))
    return Reference(parts.get("source") or first(ref, "mixed-citation", "citation"))
