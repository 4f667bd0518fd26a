"""One field of many papers as a single array of word numbers, which is most of a run's memory."""

from array import array
from collections.abc import Iterable, Iterator
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Tokens(NamedTuple):
    """Paper i has `spellings[offsets[i]:offsets[i + 1]]`."""

    spellings: NDArray[np.int32]
    offsets: NDArray[np.int64]


class GrowingTokens:
    """Grows in place: joining the pieces at the end would take twice the memory."""

    def __init__(self) -> None:
        self._spellings, self._lengths = array("i"), array("q", [0])

    def extend(self, spellings: NDArray[np.int32], lengths: NDArray[np.int64]) -> None:
        self._spellings.frombytes(spellings.tobytes())
        self._lengths.frombytes(lengths.tobytes())

    def tokens(self) -> Tokens:
        return Tokens(np.frombuffer(self._spellings, dtype=np.int32), np.cumsum(self._lengths))


def gathered(runs: Iterable[tuple[Tokens, NDArray[np.intp]]]) -> Tokens:
    """Copies slices: an index for every word of many full texts would take four times their memory."""
    pieces, lengths = [np.zeros(0, dtype=np.int32)], [np.zeros(1, dtype=np.int64)]
    for (spellings, offsets), rows in runs:
        starts, ends = offsets[rows], offsets[rows + 1]
        lengths.append(ends - starts)
        filled = zip(starts[ends > starts].tolist(), ends[ends > starts].tolist(), strict=True)
        pieces += [spellings[start:end] for start, end in filled]
    return Tokens(np.concatenate(pieces), np.cumsum(np.concatenate(lengths)))


def spans(lengths: NDArray[np.int64], words: int) -> Iterator[slice]:
    """Runs of papers with about this many words each. No papers make one empty run."""
    ends = np.flatnonzero(np.diff((np.cumsum(lengths) - lengths) // words)) + 1
    return starmap(slice, pairwise([0, *ends.tolist(), len(lengths)]))
