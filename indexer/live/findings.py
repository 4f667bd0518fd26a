"""Applying a generation's models to papers that arrive or change between runs."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from indexer.live.models import Models
from indexer.paper import Paper
from indexer.store.documents import Findings
from indexer.taxonomy import Taxonomy
from indexer.text.covers import Ask, Covers

if TYPE_CHECKING:
    from indexer.abbreviations.recogniser import Recogniser
    from indexer.categories.prediction import Prediction

Definitions = dict[str, list[tuple[str, str]]]  # Each paper's abbreviations, as short and long forms.


@cache
def _recogniser() -> Recogniser:
    from indexer.abbreviations.recogniser import Recogniser

    return Recogniser.load()


def abbreviations_in(papers: Sequence[Paper]) -> Definitions:
    from indexer.abbreviations.dictionary import defined

    found = zip(papers, defined(_recogniser(), papers), strict=True)
    return {paper.id: [(each.short, each.long) for each in definitions] for paper, definitions in found}


def definitions_job(papers: Sequence[Paper]) -> list[Definitions]:
    """For a worker, which should not have to import the learners."""
    return [abbreviations_in(papers)]


def findings_at(row: int, predictions: Mapping[str, Prediction]) -> Findings:
    findings = Findings()
    for scheme, (categories, probabilities, chosen) in predictions.items():
        for category, probability, yes in zip(
            categories, probabilities[row].tolist(), chosen[row].tolist(), strict=True
        ):
            findings.probabilities[f"{scheme}:{category}"] = round(probability, 3)
            if yes:
                findings.chosen.append(f"{scheme}:{category}")
    return findings


def classify(papers: Sequence[Paper], models: Models) -> dict[str, Findings]:
    """All but the clusters, which depend on the curators' verdicts too."""
    if not papers:
        return {}
    from indexer.text.corpus import Corpus

    predictions = models.classifier.predict(Corpus.of(papers)) if models.classifier else {}
    found = {paper.id: findings_at(row, predictions) for row, paper in enumerate(papers)}
    for id, pairs in abbreviations_in(papers).items():
        found[id].abbreviations = pairs
    return found


def place(
    papers: Sequence[Paper], roots: Mapping[str, Collection[str]], models: Models, taxonomy: Taxonomy
) -> dict[str, list[str]]:
    """Each paper's clusters, in the trees that `roots` names for it."""
    if not papers or models.forest is None:
        return {}
    import numpy as np

    from indexer.clusters.forest import Grove
    from indexer.text.corpus import Corpus
    from indexer.text.corpus_covers import CorpusCovers

    corpus = Corpus.of(papers)
    covers = CorpusCovers(corpus)
    rows = {root.id: [row for row, id in enumerate(corpus.ids) if root.id in roots[id]] for root in taxonomy.roots}
    groves = [Grove(id, taxonomy.nodes[id].label, [], np.array(each)) for id, each in rows.items() if each]
    learned, added = models.forest.place(corpus, groves, covers), in_added_clusters(taxonomy, covers)
    return {
        id: [node for node in added.get(id, ()) if taxonomy.root_of(node) in roots[id]] + learned.get(id, [])
        for id in corpus.ids
    }


def in_added_clusters(taxonomy: Taxonomy, covers: Covers) -> dict[str, list[str]]:
    """For each paper, the curators' own clusters whose phrases it holds."""
    found: dict[str, list[str]] = {}
    asks = [Ask(taxonomy.added[id]) for id in taxonomy.added]
    for id, cover in zip(taxonomy.added, covers.holding(asks) if asks else (), strict=True):
        for paper in cover:
            found.setdefault(paper, []).append(id)
    return found
