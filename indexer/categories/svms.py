"""One linear SVM per category, on a paper's words, its topics and its mentions of each category's seeds."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from indexer.categories.prediction import Floats
from indexer.categories.space import Features, storable

_COST = 0.4
_TOPIC_WEIGHT = 0.7
_SEED_WEIGHT = 0.3
_BALANCE = 0.7  # 1 would make a category's few papers weigh as much as all the others.


class Svms(NamedTuple):
    """Each array has a column per category."""

    words: Floats
    topics: Floats
    seeds: Floats
    bias: Floats

    @classmethod
    def learn(cls, papers: Features, seeding: Floats, lessons: Floats) -> Self:
        """`lessons` is papers by categories: how much each paper counts, signed by whether it is in the category."""
        return cls.from_columns(solve(columns(papers, seeding), lessons), papers)

    @classmethod
    def from_columns(cls, weights: Floats, papers: Features) -> Self:
        words, topics, seeds = np.split(weights[:-1], np.cumsum([papers.words.shape[1], papers.topics.shape[1]]))
        return cls(*map(storable, (words, _TOPIC_WEIGHT * topics, _SEED_WEIGHT * seeds, weights[-1])))

    def scores(self, papers: Features, seeding: Floats) -> Floats:
        scores: Floats = papers.words @ self.words + papers.topics @ self.topics + seeding @ self.seeds + self.bias
        return scores


def columns(papers: Features, seeding: Floats) -> sparse.csr_matrix:
    dense = sparse.csr_matrix(np.hstack([_TOPIC_WEIGHT * papers.topics, _SEED_WEIGHT * seeding]))
    return sparse.hstack([papers.words, dense], format="csr", dtype=np.float64)


def solve(matrix: sparse.csr_matrix, lessons: Floats) -> Floats:
    """Weights by categories, with the bias last. A category with papers on one side only scores -1 everywhere."""
    from sklearn import config_context
    from sklearn.svm import LinearSVC

    weights = np.zeros((matrix.shape[1] + 1, lessons.shape[1]), dtype=np.float32)
    weights[-1] = -1
    used, examples = np.ones(len(lessons), dtype=bool), matrix
    for column, lesson in enumerate(lessons.T):
        if lesson.max(initial=0) > 0 > lesson.min(initial=0):
            if not np.array_equal(used, lesson != 0):
                used = lesson != 0
                examples = matrix[used]
            yes, counts = lesson[used] > 0, np.abs(lesson[used])
            share = counts @ yes / counts.sum()
            svm = LinearSVC(C=_COST, dual=True, tol=0.1, max_iter=10_000, random_state=0)
            with config_context(assume_finite=True, skip_parameter_validation=True):
                svm.fit(examples, yes, counts * (0.5 / np.where(yes, share, 1 - share)) ** _BALANCE)
            weights[:, column] = np.append(svm.coef_, svm.intercept_)
    return weights
