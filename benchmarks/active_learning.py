"""A simulated curator: the F1 from 113 suggested labels, against that from twice as many random ones.

The curator works through the teaching queue, where every fifth paper is random, and retrains after each sitting.
Each figure is the mean over several draws of the papers that can be labelled.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.labelled import Labelled
from benchmarks.ratio import Ratio
from indexer.categories.evaluation import f1_scores
from indexer.categories.model import Model
from indexer.categories.prediction import Labels, Prediction, Rows
from indexer.categories.space import Features
from indexer.categories.teaching import most_instructive
from indexer.categories.validation import seeded_model
from indexer.search.queues import RANDOM_EVERY
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers

RANDOM_LABELS = 226
SITTINGS = 4
DRAWS = 6
SCHEMES = (("elife", "subject"), ("elife", "organism"), ("biorxiv", "subject"), ("reuters-top10", "topic"))


def run(data: Path) -> Iterator[Ratio]:
    for folder, name in SCHEMES:
        labelled = Labelled.read(data / folder, name)
        corpus = Corpus.of(labelled.papers)
        curator = Curator(*seeded_model(corpus, labelled.scheme, CorpusCovers(corpus)), labelled.labels(labelled.train))
        test, scores = labelled.labels(labelled.test), []
        for draw in range(DRAWS):
            pool = np.random.default_rng(draw).permutation(np.flatnonzero(curator.truth.any(axis=1)))
            choices = curator.suggested(pool, RANDOM_LABELS // 2), pool[: RANDOM_LABELS // 2], pool[:RANDOM_LABELS]
            scores.append([f1_scores(curator.teach(rows).chosen, test) for rows in choices])
        suggested, as_many, twice = np.mean(scores, axis=0).tolist()
        for place, kind in enumerate(("micro", "macro")):
            what = f"{folder} {name}, {kind} F1 from {RANDOM_LABELS // 2} suggested labels"
            yield Ratio(what, suggested[place], "as many random ones", as_many[place], "")
            yield Ratio(what, suggested[place], f"{RANDOM_LABELS} random ones", twice[place], "")


class Curator:
    def __init__(self, model: Model, papers: Features, truth: Labels) -> None:
        self._model, self._papers, self.truth = model, papers, truth

    def teach(self, rows: Rows) -> Prediction:
        labels = np.zeros_like(self.truth)
        labels[rows] = self.truth[rows]
        return self._model.learn(self._papers, labels)[1]

    def suggested(self, pool: Rows, count: int) -> Rows:
        done = pool[:0]
        for turns in np.array_split(np.arange(1, count + 1), SITTINGS):
            probabilities = self.teach(done).probabilities[pool]
            useful = pool[most_instructive(self._papers.take(pool), probabilities, np.isin(pool, done), len(turns))]
            for turn in turns:
                queue = useful if turn % RANDOM_EVERY else pool
                done = np.append(done, queue[~np.isin(queue, done)][0])
        return done
