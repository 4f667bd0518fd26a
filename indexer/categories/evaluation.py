"""How right the categories are, judged by curators' verdicts alone. Every result is plain JSON."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import TypedDict

import numpy as np

from indexer.categories.prediction import Flags, Floats, Labels, Prediction, SchemeVerdicts, label_matrix

UNKNOWN = "Accuracy is unknown: no paper has a curator's label yet, and the model's own guesses never count as truth."
WANTED_RECALL = 0.95
_Z = 1.96
FEW = 10  # Papers with a yes, under which a category's figures say little.
_OVERLAP = 0.5
_GATE_VERDICTS = 30
_GATE_DROP = 0.03


class Estimate(TypedDict):
    """A share with its 95% interval."""

    value: float
    low: float
    high: float


class Score(TypedDict):
    """A share is None when there is nothing to measure it on."""

    verdicts: int
    positives: int
    found: int
    wrong: int
    missed: int
    precision: Estimate | None
    recall: Estimate | None
    f1: Estimate | None


class Reach(TypedDict):
    """What it takes to find 95% of a category: the papers from this probability up."""

    threshold: float
    papers: int
    more: int


class CategoryScore(Score):
    name: str
    for_recall: Reach | None


class Report(TypedDict):
    papers: int  # With a verdict.
    categories: list[CategoryScore]
    micro: Score
    macro_f1: float | None
    remarks: list[str]


def score(pairs: Iterable[tuple[bool, bool]]) -> Score:
    """Scores (predicted, verdict) pairs."""
    predicted, true = np.array(list(pairs), dtype=bool).reshape(-1, 2).T
    return _score(predicted, true)


def report(prediction: Prediction, ids: Sequence[str], verdicts: SchemeVerdicts) -> Report:
    """Scores a prediction whose rows are the papers `ids`. It should be out-of-fold where there are verdicts."""
    labels = label_matrix(ids, prediction.categories, verdicts)
    known, yes = labels != 0, labels > 0
    categories = [
        CategoryScore(
            name=name,
            for_recall=_reach(prediction.probabilities[:, column], prediction.chosen[:, column], yes[:, column]),
            **_score(prediction.chosen[known[:, column], column], yes[known[:, column], column]),
        )
        for column, name in enumerate(prediction.categories)
    ]
    return Report(
        papers=int(known.any(axis=1).sum()),
        categories=categories,
        micro=_score(prediction.chosen[known], yes[known]),
        macro_f1=f1_scores(prediction.chosen, labels)[1] if yes.any() else None,
        remarks=_remarks(prediction, labels) if known.any() else [UNKNOWN],
    )


def f1_scores(chosen: Flags, labels: Labels) -> tuple[float, float]:
    """Micro and macro F1 on the cells that have a verdict. Macro F1 leaves out categories with no yes."""
    yes = labels > 0
    twice_found, both = 2 * (chosen & yes).sum(axis=0), (chosen & (labels != 0)).sum(axis=0) + yes.sum(axis=0)
    each = (twice_found / np.maximum(both, 1))[yes.any(axis=0)]
    return float(twice_found.sum() / max(both.sum(), 1)), float(each.sum() / max(len(each), 1))


def clearly_worse(
    new: tuple[Prediction, Sequence[str]], live: tuple[Prediction, Sequence[str]], verdicts: SchemeVerdicts
) -> str | None:
    """Why a new generation should not replace the live one, if it should not.

    Each is its out-of-fold prediction and the ids of its rows. They are compared on the papers and categories
    that both have, by a paired bootstrap over papers.
    """
    names = [name for name in new[0].categories if name in live[0].categories]
    ids = sorted(verdicts.keys() & set(new[1]) & set(live[1]))
    labels = label_matrix(ids, names, verdicts)
    if (labels > 0).any(axis=1).sum() < _GATE_VERDICTS:
        return None
    tallies = np.array([_tallies(*generation, ids, names, labels) for generation in (new, live)])
    random = np.random.default_rng(0)
    draws = [tallies[..., random.integers(len(ids), size=len(ids))].sum(axis=-1) for _ in range(500)]
    totals = np.array([tallies.sum(axis=-1), *draws])
    f1 = totals[..., 0] / np.maximum(totals[..., 1], 1)
    drops = f1[:, 1] - f1[:, 0]
    if drops[0] < _GATE_DROP or np.quantile(drops[1:], 0.01) <= 0:
        return None
    return f"On {len(ids):,} labelled papers its F1 is {f1[0, 0]:.2f}, and the live model's is {f1[0, 1]:.2f}."


def recall_threshold(positives: Floats, recall: float) -> float:
    """The probability that this share of new positives should reach, given those of known ones, out of fold."""
    rank = int((1 - recall) * (len(positives) + 1) + 1e-9)
    return float(np.sort(positives)[min(max(rank - 1, 0), len(positives) - 1)])


def _tallies(prediction: Prediction, rows: Sequence[str], ids: list[str], names: list[str], labels: Labels) -> Floats:
    """F1's numerator and denominator, for each paper."""
    row_of = {paper: row for row, paper in enumerate(rows)}
    columns = [prediction.categories.index(name) for name in names]
    chosen = prediction.chosen[np.ix_([row_of[paper] for paper in ids], columns)] & (labels != 0)
    yes = labels > 0
    return np.array([2 * (chosen & yes).sum(axis=1), chosen.sum(axis=1) + yes.sum(axis=1)], dtype=float)


