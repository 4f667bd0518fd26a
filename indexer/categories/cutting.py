"""The probability from which a paper is in a category."""

import numpy as np

from indexer.categories.evaluation import FEW, recall_threshold
from indexer.categories.prediction import Floats, Labels
from indexer.scheme import Scheme

_LOWEST, _HIGHEST = 0.2, 0.5
_LOWEST_FOR_RECALL = 0.02
_OVERLAP = 0.45
_OVERLAP_KNOWN = 10  # Verdicts on random papers, by which half of that allowance is gone.


def best_cuts(scheme: Scheme, probabilities: Floats, labels: Labels, skew: Floats | float) -> Floats:
    """The cut that gives the best F1 is half of that F1, which the probabilities themselves foretell."""
    ranked = -np.sort(-probabilities, axis=0)
    found = np.cumsum(ranked, axis=0, dtype=float)
    sizes = np.arange(1, len(found) + 1)[:, None]
    cuts: Floats = (found / (sizes + found[-1])).max(axis=0).clip(_LOWEST, _HIGHEST)
    if scheme.at_least_one:
        # Seed words share each paper out among the categories, though real ones overlap. Verdicts show by how much.
        fair = (labels != 0).sum(axis=0) * (1 - skew)
        lowered = cuts * (1 - _OVERLAP * _OVERLAP_KNOWN / (_OVERLAP_KNOWN + fair))
        cuts = np.maximum(lowered, np.minimum(cuts, 1.6 / len(cuts)))
    for column, name in enumerate(scheme.categories):
        if recall := scheme.recall.get(name):
            known = probabilities[labels[:, column] > 0, column]
            foretold = ranked[np.searchsorted(found[:, column], recall * found[-1, column]), column]
            needed = recall_threshold(known, recall) if len(known) >= FEW else max(foretold, _LOWEST_FOR_RECALL)
            cuts[column] = min(cuts[column], needed)
    return cuts
