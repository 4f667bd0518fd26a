"""Finds the abbreviations that a text defines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import BadZipFile

import numpy as np

from indexer.abbreviations.candidates import FEATURES, candidates
from indexer.abbreviations.letters import Array
from indexer.errors import InputError
from indexer.files import replacing
from indexer.parts import Parts

_SHIPPED = Path(__file__).with_name("model") / "recogniser.npz"
_FORMAT = {"model": "abbreviations", "version": 1}  # The version rises when the features change.
_THRESHOLD = 0.45  # The cut that gives the best F1 is half of that F1.
_LONG_LINE = re.compile(r"^[^\n]{136}", re.MULTILINE)
_WRAP = re.compile(r"(?<=[^\r\n.?!:])\r?\n(?=[^\r\n])")


class Pair(NamedTuple):
    """A definition. `text[short_start:short_end]` is the short form, and likewise the long one, but for spacing."""

    short: str
    long: str
    probability: float
    short_start: int
    short_end: int
    long_start: int
    long_end: int


@dataclass(frozen=True, slots=True)
class Recogniser:
    """A neural network with one hidden layer, which gives each candidate pair a probability."""

    hidden_weights: Array
    hidden_bias: Array
    output_weights: Array
    feature_weights: Array  # From the features straight to the output.
    output_bias: Array

    @classmethod
    def load(cls, path: Path | None = None) -> Self:
        """With no path, the model that comes with litgrove."""
        path = path or _SHIPPED
        try:
            facts, arrays = Parts.from_bytes(path.read_bytes())
            recogniser = cls(**arrays)
            if facts == _FORMAT and recogniser.scores(np.zeros((1, FEATURES))).shape == (1,):
                return recogniser
        except OSError as error:
            raise InputError(f"The model {path} can't be read: {error.strerror}.") from error
        except BadZipFile, EOFError, KeyError, TypeError, ValueError:
            pass
        raise InputError(
            f"{path} is not an abbreviation model for this version. Make one with `litgrove abbreviations train`."
        )

    def save(self, path: Path) -> None:
        try:
            with replacing(path) as file:
                Parts(_FORMAT, {name: getattr(self, name) for name in self.__slots__}).write(file)
        except OSError as error:
            raise InputError(f"The model can't be written to {path}: {error.strerror}.") from error

    def scores(self, features: Array) -> Array:
        """Each candidate's log-odds against the answer that its site defines nothing."""
        hidden = features @ self.hidden_weights
        hidden += self.hidden_bias
        np.maximum(hidden, 0, out=hidden)
        scores: Array = hidden @ self.output_weights + features @ self.feature_weights + self.output_bias
        return scores

    def find_all(self, texts: Sequence[str]) -> list[list[Pair]]:
        """Each text's pairs, in its order. Many texts in one call are much quicker than a call for each."""
        texts = [_unwrapped(text) for text in texts]
        found: list[list[Pair]] = [[] for _ in texts]
        for site, places, features in candidates(texts):
            odds = np.exp(self.scores(features).clip(-30, 30))
            probability = odds / (1 + np.bincount(site, odds))[site]  # A site defines one pair at most.
            likely = probability >= _THRESHOLD
            rows = zip(places[likely].tolist(), probability[likely].astype(float).round(3).tolist(), strict=True)
            for (number, start, end, long_start, long_end), chance in rows:
                short, long = texts[number][start:end], " ".join(texts[number][long_start:long_end].split())
                if not _repeats(short, long):
                    found[number].append(Pair(short, long, chance, start, end, long_start, long_end))
        return [_without_rivals(pairs) if len(pairs) > 1 else pairs for pairs in found]


def find_abbreviations(text: str) -> list[Pair]:
    """The abbreviations that a text defines, in its order. It needs no library, engine or network.

    >>> [(pair.short, pair.long) for pair in find_abbreviations("Genes are silenced by RNA interference (RNAi).")]
    [('RNAi', 'RNA interference')]
    """
    return _shipped().find_all([text])[0]


@cache
def _shipped() -> Recogniser:
    return Recogniser.load()


def _unwrapped(text: str) -> str:
    """A line break ends a paragraph, unless all the lines are as short as those of a page."""
    if "\n" not in text or _LONG_LINE.search(text):
        return text
    return _WRAP.sub(lambda wrap: " " * len(wrap[0]), text)


def _repeats(short: str, long: str) -> bool:
    """Smith [Smith 1919] and AGRP neurons (AGRP) define nothing."""
    return f"{long} ".lower().startswith(f"{short} ".lower()) and (len(short) > 1 or len(long) == 1)


def _without_rivals(pairs: list[Pair]) -> list[Pair]:
    """Where two pairs lay claim to the same words, the likelier one stays."""
    kept: list[Pair] = []
    taken: set[int] = set()
    for pair in sorted(pairs, key=lambda pair: -pair.probability):
        if pair.short_end not in taken and pair.long_end not in taken:
            kept.append(pair)
            taken.update((pair.short_end, pair.long_end))
    return sorted(kept, key=lambda pair: pair.short_start)
