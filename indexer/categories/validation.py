"""Cross-validation, and the learning curve that tells whether more labels would help."""

from typing import TypedDict

import numpy as np

from indexer import progress
from indexer.categories.evaluation import Report, f1_scores, report
from indexer.categories.model import FOLDS, Model
from indexer.categories.prediction import Labels, Prediction, SchemeVerdicts, label_matrix
from indexer.categories.seeds import Seeds, mentions
from indexer.categories.space import Features, Space
from indexer.scheme import Scheme
from indexer.text.corpus import Corpus
from indexer.text.covers import Covers

_CURVE_PAPERS = 30
_SMALLEST_STEP = 10
_STEPS = 5
_WORTHWHILE = 0.01  # A gain in F1, from twice the labels.


class Point(TypedDict):
    labels: int
    micro_f1: float
    macro_f1: float


class Evaluation(Report):
    curve: list[Point]
    advice: str


def evaluate(corpus: Corpus, scheme: Scheme, verdicts: SchemeVerdicts, covers: Covers) -> Evaluation:
    """The corpus is the whole library, as the model learns from its unlabelled papers too."""
    labels = label_matrix(corpus.ids, list(scheme.categories), verdicts)
    judged = int(labels.any(axis=1).sum())
    if not judged:
        nothing = Prediction.of_nothing(scheme.categories, len(corpus))
        return Evaluation(**report(nothing, corpus.ids, {}), curve=[], advice=advice([]))
    model, papers = seeded_model(corpus, scheme, covers)
    progress.step(f"Cross-validating on {judged:,} labelled papers…")
    _, prediction = model.learn(papers, labels, FOLDS)
    curve = []
    if judged >= _CURVE_PAPERS and (labels > 0).any() and (labels < 0).any():
        sizes = [size for step in range(_STEPS, 0, -1) if (size := judged >> step) >= _SMALLEST_STEP]
        curve = [_point(model, papers, labels, size) for size in (0, *sizes)]
        micro, macro = f1_scores(prediction.chosen, labels)
        curve.append(Point(labels=judged, micro_f1=micro, macro_f1=macro))
    return Evaluation(**report(prediction, corpus.ids, verdicts), curve=curve, advice=advice(curve))


def seeded_model(corpus: Corpus, scheme: Scheme, covers: Covers) -> tuple[Model, Features]:
    """A model that has seen no verdict, and the papers as it sees them."""
    space = Space.learn(corpus)
    seeds = Seeds.of(scheme, space.vocabulary)
    papers = space.features(corpus)._replace(mentions=mentions(corpus, [seeds])[0])
    return Model.from_seeds(scheme, seeds, papers, corpus.ids, covers), papers


def advice(curve: list[Point]) -> str:
    if not curve:
        return f"Label {_CURVE_PAPERS} papers or more, with a yes and a no, to see whether more labels would help."
    # The slope over the last few doublings is steadier than the last step alone.
    last = curve[1:][-3:]
    both = [(point["micro_f1"] + point["macro_f1"]) / 2 for point in last]
    gain = (both[-1] - both[0]) / (len(last) - 1)
    if gain >= _WORTHWHILE:
        return (
            f"More labels would help: each doubling of them has lately added about {gain:.2f} to F1. "
            "`litgrove suggest` lists the papers that would teach the model most."
        )
    if both[-1] < 0.95 and curve[-1]["labels"] < 200:
        return "The labels are still too few for a trend to show. More are likely to help."
    return (
        f"More labels of the same kind would add little: doubling them has lately added under {_WORTHWHILE} to F1. "
        "Look at the weakest categories' seed words and labels instead."
    )


def _point(model: Model, papers: Features, labels: Labels, size: int) -> Point:
    """Learns from some of the labels, and is scored on all: out of fold on those that it learned from."""
    progress.tick(f"Learning from {size:,} labelled papers")
    judged = np.flatnonzero(labels.any(axis=1))
    judged = judged[np.argsort(papers.keys[judged], kind="stable")]
    scores = []
    for draw in range(3 if 0 < size < 500 else 1):
        rows = np.random.default_rng(draw).choice(judged, size, replace=False)
        known = np.zeros_like(labels)
        known[rows] = labels[rows]
        scores.append(f1_scores(model.learn(papers, known, FOLDS // 2)[1].chosen, labels))
    micro, macro = np.mean(scores, axis=0).tolist()
    return Point(labels=size, micro_f1=micro, macro_f1=macro)
