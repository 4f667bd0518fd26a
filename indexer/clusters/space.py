"""Papers as vectors of terms, and as points in a grove's own space of topics."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.clusters import english
from indexer.clusters.word_classes import term_set
from indexer.text.corpus import Corpus

Points = NDArray[np.float32]

_FIELDS = {"title": 2, "abstract": 1, "keywords": 2, "mesh": 1, "body": 0.2, "cited_titles": 0.5, "cited_journals": 2}
_SEED_WEIGHT = 1.5
_MAX_TERMS = 12_000
_DIMENSIONS = 100
_RARITY = 1.15  # The power of the inverse document frequency.
_PROFILE_TERMS = 400


def term_vectors(corpus: Corpus, rows: NDArray[np.intp]) -> sparse.csr_matrix:
    """Each row depends on its paper alone, so that a paper is placed alike in any company."""
    blocks = []
    for papers in corpus.portions(rows):
        used = (name for name in _FIELDS if name == "title" or len(papers.fields[name].spellings))
        block: sparse.csr_matrix = sum(_FIELDS[name] * papers.counts(name) for name in used)
        block.data = np.log1p(block.data * (block.data > 0.3))
        block.eliminate_zeros()
        blocks.append(unit_rows(block))
    return sparse.vstack(blocks, format="csr")


def unit_rows(vectors: sparse.csr_matrix) -> sparse.csr_matrix:
    lengths = np.sqrt(np.asarray(vectors.multiply(vectors).sum(axis=1)).ravel())
    vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
    return vectors


def unit(points: Points) -> Points:
    scaled: Points = points / np.maximum(np.linalg.norm(points, axis=-1, keepdims=True), 1e-9)
    return scaled


class Space:
    """Terms are weighted by their rarity in this grove, so that what all of its papers share counts for nothing."""

    def __init__(self, vectors: sparse.csr_matrix, terms: list[str], seeds: Collection[str]) -> None:
        holders = np.bincount(vectors.indices, minlength=len(terms))
        common = np.argsort(-holders, kind="stable")[: min(_MAX_TERMS, np.count_nonzero(holders >= 2))]
        skipped = term_set(english.ARTICLES) | term_set(english.PREPOSITIONS)
        kept = [each for each in common.tolist() if not terms[each].isdigit() and terms[each] not in skipped]
        self._terms = [terms[each] for each in kept]
        boosts = np.array([_SEED_WEIGHT if each in seeds else 1 for each in self._terms])
        self._weights = (boosts * np.log((vectors.shape[0] + 1) / holders[kept]) ** _RARITY).astype(np.float32)
        self._vectors = vectors[:, kept]
        self._vectors.data *= self._weights[self._vectors.indices]
        unit_rows(self._vectors)

    @cached_property
    def points(self) -> Points:
        """Latent semantic analysis."""
        from sklearn.utils.extmath import randomized_svd

        papers = self._vectors.shape[0]
        dimensions = min(_DIMENSIONS, 4 + papers // 8, *self._vectors.shape)
        if dimensions < 2:
            return np.zeros((papers, 1), dtype=np.float32)
        left, strengths, _ = randomized_svd(self._vectors, dimensions, n_iter=2, random_state=0)
        return unit(left * strengths)

    def profile(self, rows: NDArray[np.intp]) -> dict[str, float]:
        """The weights whose product with a paper's term vector says how near it is to these papers."""
        papers = self._vectors[rows]
        centre = np.bincount(papers.indices, papers.data, len(self._terms))
        best = np.argsort(-centre, kind="stable")[: min(_PROFILE_TERMS, np.count_nonzero(centre))]
        weights = (centre[best] / np.linalg.norm(centre[best]) * self._weights[best]).astype(np.float16)
        return dict(zip([self._terms[each] for each in best.tolist()], weights.tolist(), strict=True))
