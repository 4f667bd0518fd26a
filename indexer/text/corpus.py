"""Papers as arrays of word numbers: read once, then shared by the classifier and the clusters."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.paper import Paper
from indexer.parts import Parts
from indexer.text.lexicon import BREAK, Lexicon, chunks_of
from indexer.text.tokens import GrowingTokens, Tokens, gathered, spans

_BATCH = 250
_BLOCK_WORDS = 500_000
_PORTION_WORDS = 5_000_000


def _body(paper: Paper, methods: bool) -> str:
    return "\n".join(text for kind, _, text in paper.passages() if (kind == "methods") == methods)


TEXT_FIELDS: dict[str, Callable[[Paper], str]] = {
    "title": lambda paper: paper.title,
    "abstract": lambda paper: paper.abstract,
    "keywords": lambda paper: "\n".join(paper.keywords),
    "mesh": lambda paper: "\n".join(paper.mesh),
    "body": lambda paper: _body(paper, methods=False),
    "methods": lambda paper: _body(paper, methods=True),
    "cited_titles": lambda paper: "\n".join(reference.title for reference in paper.references),
}
NAME_FIELDS: dict[str, Callable[[Paper], list[str]]] = {
    "authors": lambda paper: paper.authors,
    "journal": lambda paper: [paper.journal],
    "cited_journals": lambda paper: [reference.journal for reference in paper.references],
}
_FIELDS = (*TEXT_FIELDS, *NAME_FIELDS)
_LISTS = ("ids", "keys", "years", "spellings", "terms")


@dataclass
class Corpus:
    """A spelling starts with what joins it to the word before, so " daf" and "-2" give back "daf-2".

    In a name field, each whole name is one spelling and one term.
    """

    ids: list[str]
    keys: list[str]
    years: list[int | None]
    spellings: list[str]
    terms: list[str]
    term_of: NDArray[np.int32]
    fields: dict[str, Tokens]

    @classmethod
    def of(cls, papers: Iterable[Paper], numbered_like: Corpus | None = None) -> Self:
        ids, keys, years = [], [], []
        like = numbered_like
        lexicon = Lexicon(like.spellings, like.terms, like.term_of.tolist()) if like is not None else Lexicon()
        growing = {name: GrowingTokens() for name in _FIELDS}
        for batch in batched(papers, _BATCH):
            ids += [paper.id for paper in batch]
            keys += [paper.key for paper in batch]
            years += [paper.year for paper in batch]
            for name, text in TEXT_FIELDS.items():
                growing[name].extend(*lexicon.number([chunks_of(text(paper)) for paper in batch]))
            for name, names in NAME_FIELDS.items():
                growing[name].extend(
                    *lexicon.number([[f"\n{each}" for each in names(paper) if each] for paper in batch])
                )
        fields = {name: each.tokens() for name, each in growing.items()}
        term_of = np.array(lexicon.term_of, dtype=np.int32)
        return cls(ids, keys, years, list(lexicon.spellings), list(lexicon.terms), term_of, fields)

    def __len__(self) -> int:
        return len(self.ids)

    def counts(self, field: str, columns: NDArray[np.int32] | None = None) -> sparse.csr_matrix:
        """Papers by terms. `columns` gives each term's column, or -1 to leave it out; see `columns_for`."""
        column_of = self.term_of.copy() if columns is None else columns[self.term_of]
        column_of[BREAK] = -1
        width = len(self.terms) if columns is None else int(columns.max()) + 1
        blocks = []
        for spellings, offsets in self.blocks(field):
            found = column_of[spellings]
            kept = np.concatenate([[0], np.cumsum(found >= 0)])
            ones = np.ones(kept[-1], dtype=np.float32)
            block = sparse.csr_matrix((ones, found[found >= 0], kept[offsets]), shape=(len(offsets) - 1, width))
            block.sum_duplicates()
            blocks.append(block.copy())
        return sparse.vstack(blocks, format="csr")

    def columns_for(self, vocabulary: dict[str, int]) -> NDArray[np.int32]:
        return np.array([vocabulary.get(each, -1) for each in self.terms], dtype=np.int32)

    def blocks(self, field: str) -> Iterator[Tokens]:
        """The field, some papers at a time, to keep working arrays small."""
        spellings, offsets = self.fields[field]
        for span in spans(np.diff(offsets), _BLOCK_WORDS):
            bounds = offsets[span.start : span.stop + 1]
            yield Tokens(spellings[bounds[0] : bounds[-1]], bounds - bounds[0])

    def lengths(self) -> NDArray[np.int64]:
        """Each paper's words, in all fields."""
        return np.add.reduce([np.diff(offsets) for _, offsets in self.fields.values()], dtype=np.int64)

    def take(self, rows: Sequence[int] | NDArray[np.integer]) -> Self:
        """Some of the papers, with the same numbering of words."""
        rows = np.asarray(rows, dtype=np.intp)
        return self._of_rows([(self, rows)], {name: gathered([(each, rows)]) for name, each in self.fields.items()})

    def portions(self, rows: NDArray[np.intp]) -> Iterator[Self]:
        """As `take`, without a copy of all their text at once. There is always at least one."""
        return (self.take(rows[span]) for span in spans(self.lengths()[rows], _PORTION_WORDS))

    def revised(self, gone: Collection[str], papers: Iterable[Paper]) -> Self:
        """Without some papers and with others, all in the order of their keys.

        It uses this corpus up, so that only one field at a time is held twice.
        """
        new, old = self.of(papers, self), np.flatnonzero([id not in gone for id in self.ids])
        places = np.searchsorted(np.array(self.keys, dtype=str)[old], np.array(new.keys, dtype=str))
        first, *stretches = np.split(old, places)
        runs = [(self, first)]
        runs += [run for row, rows in enumerate(stretches) for run in ((new, np.array([row])), (self, rows))]
        fields = {}
        for name in _FIELDS:
            fields[name] = gathered((corpus.fields[name], rows) for corpus, rows in runs)
            del self.fields[name]
        return new._of_rows(runs, fields)

    def to_parts(self) -> Parts:
        arrays = {f"{name}.{part}": getattr(each, part) for name, each in self.fields.items() for part in each._fields}
        return Parts({name: getattr(self, name) for name in _LISTS}, arrays | {"term_of": self.term_of})

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        facts, arrays = parts
        fields = {name: Tokens(*(arrays[f"{name}.{part}"] for part in Tokens._fields)) for name in _FIELDS}
        return cls(**{name: facts[name] for name in _LISTS}, term_of=arrays["term_of"], fields=fields)

    def _of_rows(self, runs: Sequence[tuple[Corpus, NDArray[np.intp]]], fields: dict[str, Tokens]) -> Self:
        """Rows of corpora whose words are numbered like this one's."""
        ids, keys, years = (
            [getattr(corpus, name)[row] for corpus, rows in runs for row in rows.tolist()] for name in _LISTS[:3]
        )
        return replace(self, ids=ids, keys=keys, years=years, fields=fields)
