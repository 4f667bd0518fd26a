"""From the SVMs' scores and the other signs to probabilities, by a logistic model that all categories share.

It starts from the seed words' log odds and from weights that suit most libraries, and moves as far as the verdicts
give it reason to. So the first few verdicts can't upset it, and thousands overrule it.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from indexer.categories.prediction import Floats

# Each sign's usual weight, and how far from that it may well be.
SIGNS = {
    "constant": (0.0, 1.0),
    "score": (1.7, 1.0),
    "positive_score": (0.0, 0.7),
    "lead": (0.7, 0.7),
    "seeded": (-0.55, 0.25),
    "seeded_chance": (0.0, 1.0),
    "seeding": (0.2, 0.5),
    "topic_vote": (0.3, 1.0),
    "author_vote": (1.0, 1.5),
}
_USUAL, _LEEWAY = np.array(list(SIGNS.values())).T
_LEVEL_LEEWAY = 0.6
_SKEW_LEEWAY = 4.0


class Blend(NamedTuple):
    weights: Floats
    levels: Floats  # One for each category.

    @classmethod
    def learn(cls, start: Floats, signs: Floats, lessons: Floats, skew: Floats) -> Self:
        """`signs` is papers by categories by signs, and `start` the log odds that they are added to.

        Where the judged papers are a skewed sample, how many of them got a yes says little of the library. Most of
        that category's level is then put down to the sample, and dropped.
        """
        from scipy.optimize import minimize

        rows, columns = np.nonzero(lessons)
        yes, counts = lessons[rows, columns] > 0, np.abs(lessons[rows, columns])
        usual, scaled = start[rows, columns] + signs[rows, columns] @ _USUAL, signs[rows, columns] * _LEEWAY
        leeway = np.hypot(_LEVEL_LEEWAY, _SKEW_LEEWAY * skew)

        def cost(moves: Floats) -> tuple[float, Floats]:
            odds = usual + scaled @ moves[: len(SIGNS)] + (leeway * moves[len(SIGNS) :])[columns]
            errors = counts * (expit(odds) - yes)
            slope = np.concatenate([errors @ scaled, leeway * np.bincount(columns, errors, len(skew))])
            return counts @ (np.logaddexp(0, odds) - yes * odds) + moves @ moves / 2, slope + moves

        moves = minimize(cost, np.zeros(len(SIGNS) + len(skew)), jac=True, method="L-BFGS-B", tol=1e-6).x
        return cls(_USUAL + _LEEWAY * moves[: len(SIGNS)], moves[len(SIGNS) :] * _LEVEL_LEEWAY**2 / leeway)

    def log_odds(self, start: Floats, signs: Floats) -> Floats:
        return np.asarray(start + signs @ self.weights + self.levels)

    def weight(self, sign: str) -> float:
        return float(self.weights[list(SIGNS).index(sign)])
