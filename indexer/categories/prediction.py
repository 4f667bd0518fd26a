"""What goes into the learner, and what comes out."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

SchemeVerdicts = Mapping[str, Mapping[str, bool]]  # Paper id -> category -> yes or no.
Verdicts = Mapping[str, SchemeVerdicts]  # By the scheme's name.
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Rows = NDArray[np.intp]
Labels = NDArray[np.int8]  # Papers by categories: 1 for yes, -1 for no, 0 for no verdict.


class Prediction(NamedTuple):
    """The model's own view, as papers by categories. Curators' verdicts are not laid over it."""

    categories: list[str]
    probabilities: Floats
    chosen: Flags

    @classmethod
    def of_nothing(cls, categories: Collection[str], papers: int) -> Self:
        shape = papers, len(categories)
        return cls(list(categories), np.zeros(shape, dtype=np.float32), np.zeros(shape, dtype=bool))


class Evidence(NamedTuple):
    words: list[str]
    sentence: str
    from_body: bool = False


def label_matrix(ids: Sequence[str], categories: Sequence[str], verdicts: SchemeVerdicts) -> Labels:
    labels = np.zeros((len(ids), len(categories)), dtype=np.int8)
    columns = {name: column for column, name in enumerate(categories)}
    for row, paper in enumerate(ids):
        for name, yes in verdicts.get(paper, {}).items():
            if name in columns:
                labels[row, columns[name]] = 1 if yes else -1
    return labels
