"""A paper as a generation's index holds it: its text in sentences, with all that was computed and decided."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from indexer.entry import Entry
from indexer.keys import public_keys
from indexer.scheme import Scheme
from indexer.store.connection import Json
from indexer.taxonomy import WHOLE_LIBRARY, Taxonomy, others_id
from indexer.text.sentences import sentences
from indexer.verdicts import Verdict, categories_of, disputed, standing

BODY_FIELDS = ("body", "results", "methods", "captions")
COVERED_FIELDS = ("title", "abstract", "keywords", "mesh", "body", "results", "captions")
CLUSTER_FIELDS = ("placed", "clusters", "cluster_path", "cluster_labels", "unclustered")
LOW_CONFIDENCE = 0.6
_FIELD_OF_SECTION = {"results": "results", "methods": "methods", "caption": "captions", "table": "captions"}
_AS_IN_PAPER = (
    *("id", "doi", "pmid", "pmcid", "other_ids", "title", "keywords", "mesh", "authors", "journal", "year", "date"),
    *("volume", "issue", "pages", "publication_types", "licence", "open_access", "retracted"),
)
# In a field's name, a dot would nest and a star would match.
_FIELD_SAFE, _FROM_FIELD_SAFE = str.maketrans(".*", "․∗"), str.maketrans("․∗", ".*")


def field_name(tag: str) -> str:
    return tag.translate(_FIELD_SAFE)


def probability_field(tag: str) -> str:
    return f"probability.{field_name(tag)}"


@dataclass(slots=True)
class Findings:
    """What a generation's models say of one paper, before any curator has a word."""

    probabilities: dict[str, float] = field(default_factory=dict)
    chosen: list[str] = field(default_factory=list)
    placed: list[str] = field(default_factory=list)
    abbreviations: list[tuple[str, str]] = field(default_factory=list)

    FIELDS = ("probability", "model_categories", "placed", "abbreviations")

    @classmethod
    def from_document(cls, document: Json) -> Self:
        return cls(
            {name.translate(_FROM_FIELD_SAFE): value for name, value in document.get("probability", {}).items()},
            document.get("model_categories", []),
            document.get("placed", []),
            [(short, long) for short, _, long in (each.partition(" = ") for each in document.get("abbreviations", ()))],
        )


def text_fields(entry: Entry) -> Json:
    paper = entry.paper
    document: Json = {name: value for name in _AS_IN_PAPER if (value := getattr(paper, name))}
    document |= {"keys": public_keys(entry), "sequence": entry.sequence, "added": entry.added}
    document |= {"full_text": bool(paper.body), "withdrawn": entry.withdrawn}
    # A paragraph's last sentence keeps a trailing space, so that `paper_fields` can put the line breaks back.
    document["abstract"] = sentences(paper.abstract.replace("\n", " \n"))
    if paper.year:
        document["published"] = paper.date or f"{paper.year:04}"
    for kind, _, text in paper.passages():
        document.setdefault(_FIELD_OF_SECTION.get(kind, "body"), []).extend(sentences(text))
    return document


def abbreviation_fields(pairs: Collection[tuple[str, str]]) -> Json:
    if not pairs:
        return {}
    from indexer.abbreviations.dictionary import sense_key

    senses = sorted({sense_key(short, long) for short, long in pairs})
    return {
        "abbreviations": [f"{short} = {long}" for short, long in pairs],
        "senses": senses,
        "short_forms": sorted({sense.partition("=")[0] for sense in senses}),
    }


def label_fields(findings: Findings, verdicts: list[Verdict], schemes: Collection[Scheme]) -> Json:
    answers = {tag: verdict.answer for tag, verdict in standing(verdicts).items()}
    yes, no, unsure = (sorted(tag for tag in answers if answers[tag] == each) for each in ("yes", "no", "unsure"))
    probabilities = findings.probabilities
    categories = categories_of(answers, findings.chosen, probabilities, schemes)
    predicted = {tag: probabilities[tag] for tag in categories if answers.get(tag) != "yes"}
    fields = {
        "categories": categories,
        "model_categories": findings.chosen,
        "probability": {field_name(tag): probability for tag, probability in probabilities.items()},
        "confidence": min(predicted.values(), default=None),
        "low_confidence": [tag for tag, probability in predicted.items() if probability < LOW_CONFIDENCE],
        "curator_yes": yes,
        "curator_no": no,
        "curator_unsure": unsure,
        "curators_disagree": sorted(disputed(verdicts)),
        "model_overruled": [tag for tag in yes if tag in probabilities and tag not in findings.chosen]
        + [tag for tag in no if tag in findings.chosen],
    }
    return {name: value for name, value in fields.items() if value}


def roots_of(categories: Collection[str], taxonomy: Taxonomy) -> list[str]:
    return [root.id for root in taxonomy.roots if root.id == WHOLE_LIBRARY or root.id in categories]


def cluster_fields(ids: list[str], placed: list[str], categories: Collection[str], taxonomy: Taxonomy) -> Json:
    """`cluster_path` has the paper's roots, its clusters with their ancestors, and its "Other papers"."""
    roots = roots_of(categories, taxonomy)
    placed = [id for id in placed if taxonomy.root_of(id) in roots]
    direct = taxonomy.shown(ids, placed)
    paths = [taxonomy.path(id) for id in direct]
    nodes = {node.id: node.label for path in paths for node in path[1:]}
    others = [others_id(root) for root in roots if all(path[0].id != root for path in paths)]
    fields = {
        "placed": placed,
        "clusters": direct,
        "cluster_path": [*roots, *nodes, *others],
        "cluster_labels": list(nodes.values()),
        "unclustered": bool(roots and not direct),
    }
    return {name: value for name, value in fields.items() if value}


def paper_fields(document: Json) -> Json:
    """The paper in a document, without its body."""
    paper = {name: document[name] for name in (*_AS_IN_PAPER, "added", "full_text", "withdrawn") if name in document}
    return paper | {"abstract": " ".join(document.get("abstract", ())).replace("  ", "\n")}


def category_fields(document: Json, schemes: Mapping[str, Scheme]) -> dict[str, list[dict[str, Any]]]:
    """The categories that a document's paper is in, most probable first. Those gone from the schemes are left out."""
    found: dict[str, list[dict[str, Any]]] = {name: [] for name in schemes}
    for tag in document.get("categories", ()):
        scheme, _, name = tag.partition(":")
        if scheme in schemes and name in schemes[scheme].categories:
            modelled = document.get("probability", {}).get(field_name(tag))
            if tag in document.get("curator_yes", ()):
                found[scheme].append({"name": name, "probability": 1.0, "source": "curator", "model": modelled})
            else:
                found[scheme].append({"name": name, "probability": modelled, "source": "model"})
    return {scheme: sorted(labels, key=lambda label: -label["probability"]) for scheme, labels in found.items()}