def _score(predicted: Flags, true: Flags) -> Score:
    found, wrong, missed = (int(each.sum()) for each in (predicted & true, predicted & ~true, ~predicted & true))
    # F1 rises with the share found / (found + wrong + missed), so that share's interval gives F1's.
    overlap = _share(found, found + wrong + missed)
    return Score(
        verdicts=len(true),
        positives=found + missed,
        found=found,
        wrong=wrong,
        missed=missed,
        precision=_share(found, found + wrong),
        recall=_share(found, found + missed),
        f1=overlap and Estimate(value=_f1(overlap["value"]), low=_f1(overlap["low"]), high=_f1(overlap["high"])),
    )


def _f1(overlap: float) -> float:
    return 2 * overlap / (1 + overlap)


def _share(part: int, whole: int) -> Estimate | None:
    """With Wilson's interval."""
    if not whole:
        return None
    middle = (part + _Z**2 / 2) / (whole + _Z**2)
    spread = _Z * (part * (whole - part) / whole + _Z**2 / 4) ** 0.5 / (whole + _Z**2)
    return Estimate(value=part / whole, low=max(middle - spread, 0.0), high=min(middle + spread, 1.0))


def _reach(probabilities: Floats, chosen: Flags, yes: Flags) -> Reach | None:
    if yes.sum() < FEW:
        return None
    threshold = recall_threshold(probabilities[yes], WANTED_RECALL)
    needed = probabilities >= threshold
    return Reach(threshold=threshold, papers=int(needed.sum()), more=int((needed & ~chosen).sum()))


def _remarks(prediction: Prediction, labels: Labels) -> list[str]:
    names, yes = prediction.categories, labels > 0
    sizes = yes.sum(axis=0)
    remarks = []
    if small := [f"{name} ({size})" for name, size in zip(names, sizes, strict=True) if size < FEW]:
        remarks.append(f"Too few papers are labelled to judge {', '.join(small)}. Label {FEW} or more of each.")
    if unopposed := [name for column, name in enumerate(names) if sizes[column] and labels[:, column].min() >= 0]:
        remarks.append(f"No paper is labelled as outside {', '.join(unopposed)}, so precision there says nothing.")
    shared = yes.T.astype(float) @ yes
    mistaken = (yes & ~prediction.chosen).T.astype(float) @ (prediction.chosen & (labels < 0))
    for pair in combinations(np.flatnonzero(sizes >= FEW), 2):
        one, other = sorted(pair, key=lambda column: sizes[column])
        overlap = f"{names[one]} overlaps {names[other]}: of its {sizes[one]} labelled papers,"
        if shared[one, other] >= _OVERLAP * sizes[one]:
            remarks.append(f"{overlap} {shared[one, other]:.0f} are in both.")
        elif mistaken[one, other] >= max(_OVERLAP / 2 * sizes[one], FEW / 2):
            remarks.append(f"{overlap} the model puts {mistaken[one, other]:.0f} there instead.")
    return remarks
