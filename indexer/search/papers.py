"""One paper: all that is known of it, and the papers like it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from indexer.entry import Entry
from indexer.errors import NotFoundError
from indexer.live.view import View
from indexer.paper import Paper
from indexer.search.hits import HIT_FIELDS, plain_hits
from indexer.search.marking import Marker
from indexer.search.places import path_to
from indexer.search.shapes import Hit, Link, Shape, Snippet
from indexer.search.snippets import excerpt
from indexer.store.connection import Json
from indexer.store.documents import Findings
from indexer.verdicts import Verdict, disputed, standing

_MOST_EXPLAINED = 8  # Each explanation may quote a sentence of a closed text.


@dataclass(slots=True)
class Evidence(Shape):
    words: list[str]  # Those that weighed most for the category.
    sentence: Snippet | None  # The one that weighed most, with those words marked; bounded as any snippet is.


@dataclass(slots=True)
class Label(Shape):
    """How a paper stands with one category."""

    tag: str
    name: str
    member: bool  # It is in the category, after curators have had their word.
    probability: float | None  # The model's own, whatever curators said. None if it has not learned the category.
    predicted: bool  # The model's own answer.
    verdict: Verdict | None  # The curators' verdict that counts.
    disputed: bool
    evidence: Evidence | None = None  # For the categories that it is in, or that the model chose.


@dataclass(slots=True)
class SchemeLabels(Shape):
    name: str
    title: str
    labels: list[Label]  # For every category: those that it is in, then the most probable.


@dataclass(slots=True)
class PaperDetails(Shape):
    paper: Paper  # Its id may differ from the one asked for. `passages()` gives the body, if it may be shown.
    state: str  # "active"; or "out_of_scope", "removed" or "deleted", with no probabilities and no clusters.
    added: str
    withdrawn: bool
    full_text: bool  # The library has a body,
    body_withheld: bool  # but it is not openly licensed, and so is not in `paper`.
    schemes: list[SchemeLabels]
    verdicts: list[Verdict]  # Every one given, oldest first, with author, time and note. For curators' eyes.
    clusters: list[list[Link]]  # For each cluster that it is directly in, the path from the root.
    abbreviations: list[tuple[str, str]]  # Short and long form, as it defines them.


def paper_details(view: View, identifier: str, with_closed_body: bool = False) -> PaperDetails:
    """By its id, a former id, DOI, PMID, PMCID or database id."""
    entry = _entry(view, identifier)
    document = view.index.get([entry.id], [*Findings.FIELDS, "categories", "clusters"]).get(entry.id, {})
    verdicts = view.store.decisions.verdicts_on([entry])[entry.id]
    schemes = [
        SchemeLabels(scheme.name, scheme.title, labels_of(view, scheme.name, document, verdicts))
        for scheme in view.schemes.values()
    ]
    telling = [label for scheme in schemes for label in scheme.labels if label.member or label.predicted]
    for label in telling[:_MOST_EXPLAINED]:
        label.evidence = evidence_for(view, entry.paper, label.tag)
    paper = shown(entry.paper, with_closed_body)
    nodes = filter(None, map(view.taxonomy.nodes.get, document.get("clusters", ())))
    return PaperDetails(
        paper=paper,
        state=entry.state,
        added=entry.added,
        withdrawn=entry.withdrawn,
        full_text=bool(entry.paper.body),
        body_withheld=bool(entry.paper.body) and not paper.body,
        schemes=schemes,
        verdicts=verdicts,
        clusters=[path_to(view, node) for node in nodes],
        abbreviations=Findings.from_document(document).abbreviations,
    )


def similar(view: View, id: str, count: int = 8) -> list[Hit]:
    """The papers whose titles and abstracts share most of this one's rarer words."""
    paper = _entry(view, id).paper
    alike = {
        "like": "\n".join([paper.title, paper.title, paper.abstract or paper.body[:3000], *paper.keywords]),
        "min_term_freq": 1,
        "min_doc_freq": 2,
        "max_query_terms": 25,
        "minimum_should_match": "2",
    }
    fields = [{"more_like_this": alike | {"fields": [field]}} for field in ("title", "abstract")]
    query = {"bool": {"should": fields, "minimum_should_match": 1, "must_not": {"term": {"id": paper.id}}}}
    body = {"query": query, "size": count, "_source": HIT_FIELDS, "track_total_hits": False}
    return plain_hits(view, view.index.search(body))


def shown(paper: Paper, with_closed_body: bool) -> Paper:
    """The paper as it may be given out."""
    return paper if with_closed_body or paper.open_access or not paper.body else replace(paper, body="", sections=[])


def labels_of(view: View, scheme_name: str, document: Json, verdicts: Sequence[Verdict]) -> list[Label]:
    scheme, findings = view.schemes[scheme_name], Findings.from_document(document)
    counting, in_dispute = standing(verdicts), disputed(verdicts)
    labels = []
    for name in scheme.categories:
        tag = scheme.tag(name)
        verdict = counting.get(tag)
        # A verdict counts from when it is stored, which can be a moment before the index has it.
        decided = verdict is not None and verdict.answer != "unsure"
        member = verdict.answer == "yes" if verdict and decided else tag in document.get("categories", ())
        labels.append(
            Label(
                tag, name, member, findings.probabilities.get(tag), tag in findings.chosen, verdict, tag in in_dispute
            )
        )
    return sorted(labels, key=lambda label: (not label.member, -(label.probability or 0)))


def evidence_for(view: View, paper: Paper, tag: str) -> Evidence | None:
    scheme, _, category = tag.partition(":")
    learned = any(each.name == scheme and category in each.categories for each in view.models.schemes)
    if not learned or view.models.classifier is None:
        return None
    words, sentence, from_body = view.models.classifier.explain(paper, scheme, category)
    section = "Text" if from_body else "Title" if sentence in paper.title else "Abstract"
    snippet = excerpt(section, sentence, Marker.of_phrases(words).spans(sentence)) if sentence else None
    return Evidence(words, snippet) if words or snippet else None


def _entry(view: View, identifier: str) -> Entry:
    papers, identifier = view.store.papers, identifier.strip()[:500]
    entry = papers.get([identifier]).get(identifier) if identifier else None
    if entry is None or entry.state == "merged":
        entry = next(iter(papers.get(papers.resolve([identifier])[identifier][:1]).values()), None)
    if entry is None:
        raise NotFoundError(f"The library has no paper {identifier[:120]}.")
    return entry
