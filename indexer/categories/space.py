"""The features that all schemes share: a paper's weighted words, and its place among the library's topics."""

from dataclasses import dataclass
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.categories.prediction import Flags, Floats, Rows
from indexer.parts import Parts
from indexer.text.corpus import Corpus

# Each field is scaled to unit length on its own, and the sum once more, so a paper is not judged by what it lacks.
FIELD_WEIGHTS = {
    "title": 0.3,
    "abstract": 0.8,
    "keywords": 0.25,
    "mesh": 0.4,
    "body": 1.5,
    "methods": 0.8,
    "cited_titles": 1.0,
    "authors": 0.1,
    "journal": 0.2,
    "cited_journals": 1.0,
}
_LONE_TITLE = 1.0  # Or else the journal would say nearly as much as the title.
_BORROWED = 30
_TERMS = 30_000
_TOPICS = 150
_HALF_WEIGHT_TOPIC = 30  # Later topics are finer and noisier. Fading them out beats any one cut-off.
_SAMPLE_PAPERS = 16_000
_SAMPLE_WORDS = 20_000_000
_AUTHOR_COLUMNS = 2**30
_SLIGHT = 0.04  # A paper with less to do with any topic than this stays near the centre.
_FAINT = 0.02  # Most words of a full text weigh less than this. They count towards its topics only.


class Features(NamedTuple):
    """A row for each paper. Those of `words` and `topics` have about unit length."""

    keys: NDArray[np.uint64]  # Hashes: sorting by them shuffles papers in a way that no order of arrival can change.
    words: sparse.csr_matrix
    topics: Floats
    authors: sparse.csr_matrix
    mentions: sparse.csr_matrix  # Of one scheme's seeds.

    def take(self, rows: Rows) -> Features:
        return Features(self.keys[rows], self.words[rows], self.topics[rows], self.authors[rows], self.mentions[rows])


@dataclass
class Space:
    vocabulary: dict[str, int]
    rarity: Floats  # Fields by terms: the inverse document frequency.
    basis: Floats  # Terms by topics.

    @classmethod
    def learn(cls, corpus: Corpus) -> Self:
        sample = _sample(corpus)
        counts = [sample.counts(field) for field in FIELD_WEIGHTS]
        spread = sum(counts[1:], counts[0]).getnnz(axis=0)
        shared = np.flatnonzero(spread >= 2).tolist()
        kept = sorted(shared, key=lambda number: (-spread[number], corpus.terms[number]))[:_TERMS]
        counts = [each[:, kept].sorted_indices() for each in counts]
        rarity = storable(np.array([_rarity(each, spread[kept] / max(len(sample), 1)) for each in counts]))
        basis = storable(_basis(_weigh(counts, rarity)))
        return cls({corpus.terms[number]: column for column, number in enumerate(kept)}, rarity, basis)

    def features(self, corpus: Corpus) -> Features:
        columns = corpus.columns_for(self.vocabulary)
        words, topics = [], []
        for papers in corpus.portions(np.arange(len(corpus))):
            weighted = self.weigh(papers, columns)
            topics.append(unit_rows(weighted @ self.basis, _SLIGHT))
            weighted.data[weighted.data < _FAINT] = 0
            weighted.eliminate_zeros()
            words.append(weighted.copy())
        keys = np.array([int(key[:15], 16) for key in corpus.keys], dtype=np.uint64)
        no_seeds = sparse.csr_matrix((len(corpus), 0))
        return Features(keys, sparse.vstack(words, format="csr"), np.concatenate(topics), _authors(corpus), no_seeds)

    def weigh(self, corpus: Corpus, columns: NDArray[np.int32]) -> sparse.csr_matrix:
        counts = [corpus.counts(field, columns) for field in FIELD_WEIGHTS]
        for each in counts:
            each.resize(len(corpus), len(self.vocabulary))
        return _weigh(counts, self.rarity)

    def common(self, columns: NDArray[np.int32]) -> Flags:
        """Which of these terms are in over 40% of the papers."""
        return np.asarray(self.rarity[list(FIELD_WEIGHTS).index("abstract"), columns] < 0.5 - np.log(0.4))

    def to_parts(self) -> Parts:
        arrays = {"rarity": self.rarity.astype(np.float16), "basis": self.basis.astype(np.float16)}
        return Parts({"terms": list(self.vocabulary)}, arrays)

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        vocabulary = {term: column for column, term in enumerate(parts.facts["terms"])}
        rarity, basis = (parts.arrays[name].astype(np.float32) for name in ("rarity", "basis"))
        return cls(vocabulary, rarity, basis)


