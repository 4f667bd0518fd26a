"""Learns a recogniser from texts whose abbreviations are known."""

from collections.abc import Iterable

import numpy as np

from indexer import progress
from indexer.abbreviations.candidates import candidates
from indexer.abbreviations.letters import Array
from indexer.abbreviations.recogniser import Recogniser
from indexer.errors import InputError

Example = tuple[str, list[tuple[str, str]]]  # A text, and every short and long form that it defines.

_MODELS = 4
_HIDDEN_UNITS = 24
_ROUNDS = 25
_DROPPED = 0.1  # Of the features, afresh in each round, so that a model leans on no one of them.
_LEAST_PAIRS = 10


def train(examples: Iterable[Example]) -> Recogniser:
    """Several small models, with their log-odds averaged: side by side they are one wider network."""
    site, features, is_right = _labelled_candidates(list(examples))
    models = []
    for seed in range(_MODELS):
        progress.tick(f"Learning from {is_right.sum():,} definitions: model {seed + 1} of {_MODELS}")
        models.append(_fit(site, features, is_right, seed))
    return Recogniser(
        np.hstack([model.hidden_weights for model in models]),
        np.hstack([model.hidden_bias for model in models]),
        np.hstack([model.output_weights for model in models]) / _MODELS,
        np.stack([model.feature_weights for model in models]).mean(axis=0),
        np.stack([model.output_bias for model in models]).mean(axis=0),
    )


def _fit(site: Array, features: Array, is_right: Array, seed: int) -> Recogniser:
    """A network learns what to look for. A logistic regression then weighs that, to choose among a site's rivals."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.neural_network import MLPClassifier

    chance = np.random.default_rng(seed)

    def thinned() -> Array:
        is_kept = chance.random((site[-1] + 1, features.shape[1]), dtype=np.float32) > _DROPPED
        some: Array = features * is_kept[site] / np.float32(1 - _DROPPED)
        return some

    network = MLPClassifier(
        (_HIDDEN_UNITS,), alpha=0.1, learning_rate_init=0.003, batch_size=min(512, len(site)), random_state=seed
    )
    for _ in range(_ROUNDS):
        network.partial_fit(thinned(), is_right, classes=[False, True])
    weights, bias, seen = network.coefs_[0], network.intercepts_[0], thinned()
    rows = np.hstack([np.maximum(seen @ weights + bias, 0), seen, np.ones((len(seen), 1), dtype=np.float32)])
    leads = _leads(site, rows, is_right)
    sides = np.resize(np.array([1, -1], dtype=np.float32), len(leads))  # A classifier needs two classes.
    chooser = LogisticRegression(alpha=10, fit_intercept=False, max_iter=1000).fit(leads * sides[:, None], sides)
    choice = chooser.coef_[0].astype(np.float32)
    return Recogniser(weights, bias, choice[:_HIDDEN_UNITS], choice[_HIDDEN_UNITS:-1], choice[-1:])


def comparable(short: str, long: str) -> tuple[str, str]:
    """Corpora differ from their own texts in spacing, and in the long form's letter case."""
    return "".join(short.split()), "".join(long.lower().split())


def _leads(site: Array, rows: Array, is_right: Array) -> Array:
    """Each site's right answer, less each of its wrong ones. The answer that it defines nothing is a row of zeros."""
    right = np.zeros((site[-1] + 1, rows.shape[1]), dtype=np.float32)
    right[site[is_right]] = rows[is_right]
    return np.vstack([right[site[~is_right]] - rows[~is_right], rows[is_right]])


def _labelled_candidates(examples: list[Example]) -> tuple[Array, Array, Array]:
    texts = [text for text, _ in examples]
    known = [{comparable(*pair) for pair in pairs} for _, pairs in examples]
    batches = list(candidates(texts))
    is_right = [
        comparable(texts[number][start:end], texts[number][long_start:long_end]) in known[number]
        for batch in batches
        for number, start, end, long_start, long_end in batch.places.tolist()
    ]
    if all(is_right) or sum(is_right) < _LEAST_PAIRS:
        raise InputError(
            f"There is too little to learn from. Give texts that define at least {_LEAST_PAIRS} abbreviations with "
            "brackets, and spell each pair as its text does."
        )
    site = np.concatenate([np.diff(batch.site, prepend=-1) > 0 for batch in batches]).cumsum() - 1
    return site, np.vstack([batch.features for batch in batches]), np.array(is_right)
