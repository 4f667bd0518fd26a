"""The study of Liu and Wu (2004), on a library's own labels: which fields and which learners tell its categories.

Each year's papers are predicted from those of earlier years. Every figure is micro F1.
"""

from collections.abc import Iterable
from functools import partial
from typing import TypedDict

import numpy as np
from scipy import sparse

from indexer import progress
from indexer.categories.baselines import LEARNERS, Learner, svm
from indexer.categories.evaluation import f1_scores
from indexer.categories.prediction import Flags, Labels, Rows, SchemeVerdicts, label_matrix
from indexer.categories.validation import seeded_model
from indexer.scheme import Scheme
from indexer.text.corpus import Corpus
from indexer.text.covers import Ask, Covers

KEYWORDS, OURS = "keywords", "litgrove"
LEAST_PAPERS = 30
_YEARS = 14
_FOLDS = 5

Split = tuple[Rows, Rows]  # To learn from, and to test on.


class Period(TypedDict):
    name: str
    trained_on: int
    tested_on: int
    f1: dict[str, float]  # By method. The learners use all fields.


class Field(TypedDict):
    name: str
    papers: int  # Labelled ones that have it.
    f1: dict[str, float]  # By learner, from this field alone.
    combined: float  # The SVM's, from this field and all that come before it.


class Study(TypedDict):
    by_year: bool  # False where the papers' years allow no test, and folds stand in.
    periods: list[Period]  # The last is all of them together.
    fields: list[Field]  # Best first.


def study(corpus: Corpus, scheme: Scheme, verdicts: SchemeVerdicts, covers: Covers) -> Study | None:
    """None with too few labels."""
    all_labels = label_matrix(corpus.ids, list(scheme.categories), verdicts)
    rows = np.array(sorted(np.flatnonzero(all_labels.any(axis=1)), key=corpus.keys.__getitem__), dtype=np.intp)
    judged, labels = corpus.take(rows), all_labels[rows]
    fields = {name: matrix for name in judged.fields if (matrix := _words(judged, name)).nnz}
    if len(rows) < LEAST_PAPERS or not fields or not labels.max() > 0 > labels.min():
        return None
    by_year = _by_year(judged.years)
    splits = by_year or _by_fold(len(rows))
    choose = partial(_choose, labels=labels, splits=splits.values(), at_least_one=scheme.at_least_one)
    tested = np.concatenate([test for _, test in splits.values()])

    def f1(chosen: Flags, among: Rows = tested) -> float:
        return f1_scores(chosen[among], labels[among])[0]

    progress.step("Trying each field…")
    alone = {name: {way: f1(choose(each, fields[name])) for way, each in LEARNERS.items()} for name in fields}
    ranked = sorted(fields, key=lambda name: -max(alone[name].values()))
    by_field = []
    for count, name in enumerate(ranked, start=1):
        combined = sparse.hstack([fields[each] for each in ranked[:count]], format="csr") / count**0.5
        holders = int(np.count_nonzero(np.diff(judged.fields[name].offsets)))
        by_field.append(Field(name=name, papers=holders, f1=alone[name], combined=f1(choose(svm, combined))))

    progress.step("Trying each method…")
    methods = {
        KEYWORDS: _by_keywords(judged.ids, scheme, covers),
        **{way: choose(learner, combined) for way, learner in LEARNERS.items()},
        OURS: _by_model(corpus, scheme, covers, all_labels, [(rows[a], rows[b]) for a, b in splits.values()])[rows],
    }
    splits["all"] = max((known for known, _ in splits.values()), key=len), tested
    periods = [
        Period(
            name=name,
            trained_on=len(known),
            tested_on=len(test),
            f1={way: f1(chosen, test) for way, chosen in methods.items()},
        )
        for name, (known, test) in splits.items()
    ]
    return Study(by_year=bool(by_year), periods=periods, fields=by_field)


def _by_year(years: list[int | None]) -> dict[str, Split]:
    dated = np.array([year or np.nan for year in years])
    splits = {
        str(year): (np.flatnonzero(dated < year), np.flatnonzero(dated == year))
        for year in sorted(set(filter(None, years)))[-_YEARS:]
    }
    return {name: split for name, split in splits.items() if len(split[0]) >= LEAST_PAPERS // 2}


def _by_fold(count: int) -> dict[str, Split]:
    folds = np.arange(count) % _FOLDS
    return {f"fold {n + 1}": (np.flatnonzero(folds != n), np.flatnonzero(folds == n)) for n in range(_FOLDS)}


def _words(corpus: Corpus, field: str) -> sparse.csr_matrix:
    """Each field has features of its own, weighted by tf-idf."""
    from sklearn.feature_extraction.text import TfidfTransformer

    counts = corpus.counts(field)
    counts = counts[:, sorted(np.flatnonzero(counts.getnnz(axis=0) > 1).tolist(), key=corpus.terms.__getitem__)]
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts.sorted_indices()) if counts.nnz else counts


def _choose(
    learner: Learner, matrix: sparse.csr_matrix, labels: Labels, splits: Iterable[Split], at_least_one: bool
) -> Flags:
    chosen = np.zeros(labels.shape, dtype=bool)
    for known, test in splits:
        scores = np.where((labels[known] > 0).any(axis=0), learner(matrix[known], labels[known], matrix[test]), -np.inf)
        chosen[test] = scores > 0
        if at_least_one:
            chosen[test, scores.argmax(axis=1)] = True
    return chosen


def _by_keywords(ids: list[str], scheme: Scheme, covers: Covers) -> Flags:
    found = covers.holding([Ask(seeds or [name], ids) for name, seeds in scheme.categories.items()])
    return np.array([[id in cover for cover in found] for id in ids])


def _by_model(corpus: Corpus, scheme: Scheme, covers: Covers, labels: Labels, splits: list[Split]) -> Flags:
    model, papers = seeded_model(corpus, scheme, covers)
    chosen = np.zeros(labels.shape, dtype=bool)
    for known, test in splits:
        given = np.zeros_like(labels)
        given[known] = labels[known]
        chosen[test] = model.learn(papers, given)[1].chosen[test]
    return chosen
