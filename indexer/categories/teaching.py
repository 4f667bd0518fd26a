"""Which papers' labels would teach the model most."""

import numpy as np

from indexer.categories.prediction import Flags, Floats, Rows
from indexer.categories.space import Features

_CANDIDATES = 3000


def most_instructive(papers: Features, probabilities: Floats, judged: Flags, count: int) -> Rows:
    """Best first: papers that the model doubts, that are like many other doubtful ones, and unlike each other.

    Each pick is the one that most reduces a linear model's uncertainty about the doubtful papers, given the picks
    before it (A-optimal design, over the library's topics).
    """
    order = np.argsort(papers.keys, kind="stable")
    doubt = (probabilities * (1 - probabilities)).sum(axis=1)
    known, waiting = order[judged[order]], order[~judged[order]]
    waiting = waiting[np.argsort(-doubt[waiting], kind="stable")[:_CANDIDATES]]
    seen, open_ = (papers.topics[rows] * np.sqrt(doubt[rows])[:, None].astype(float) for rows in (known, waiting))
    uncertainty = np.linalg.inv(seen.T @ seen + np.eye(seen.shape[1]))
    reach = open_ @ uncertainty
    spread = open_.T @ open_
    gains, costs = ((reach @ spread) * reach).sum(axis=1), 1 + (reach * open_).sum(axis=1)
    picks: list[int] = []
    for _ in range(min(count, len(waiting))):
        picks.append(pick := int(np.argmax(gains / costs)))
        step = uncertainty @ open_[pick] / np.sqrt(costs[pick])
        along, across = open_ @ step, open_ @ (uncertainty @ (spread @ step))
        gains += along * (along * (step @ spread @ step) - 2 * across)
        gains[pick] = -np.inf
        costs -= along**2
        uncertainty -= np.outer(step, step)
    return np.asarray(waiting[picks])
