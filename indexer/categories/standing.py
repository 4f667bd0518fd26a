"""How far each category's verdicts can be relied on. Curators seldom label a random sample."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from indexer.categories.prediction import Flags, Floats, Labels

_HALF_TRUST = 2.0  # With this many papers labelled as in a category, its SVM has half of its full say.
_FAR = 0.1  # About the squared distance from a library's centre to that of one of its fields.
_CHANCE = 2.0  # Standard errors.
_PRESUMED = 200.0  # How many verdicts the unjudged papers are worth, at most.
_LEAST_ODDS = -1.5


class Standing(NamedTuple):
    """Each array has a value per category."""

    trust: Floats  # From 0 to 1.
    skew: Floats  # 0 when the judged papers look like a random sample of the library, and 1 when they clearly aren't.
    lift: Floats  # Added to the seed words' log odds, where those are blind to the papers with a yes.

    @classmethod
    def of(cls, topics: Floats, seeded: Floats, labels: Labels, sampled: Flags) -> Self:
        yes, no, judged = labels > 0, labels < 0, (labels != 0).astype(np.float32)
        chances = expit(seeded)
        anywhere = np.broadcast_to(chances.max(axis=1, keepdims=True), chances.shape)
        signs = [
            _off_centre(topics, judged, sampled),
            *(_favoured(each, judged, sampled) for each in (chances, anywhere)),
        ]
        skew = np.where(no.any(axis=0), np.max(signs, axis=0), 1)
        trust = yes.sum(axis=0) / (yes.sum(axis=0) + _HALF_TRUST)
        shortfall = np.maximum(_LEAST_ODDS - (seeded * yes).sum(axis=0) / np.maximum(yes.sum(axis=0), 1), 0)
        lift = shortfall * trust * np.where(np.ptp(seeded, axis=0) > 0, skew, 1)
        opposed = no.any(axis=0) | ((labels == 0) & (chances < 0.25)).any(axis=0)
        return cls(trust * opposed, skew, lift)

    def lessons(self, seeded: Floats, labels: Labels) -> Floats:
        """The verdicts; and where an SVM would see only a corner of the library, the seed words' guesses at the rest.

        They speak for a yes only as far as they foresaw the curators' own.
        """
        chances, yes = expit(seeded), labels > 0
        foreseen = ((chances > 0.4) & yes).sum(axis=0) / np.maximum(yes.sum(axis=0), 1)
        guesses = np.where(chances > 0.5, foreseen**2, np.where(chances < 0.25, -1, 0))
        each = np.minimum(_PRESUMED / np.maximum((labels == 0).sum(axis=0), 1), 0.5)
        return np.where(labels != 0, labels, guesses * each * self.skew * (self.skew > 0.1) * (self.trust > 0))


def _off_centre(topics: Floats, judged: Floats, sampled: Flags) -> Floats:
    """How far the judged papers lie from the library's centre, beyond what chance would give."""
    offsets, counts = topics - topics[sampled].mean(axis=0), np.maximum(judged.sum(axis=0), 1)
    distance = ((judged.T @ offsets / counts[:, None]) ** 2).sum(axis=1)
    chance = judged.T @ (offsets**2).sum(axis=1) / counts**2
    skew: Floats = np.clip((distance - 1.5 * chance) / _FAR, 0, 1)
    return skew


def _favoured(chances: Floats, judged: Floats, sampled: Flags) -> Floats:
    """How much more the seed words expect of the judged papers than of the library, beyond what chance would give."""
    counts, spread = np.maximum(judged.sum(axis=0), 1), chances[sampled].std(axis=0) + 0.02
    excess = ((judged * chances).sum(axis=0) / counts - chances[sampled].mean(axis=0)) / spread
    skew: Floats = np.clip(5 * (excess - _CHANCE * np.sqrt(1 / counts + 1 / sampled.sum())), 0, 1)
    return skew
