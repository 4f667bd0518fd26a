"""Learns a recogniser from texts whose abbreviations are known."""

import warnings
from collections.abc import Iterable

import numpy as np

from indexer import progress
from indexer.abbreviations.candidates import candidates
from indexer.abbreviations.letters import Array
from indexer.abbreviations.recogniser import Recogniser
from indexer.errors import InputError

Example = tuple[str, list[tuple[str, str]]]  # A text, and every short and long form that it defines.

_NETWORKS = 5


def train(examples: Iterable[Example]) -> Recogniser:
    """Several small networks, with their log-odds averaged: side by side they are one wider network."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    features, is_right = _labelled_candidates(list(examples))
    networks = []
    for seed in range(_NETWORKS):
        progress.tick(f"Learning from {is_right.sum():,} definitions: round {seed + 1} of {_NETWORKS}")
        network = MLPClassifier((24,), alpha=0.1, learning_rate_init=0.003, max_iter=40, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopping early is meant.
            networks.append(network.fit(features, is_right))
    return Recogniser(
        np.hstack([network.coefs_[0] for network in networks]),
        np.hstack([network.intercepts_[0] for network in networks]),
        np.hstack([network.coefs_[1][:, 0] for network in networks]) / _NETWORKS,
        np.mean([network.intercepts_[1] for network in networks], axis=0),
    )


def comparable(short: str, long: str) -> tuple[str, str]:
    """Corpora differ from their own texts in spacing, and in the long form's letter case."""
    return "".join(short.split()), "".join(long.lower().split())


def _labelled_candidates(examples: list[Example]) -> tuple[Array, Array]:
    texts = [text for text, _ in examples]
    known = [{comparable(*pair) for pair in pairs} for _, pairs in examples]
    batches = list(candidates(texts))
    is_right = [
        comparable(texts[number][start:end], texts[number][long_start:long_end]) in known[number]
        for batch in batches
        for number, start, end, long_start, long_end in batch.places.tolist()
    ]
    if all(is_right) or not any(is_right):
        raise InputError(
            "There is too little to learn from. Give more texts that define abbreviations with brackets, "
            "and spell each pair as its text does."
        )
    return np.vstack([batch.features for batch in batches]), np.array(is_right)
