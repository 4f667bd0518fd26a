"""What curators' verdicts add to the seed words."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from indexer.categories import svms
from indexer.categories.blending import SIGNS, Blend
from indexer.categories.neighbours import Neighbours
from indexer.categories.prediction import Floats, Labels
from indexer.categories.space import Features
from indexer.categories.svms import Svms

_HALF_TRUST = 2.0  # With this many papers labelled as in a category, its SVM has half of its full say.
_SKEWED = 0.06  # About half of the squared distance from a library's centre to that of one of its fields.
_PRESUMED = 200.0  # How many verdicts the unjudged papers are worth, at most.
BLOCK = 2000


class Sheet(NamedTuple):
    """Papers, with what the seed words say of each."""

    papers: Features
    seeding: Floats
    seeded: Floats  # Log odds.

    def take(self, rows: NDArray[np.intp]) -> "Sheet":
        return Sheet(self.papers.take(rows), self.seeding[rows], self.seeded[rows])


class Standing(NamedTuple):
    """How far each category's verdicts can be relied on, from 0 to 1."""

    trust: Floats
    skew: Floats  # 0 when the judged papers look like a random sample of the library.


@dataclass
class Taught:
    svms: Svms
    neighbours: Neighbours
    standing: Standing
    blend: Blend

    @classmethod
    def learn(cls, sheet: Sheet, labels: Labels, centre: Floats, folds: int) -> tuple[Self, Floats]:
        """Also gives the log odds of each judged paper, from models that saw none of the verdicts in its fold.

        The sheet is sorted by key. Beside the judged papers it has a sample of the library, which may be unjudged.
        """
        judged = np.flatnonzero(labels.any(axis=1))
        own, answers = sheet.take(judged), labels[judged]
        skew = _skew(own.papers.topics - centre, answers)
        lessons = np.where(labels != 0, labels, _presumed(sheet.seeded, labels, skew))
        used = np.flatnonzero(lessons.any(axis=1))
        matrix, lessons = svms.columns(sheet.papers.take(used), sheet.seeding[used]), lessons[used]
        fold_of = np.where(labels[used].any(axis=1), (sheet.papers.keys[used] % folds).astype(int), -1)
        own_fold = fold_of[fold_of >= 0]
        scores = np.zeros(answers.shape)
        for fold in np.unique(own_fold):
            weights = svms.solve(matrix[fold_of != fold], lessons[fold_of != fold])
            scores[own_fold == fold] = matrix[fold_of == fold] @ weights[:-1] + weights[-1]
        yes, no = (answers > 0).sum(axis=0), (answers < 0).sum(axis=0)
        standing = Standing(yes / (yes + _HALF_TRUST) * (lessons < 0).any(axis=0), skew)
        neighbours = Neighbours.of(own.papers, np.where(answers != 0, answers > 0, expit(own.seeded)))
        blocks = np.array_split(np.arange(len(judged)), len(judged) // BLOCK + 1)
        signs = np.concatenate([_signs(own.take(rows), scores[rows], neighbours, standing) for rows in blocks])
        # Verdicts that all point one way tell of the library only if the papers were not picked for that.
        telling = answers * np.where((yes > 0) & (no > 0), 1, 1 - skew)
        held_out = np.zeros(answers.shape)
        for fold in np.unique(own_fold):
            blend = Blend.learn(own.seeded, signs, telling * (own_fold != fold)[:, None], skew)
            held_out[own_fold == fold] = blend.log_odds(own.seeded[own_fold == fold], signs[own_fold == fold])
        final = Svms.from_columns(svms.solve(matrix, lessons), sheet.papers)
        return cls(final, neighbours, standing, Blend.learn(own.seeded, signs, telling, skew)), held_out

    def log_odds(self, sheet: Sheet) -> Floats:
        scores = self.svms.scores(sheet.papers, sheet.seeding)
        return self.blend.log_odds(sheet.seeded, _signs(sheet, scores, self.neighbours, self.standing))

    def says(self, column: int) -> tuple[float, float]:
        """How much the seed words' log odds, and the SVM's score, count in a category."""
        trust, weight = float(self.standing.trust[column]), self.blend.weight
        return max(1 + trust * weight("seeded"), 0), trust * max(weight("score") + weight("lead"), 0)


def _skew(offsets: Floats, answers: Labels) -> Floats:
    """How far each category's judged papers lie from the library's centre, beyond what chance would give."""
    judged = (answers != 0).astype(np.float32)
    counts = np.maximum(judged.sum(axis=0), 1)
    distance = ((judged.T @ offsets / counts[:, None]) ** 2).sum(axis=1)
    chance = judged.T @ (offsets**2).sum(axis=1) / counts**2
    skew = ((distance - 1.5 * chance) / _SKEWED).clip(0, 1)
    return np.where((answers < 0).any(axis=0), skew, 1)


def _presumed(seeded: Floats, labels: Labels, skew: Floats) -> Floats:
    """An SVM that saw only a corner of the library would guess at the rest. There, the seed words stand in.

    They speak for a yes only as far as they foresaw the curators' own.
    """
    chances, yes = expit(seeded), labels > 0
    foreseen = ((chances > 0.4) & yes).sum(axis=0) / np.maximum(yes.sum(axis=0), 1)
    guesses = np.where(chances > 0.5, foreseen**2, np.where(chances < 0.25, -1, 0))
    weight = np.where(yes.any(axis=0) & (skew > 0.1), skew, 0) * np.minimum(
        _PRESUMED / np.maximum((labels == 0).sum(axis=0), 1), 0.5
    )
    presumed: Floats = guesses * weight
    return presumed


def _signs(sheet: Sheet, scores: Floats, neighbours: Neighbours, standing: Standing) -> Floats:
    trust, skew = standing
    rivals = np.pad(trust * scores + (1 - trust) * sheet.seeded / 3, [(0, 0), (0, 2)], constant_values=-1)
    second, best = np.hsplit(np.partition(rivals, -2, axis=1)[:, -2:], 2)
    by_topic, by_author = neighbours.votes(sheet.papers)
    signs = {
        "constant": np.broadcast_to(1 - skew, scores.shape),
        "score": scores,
        "lead": scores - np.where(rivals[:, :-2] < best, best, second),
        "seeded": sheet.seeded,
        "seeding": sheet.seeding,
        "topic_vote": by_topic * (1 - skew),
        "author_vote": by_author,
    }
    return np.stack([signs[name] * trust for name in SIGNS], axis=-1, dtype=np.float32)
