"""The plain learners that the study compares. Each learns from some rows, and scores others: above 0 is a yes."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from indexer.categories.prediction import Floats, Labels
from indexer.categories.svms import solve

Learner = Callable[[sparse.csr_matrix, Labels, sparse.csr_matrix], Floats]


def naive_bayes(known: sparse.csr_matrix, labels: Labels, new: sparse.csr_matrix) -> Floats:
    yes, no = (each + 0.1 for each in _holders(known, labels))
    weights = np.log(yes / yes.sum(axis=0)) - np.log(no / no.sum(axis=0))
    scores: Floats = new.sign() @ weights + _usual_odds(labels)
    return scores


def decision_list(known: sparse.csr_matrix, labels: Labels, new: sparse.csr_matrix) -> Floats:
    """A paper's single most telling word decides."""
    yes, no = _holders(known, labels)
    usual = _usual_odds(labels)
    # Words are ranked by how far they move the odds, or else a rare category's rules would never be reached.
    share = 1 / (1 + np.exp(-usual))
    odds = np.log((yes + share) / (no + 1 - share))
    scores = np.tile(usual, (new.shape[0], 1))
    for row in np.flatnonzero(np.diff(new.indptr)):
        rules = odds[new.indices[new.indptr[row] : new.indptr[row + 1]]]
        scores[row] = np.take_along_axis(rules, np.abs(rules - usual).argmax(axis=0)[None], axis=0)[0]
    return scores


def svm(known: sparse.csr_matrix, labels: Labels, new: sparse.csr_matrix) -> Floats:
    weights = solve(known, 2.5 * labels)
    scores: Floats = new @ weights[:-1] + weights[-1]
    return scores


LEARNERS: dict[str, Learner] = {"naive Bayes": naive_bayes, "decision list": decision_list, "SVM": svm}


def _holders(known: sparse.csr_matrix, labels: Labels) -> tuple[Floats, Floats]:
    """Words by categories: how many papers with a yes hold each, and how many with a no."""
    held = known.sign().T
    return held @ (labels > 0).astype(float), held @ (labels < 0).astype(float)


def _usual_odds(labels: Labels) -> Floats:
    odds: Floats = np.log(((labels > 0).sum(axis=0) + 0.5) / ((labels < 0).sum(axis=0) + 0.5))
    return odds
