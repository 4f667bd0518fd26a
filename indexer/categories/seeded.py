"""What the seed words and the unlabelled papers say of a scheme, before any verdict."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import logit, softmax

from indexer.categories.prediction import Flags, Floats
from indexer.categories.seeds import Seeds
from indexer.categories.space import Features, unit_rows

NEVER, ALWAYS = -7.0, 5.0  # Seed words alone make nothing surer than these log odds.
_RIDGE = 0.02  # Topics that vary by more than this are played down, as they would draw every category to them.
_TINY = 15  # Papers, at which a library's topics have half of their say.

# What makes up a paper's leaning to a category, beside its nearness to it, whose spread is 1.
_SEED_SHARE = 0.12
_CHOSEN_SHARE = 1.3
_SIZE_SHARE = 0.6
_FIRST_MENTION = 1.0  # Stands for the nearness of a category that no paper had mentioned before.

# From those to log odds.
_FIRST_SHARPNESS = 1.6
LEANING_SLOPE = 0.8
_MENTION_SLOPE = 2.5
_TOPIC_SLOPE = 0.3


class Seeded(NamedTuple):
    """Finds the direction, among the library's topics, in which each category's seeds gather."""

    worth: Floats  # Seeds by categories, as the scheme gives them.
    telling: Floats  # The same, scaled so that a common seed and a rare one have an equal say.
    chosen: Floats  # The worth of only the seeds that someone chose. Those speak for themselves.
    centre: Floats
    directions: Floats  # Topics by categories.
    usual: Floats  # The mean and the spread of each category's mentions.
    seed_share: Floats  # Of a paper's own mentions, beside its topics. A tiny library's topics say little.
    sizes: Floats  # The log of each category's share of the library; NEVER for one that no paper mentions.

    @classmethod
    def learn(cls, papers: Features, seeds: Seeds) -> Self:
        worth = seeds.weights()
        count, logs = max(len(papers.keys), 1), papers.mentions.log1p()
        means, squares = (np.asarray(each.sum(axis=0))[0] / count for each in (logs, logs.power(2)))
        telling = worth / (np.sqrt(np.maximum(squares - means**2, 0)) + 0.03)[:, None]
        strength = logs @ telling
        mean = strength.sum(axis=0) / count
        usual = np.array([mean, np.sqrt(((strength - mean) ** 2).sum(axis=0) / count) + 1e-3])
        centre = papers.topics.sum(axis=0) / count
        topics = papers.topics - centre
        spread = topics.T @ topics / count / _RIDGE + np.eye(len(centre))
        directions = unit_rows(np.linalg.solve(spread, topics.T @ strength).T).T
        mentioned = mean > 0
        scale = np.sqrt(((topics @ directions) ** 2).sum() / count / max(mentioned.sum(), 1))
        tiny = _TINY / (_TINY + count)
        directions = (directions * (1 - tiny) / max(scale, 0.05)).astype(np.float32)
        seeded = cls(
            worth,
            telling,
            worth * seeds.given()[:, None],
            centre,
            directions,
            usual,
            np.array(_SEED_SHARE + tiny),
            np.where(mentioned, 0, NEVER),
        )
        shares = softmax(2 * seeded.leanings(papers), axis=1).sum(axis=0) / count
        sizes = _SIZE_SHARE * np.log(shares * len(shares) + 1e-3)
        return seeded._replace(sizes=np.where(mentioned, sizes, NEVER))

    @property
    def mentioned(self) -> Flags:
        return np.asarray(self.sizes > NEVER)

    def seeding(self, papers: Features) -> Floats:
        """How strongly each paper mentions each category."""
        seeding: Floats = np.log1p(papers.mentions @ self.worth)
        return seeding

    def leanings(self, papers: Features) -> Floats:
        unusual = (papers.mentions.log1p() @ self.telling - self.usual[0]) / self.usual[1]
        own = self.seed_share * np.minimum(unusual, 4) + _CHOSEN_SHARE * np.log1p(papers.mentions @ self.chosen)
        unheard_of = np.where(unusual > 0, _FIRST_MENTION, NEVER)
        leanings: Floats = self._nearness(papers) + own + np.where(self.mentioned, self.sizes, unheard_of)
        return leanings

    def log_odds(self, papers: Features, at_least_one: bool, scores: Floats | None = None) -> Floats:
        """Where every paper has a category, they compete for it. Elsewhere a paper must mention one enough.

        `scores` are those of the SVMs that learned from the papers which this first picked without them.
        """
        if at_least_one:
            leanings = self.leanings(papers)
            leanings = _FIRST_SHARPNESS * leanings if scores is None else LEANING_SLOPE * leanings + scores
            odds = logit(softmax(leanings, axis=1))
        else:
            mentions, nearness = np.log(papers.mentions @ self.worth + 0.1), self._nearness(papers).clip(max=4)
            odds = _MENTION_SLOPE * mentions + _TOPIC_SLOPE * nearness
            odds = odds if scores is None else LEANING_SLOPE * odds + scores / 2
        return np.asarray(np.where(self.mentioned | (self.seeding(papers) > 0), odds.clip(NEVER, ALWAYS), NEVER))

    def _nearness(self, papers: Features) -> Floats:
        return np.asarray((papers.topics - self.centre) @ self.directions)