def unit_rows(matrix: Floats, least: float = 1e-6) -> Floats:
    scaled: Floats = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), least)
    return scaled


def _sample(corpus: Corpus) -> Corpus:
    """Keys are hashes, so the lowest ones are a random sample that changes little as the library grows."""
    size = min(_SAMPLE_PAPERS, len(corpus) * _SAMPLE_WORDS // max(int(corpus.lengths().sum()), 1))
    return corpus.take(np.argsort(corpus.keys, kind="stable")[:size])


def _authors(corpus: Corpus) -> sparse.csr_matrix:
    """Hashed, because an author of two papers counts, and no vocabulary has room for all of those."""
    spellings, offsets = corpus.fields["authors"]
    distinct, places = np.unique(spellings, return_inverse=True)
    names = (corpus.spellings[each].lower().partition(", ") for each in distinct.tolist())
    hashes = np.array([crc32(f"{family} {given[:3]}".encode()) for family, _, given in names], dtype=np.int64)
    cells = np.ones(len(places), dtype=np.float32), hashes[places] % _AUTHOR_COLUMNS, offsets
    return sparse.csr_matrix(cells, shape=(len(corpus), _AUTHOR_COLUMNS))


def _rarity(counts: sparse.csr_matrix, shares: Floats) -> Floats:
    """A field that few papers have, or none yet, goes by each term's share of all papers."""
    holders = np.count_nonzero(counts.getnnz(axis=1))
    rarity: Floats = (
        np.log(
            (holders + _BORROWED + 1) / (counts.getnnz(axis=0) + _BORROWED * shares + holders / (holders + _BORROWED))
        )
        + 0.5
    )
    return rarity


def _weigh(counts: list[sparse.csr_matrix], rarity: Floats) -> sparse.csr_matrix:
    fields = dict(zip(FIELD_WEIGHTS, counts, strict=True))
    has_text = np.diff(fields["abstract"].indptr) + np.diff(fields["body"].indptr) > 0
    weights = FIELD_WEIGHTS | {"title": np.where(has_text, FIELD_WEIGHTS["title"], _LONE_TITLE)}
    total = sparse.csr_matrix(counts[0].shape, dtype=np.float32)
    for (name, field), idf in zip(fields.items(), rarity, strict=True):
        if field.nnz:
            field.data = (1 + np.log(field.data)) * idf[field.indices]
            total += _scaled(field, weights[name])
    return _scaled(total, 1)


def _scaled(matrix: sparse.csr_matrix, length: Floats | float) -> sparse.csr_matrix:
    """Gives each row this length, in place."""
    sizes = np.diff(matrix.indptr)
    lengths = np.sqrt(np.add.reduceat(matrix.data**2, matrix.indptr[:-1][sizes > 0]))
    factors = np.broadcast_to(length, sizes.shape)[sizes > 0] / lengths
    matrix.data *= np.repeat(factors.astype(np.float32), sizes[sizes > 0])
    return matrix


def _basis(weighted: sparse.csr_matrix) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    size = min(_TOPICS, *weighted.shape)
    if size < 2:
        return np.zeros((weighted.shape[1], 0), dtype=np.float32)
    basis: Floats = randomized_svd(weighted, size, n_iter=2, power_iteration_normalizer="LU", random_state=0)[2].T
    # What all papers share is projected out. Subtracting it would push short papers to one side.
    common = unit_rows(np.asarray(weighted.mean(axis=0)) @ basis)
    return np.asarray((basis - (basis @ common.T) @ common) / (1 + np.arange(size) / _HALF_WEIGHT_TOPIC))


def storable(array: Floats) -> Floats:
    """Rounded as it will be stored, so that a loaded model gives the same answers."""
    return np.ascontiguousarray(array.astype(np.float16), dtype=np.float32)
