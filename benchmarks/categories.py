"""The classifier against the recipe of Chen, Müller and Sternberg (2006) on reuters-top10, and against a floor.

The recipe's grid search fits 5,500 RBF SVMs, which takes hours. So it is timed on a few of its fits, drawn at random,
and scaled up. Its F1 is from the paper's own fixed cost and gamma.
"""

import random
import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from nltk.stem import PorterStemmer
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from benchmarks.inputs import USUAL_ABSTRACTS, real_abstracts, real_full_texts, text_of
from benchmarks.labelled import Labelled
from benchmarks.ratio import Ratio, seconds
from indexer.categories.classifier import Classifier
from indexer.categories.evaluation import f1_scores
from indexer.categories.prediction import Flags, Labels
from indexer.paper import Paper
from indexer.scheme_files import PRESETS, SchemeFiles
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers

COSTS, GAMMAS, GRID_FOLDS = 2.0 ** np.arange(-5, 16, 2), 2.0 ** np.arange(-15, 4, 2), 5
TIMED_FITS = 8
BOOST = 5
_SHORT_WORDS = {"x", "y", "xy", "xo", "xx", "g"}
_stem = cache(PorterStemmer().stem)


def run(data: Path) -> Iterator[Ratio]:
    yield from _against_chen(Labelled.read(data / "reuters-top10", "topic"))
    yield from _against_floor(f"{USUAL_ABSTRACTS:,} abstracts", real_abstracts(data)[:USUAL_ABSTRACTS])
    yield from _against_floor("full texts", real_full_texts(data))


def _against_chen(reuters: Labelled) -> Iterator[Ratio]:
    ours, train, test = Classifier(), reuters.labels(reuters.train), reuters.labels(reuters.test)

    def learn() -> None:
        corpus = Corpus.of(reuters.papers)
        ours.fit(corpus, [reuters.scheme], {"topic": reuters.train}, CorpusCovers(corpus))

    our_time, vectors = seconds(learn), _vectors(reuters)
    yield Ratio("learn reuters-top10", our_time, "Chen's grid search, scaled up", _grid_search_time(vectors, train))
    scores = f1_scores(ours.predictions_["topic"].chosen, test), f1_scores(_recipe(vectors, train, test), test)
    for name, our_f1, their_f1 in zip(("micro", "macro"), *scores, strict=True):
        yield Ratio(f"reuters-top10, {name} F1", our_f1, "Chen's recipe, cost 5 and gamma 1", their_f1, "")


def _against_floor(what: str, papers: list[Paper]) -> Iterator[Ratio]:
    """With two presets and no labels, from the token store that the clusters share."""
    schemes = [SchemeFiles(PRESETS).get(name) for name in ("biomedicine", "organisms")]
    corpus, before, fresh = Corpus.of(papers), Classifier(), Classifier()
    covers, texts = CorpusCovers(corpus), [text_of(paper) for paper in papers]
    before.fit(corpus.take(range(len(papers) * 99 // 100)), schemes, {}, covers)
    fresh_time = seconds(lambda: fresh.fit(corpus, schemes, {}, covers))
    yield Ratio(f"sort {what}", fresh_time, "one TfidfVectorizer pass", seconds(lambda: TfidfVectorizer().fit(texts)))
    weekly_time = seconds(lambda: Classifier().fit(corpus, schemes, {}, covers, before))
    yield Ratio(f"sort {what} again, 1% of them new", weekly_time, "sorting them afresh", fresh_time)


def _stems(text: str) -> list[str]:
    words = (word for word in re.findall(r"[^\W_]+", text.lower()) if word not in ENGLISH_STOP_WORDS)
    return [_stem(word) for word in words if word in _SHORT_WORDS or (len(word) > 2 and not word.isdigit())]


def _vectors(labelled: Labelled) -> sparse.csr_matrix:
    weighting = TfidfVectorizer(analyzer=_stems, min_df=3, max_df=0.95, smooth_idf=False, norm=None)
    vectors = weighting.fit_transform(map(text_of, labelled.papers))
    seeds = _stems(" ".join(word for name, words in labelled.scheme.categories.items() for word in (name, *words)))
    return normalize(vectors @ sparse.diags(np.where(np.isin(weighting.get_feature_names_out(), seeds), BOOST, 1.0)))


def _grid_search_time(vectors: sparse.csr_matrix, train: Labels) -> float:
    judged = np.flatnonzero(train.any(axis=1))
    fits = list(product(range(train.shape[1]), COSTS, GAMMAS, range(GRID_FOLDS)))

    def some_fits() -> None:
        for column, cost, gamma, fold in random.Random(0).sample(fits, TIMED_FITS):
            known, held = np.delete(judged, slice(fold, None, GRID_FOLDS)), judged[fold::GRID_FOLDS]
            SVC(C=cost, gamma=gamma).fit(vectors[known], train[known, column]).predict(vectors[held])

    return seconds(some_fits) * len(fits) / TIMED_FITS


def _recipe(vectors: sparse.csr_matrix, train: Labels, test: Labels) -> Flags:
    """The kernel is computed once for all categories, which gives the same SVMs sooner."""
    known, tested = train.any(axis=1), test.any(axis=1)
    within, across = (np.exp(2 * (vectors[rows] @ vectors[known].T).toarray() - 2) for rows in (known, tested))
    svms = (SVC(C=5, kernel="precomputed").fit(within, answers) for answers in train[known].T)
    scores = np.column_stack([svm.decision_function(across) for svm in svms])
    chosen = np.zeros(test.shape, dtype=bool)
    chosen[tested] = (scores > 0) | (scores == scores.max(axis=1, keepdims=True))
    return chosen
