"""What curators' verdicts add to the seed words."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from indexer.categories import svms
from indexer.categories.blending import SIGNS, Blend
from indexer.categories.neighbours import Neighbours
from indexer.categories.prediction import Flags, Floats, Labels
from indexer.categories.space import Features
from indexer.categories.standing import Standing
from indexer.categories.svms import Svms

BLOCK = 2000


class Sheet(NamedTuple):
    """Papers, with what the seed words say of each."""

    papers: Features
    seeding: Floats
    seeded: Floats  # Log odds.

    def take(self, rows: NDArray[np.intp]) -> Sheet:
        return Sheet(self.papers.take(rows), self.seeding[rows], self.seeded[rows])


@dataclass
class Taught:
    svms: Svms
    neighbours: Neighbours
    standing: Standing
    blend: Blend

    @classmethod
    def learn(cls, sheet: Sheet, labels: Labels, sampled: Flags, folds: int) -> tuple[Self, Floats]:
        """Also gives the log odds of each judged paper, from models that saw none of the verdicts in its fold.

        The sheet is sorted by key. It has the judged papers, and those `sampled` from the library at random.
        """
        judged = np.flatnonzero(labels.any(axis=1))
        standing = Standing.of(sheet.papers.topics, sheet.seeded, labels, sampled)
        skew, lessons = standing.skew, standing.lessons(sheet.seeded, labels)
        own, answers = sheet.take(judged), labels[judged]
        own = own._replace(seeded=own.seeded + standing.lift)
        used = np.flatnonzero(lessons.any(axis=1))
        matrix, lessons = svms.columns(sheet.papers.take(used), sheet.seeding[used]), lessons[used]
        fold_of = np.where(labels[used].any(axis=1), (sheet.papers.keys[used] % folds).astype(int), -1)
        own_fold = fold_of[fold_of >= 0]
        scores = np.zeros(answers.shape)
        for fold in np.unique(own_fold):
            weights = svms.solve(matrix[fold_of != fold], lessons[fold_of != fold])
            scores[own_fold == fold] = matrix[fold_of == fold] @ weights[:-1] + weights[-1]
        yes, no = (answers > 0).sum(axis=0), (answers < 0).sum(axis=0)
        neighbours = Neighbours.of(own.papers, np.where(answers != 0, answers > 0, expit(own.seeded)))
        blocks = np.array_split(np.arange(len(judged)), len(judged) // BLOCK + 1)
        signs = np.concatenate([_signs(own.take(rows), scores[rows], neighbours, standing) for rows in blocks])
        # Verdicts that all point one way tell of the library only if the papers were not picked for that.
        telling = answers.astype(float) * np.where((yes > 0) & (no > 0), 1, 1 - skew)
        held_out = np.zeros(answers.shape)
        for fold in np.unique(own_fold):
            blend = Blend.learn(own.seeded, signs, telling * (own_fold != fold)[:, None], skew)
            held_out[own_fold == fold] = blend.log_odds(own.seeded[own_fold == fold], signs[own_fold == fold])
        final = Svms.from_columns(svms.solve(matrix, lessons), sheet.papers)
        return cls(final, neighbours, standing, Blend.learn(own.seeded, signs, telling, skew)), held_out

    def log_odds(self, sheet: Sheet) -> Floats:
        scores = self.svms.scores(sheet.papers, sheet.seeding)
        sheet = sheet._replace(seeded=sheet.seeded + self.standing.lift)
        return self.blend.log_odds(sheet.seeded, _signs(sheet, scores, self.neighbours, self.standing))

    def says(self, column: int) -> tuple[float, float]:
        """How much the seed words' log odds, and the SVM's score, count in a category."""
        trust, weight = float(self.standing.trust[column]), self.blend.weight
        return max(1 + trust * weight("seeded"), 0), trust * max(weight("score") + weight("lead"), 0)


def _signs(sheet: Sheet, scores: Floats, neighbours: Neighbours, standing: Standing) -> Floats:
    trust, skew, _ = standing
    rivals = np.pad(trust * scores + (1 - trust) * sheet.seeded / 3, [(0, 0), (0, 2)], constant_values=-1)
    second, best = np.hsplit(np.partition(rivals, -2, axis=1)[:, -2:], 2)
    by_topic, by_author = neighbours.votes(sheet.papers)
    signs = {
        "constant": np.broadcast_to(1 - skew, scores.shape),
        "score": scores,
        "positive_score": np.maximum(scores, 0),
        "lead": scores - np.where(rivals[:, :-2] < best, best, second),
        "seeded": sheet.seeded,
        "seeded_chance": expit(sheet.seeded),
        "seeding": sheet.seeding,
        "topic_vote": by_topic * (1 - skew),
        "author_vote": by_author,
    }
    return np.stack([signs[name] * trust for name in SIGNS], axis=-1, dtype=np.float32)
