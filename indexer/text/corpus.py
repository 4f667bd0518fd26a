"""Papers as arrays of word numbers: read once, then shared by the classifier and the clusters."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, chain, count, islice
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.paper import Paper
from indexer.parts import Parts
from indexer.text.words import WORD, term

BREAK = 0  # Stands for punctuation and for the end of a text. No phrase crosses it.
_BATCH = 250
_MAX_CHUNKS = 1_000_000
_INITIAL = re.compile(r"[A-Z]\.")
_DECIMAL_NAME = re.compile(r"\W?[^\W\d]+\d+\.\d+")  # PM2.5, Nav1.7.
_JOINERS = frozenset(["", "-", "‐", "‑", "–", "/", "+-"])
_POSSESSIVES = ("'s", "’s")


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


class Tokens(NamedTuple):
    """One field of every paper, end to end. Paper i has `spellings[offsets[i]:offsets[i + 1]]`."""

    spellings: NDArray[np.int32]
    offsets: NDArray[np.int64]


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
        lexicon = _Lexicon(numbered_like)
        parts: dict[str, list[tuple[NDArray[np.int32], NDArray[np.int64]]]] = {
            name: [lexicon.number([])] for name in _FIELDS
        }
        for batch in batched(papers, _BATCH):
            ids += [paper.id for paper in batch]
            keys += [paper.key for paper in batch]
            years += [paper.year for paper in batch]
            for name, text in TEXT_FIELDS.items():
                parts[name].append(lexicon.number([_chunks(text(paper)) for paper in batch]))
            for name, names in NAME_FIELDS.items():
                parts[name].append(lexicon.number([[f"\n{each}" for each in names(paper) if each] for paper in batch]))
        fields = {name: _joined(parts.pop(name)) for name in list(parts)}
        term_of = np.array(lexicon.term_of, dtype=np.int32)
        return cls(ids, keys, years, list(lexicon.spellings), list(lexicon.terms), term_of, fields)

    def __len__(self) -> int:
        return len(self.ids)

    def counts(self, field: str, columns: NDArray[np.int32] | None = None) -> sparse.csr_matrix:
        """Papers by terms. `columns` gives each term's column, or -1 to leave it out; see `columns_for`."""
        if columns is None:
            columns = np.arange(len(self.terms), dtype=np.int32)
        column_of = columns[self.term_of]
        column_of[BREAK] = -1
        width = int(columns.max()) + 1
        blocks = [sparse.csr_matrix((0, width), dtype=np.float32)]
        for spellings, offsets in self.blocks(field):
            found = column_of[spellings]
            kept = np.concatenate([[0], np.cumsum(found >= 0)])
            ones = np.ones(kept[-1], dtype=np.float32)
            block = sparse.csr_matrix((ones, found[found >= 0], kept[offsets]), shape=(len(offsets) - 1, width))
            block.sum_duplicates()
            blocks.append(block.copy())
        return sparse.vstack(blocks, format="csr")

    def counts_of(self, field: str, vocabulary: dict[str, int]) -> sparse.csr_matrix:
        """Papers by the terms of a vocabulary that was learned elsewhere."""
        counts = self.counts(field, self.columns_for(vocabulary))
        counts.resize(len(self), len(vocabulary))
        return counts

    def columns_for(self, vocabulary: dict[str, int]) -> NDArray[np.int32]:
        return np.array([vocabulary.get(each, -1) for each in self.terms], dtype=np.int32)

    def blocks(self, field: str, papers: int = 2000) -> Iterator[Tokens]:
        """The field, some papers at a time, to keep working arrays small."""
        spellings, offsets = self.fields[field]
        for start in range(0, len(self), papers):
            bounds = offsets[start : start + papers + 1]
            yield Tokens(spellings[bounds[0] : bounds[-1]], bounds - bounds[0])

    def take(self, rows: Sequence[int] | NDArray[np.integer]) -> Self:
        """Some of the papers, with the same numbering of words."""
        return self._gathered([(self, np.asarray(rows, dtype=np.intp))])

    def revised(self, gone: Collection[str], papers: Iterable[Paper]) -> Self:
        """Without some papers and with others. Both this corpus and `papers` are in the order of their keys."""
        new, old = self.of(papers, self), np.flatnonzero([id not in gone for id in self.ids])
        places = np.searchsorted(np.array(self.keys, dtype=str)[old], np.array(new.keys, dtype=str))
        first, *stretches = np.split(old, places)
        runs = [run for row, rows in enumerate(stretches) for run in ((new, np.array([row])), (self, rows))]
        return new._gathered([(self, first), *runs])

    def to_parts(self) -> Parts:
        arrays = {f"{name}.{part}": getattr(each, part) for name, each in self.fields.items() for part in each._fields}
        return Parts({name: getattr(self, name) for name in _LISTS}, arrays | {"term_of": self.term_of})

    @classmethod
    def from_parts(cls, parts: Parts) -> Self:
        facts, arrays = parts
        fields = {name: Tokens(*(arrays[f"{name}.{part}"] for part in Tokens._fields)) for name in _FIELDS}
        return cls(**{name: facts[name] for name in _LISTS}, term_of=arrays["term_of"], fields=fields)

    def _gathered(self, runs: Sequence[tuple[Corpus, NDArray[np.intp]]]) -> Self:
        """Rows of corpora whose words are numbered like this one's."""
        ids, keys, years = (
            [getattr(corpus, name)[row] for corpus, rows in runs for row in rows.tolist()] for name in _LISTS[:3]
        )
        fields = {name: _sliced([(corpus.fields[name], rows) for corpus, rows in runs]) for name in _FIELDS}
        return type(self)(ids, keys, years, self.spellings, self.terms, self.term_of, fields)


def _chunks(text: str) -> list[str]:
    return f"{text} .".replace("\n", " . ").split() if text else []


def _gather(
    values: NDArray[np.int32], offsets: NDArray[np.int64], rows: NDArray[np.int64]
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The given runs of a ragged array, end to end, and their lengths."""
    lengths = offsets[rows + 1] - offsets[rows]
    shifts = np.repeat(offsets[rows] - (np.cumsum(lengths) - lengths), lengths)
    return values[shifts + np.arange(len(shifts))], lengths


def _sliced(runs: list[tuple[Tokens, NDArray[np.intp]]]) -> Tokens:
    """Copies slices: an index for every word of many full texts would take four times their memory."""
    pieces, lengths = [np.zeros(0, dtype=np.int32)], [np.zeros(1, dtype=np.int64)]
    for (spellings, offsets), rows in runs:
        starts, ends = offsets[rows], offsets[rows + 1]
        lengths.append(ends - starts)
        filled = zip(starts[ends > starts].tolist(), ends[ends > starts].tolist(), strict=True)
        pieces += [spellings[start:end] for start, end in filled]
    return Tokens(np.concatenate(pieces), np.cumsum(np.concatenate(lengths)))


def _joined(parts: list[tuple[NDArray[np.int32], NDArray[np.int64]]]) -> Tokens:
    spellings, lengths = zip(*parts, strict=True)
    return Tokens(np.concatenate(spellings), np.concatenate([[0], np.cumsum(np.concatenate(lengths))]))


class _Lexicon:
    """Numbers words. Splitting at spaces and reading each distinct chunk once beats a pattern over the text."""

    def __init__(self, start: Corpus | None) -> None:
        self.spellings = dict(zip(start.spellings if start else [""], count(BREAK)))
        self.terms = dict(zip(start.terms if start else [""], count(BREAK)))
        self.term_of: list[int] = start.term_of.tolist() if start else [BREAK]
        self._forget_chunks()

    def _forget_chunks(self) -> None:
        self._chunks: defaultdict[str, int] = defaultdict(count().__next__)
        self._chunk_words = np.zeros(0, dtype=np.int32)
        self._chunk_offsets = np.zeros(1, dtype=np.int64)

    def number(self, texts: list[list[str]]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The texts' spellings, end to end, and how many each has."""
        if len(self._chunks) > _MAX_CHUNKS:
            self._forget_chunks()
        known = len(self._chunks)
        chunks = np.fromiter(map(self._chunks.__getitem__, chain.from_iterable(texts)), dtype=np.int64)
        if new := list(islice(reversed(self._chunks), len(self._chunks) - known)):
            words = [self._read(chunk) for chunk in reversed(new)]
            ends = self._chunk_offsets[-1] + np.cumsum([len(each) for each in words])
            self._chunk_offsets = np.concatenate([self._chunk_offsets, ends])
            self._chunk_words = np.concatenate([self._chunk_words, np.fromiter(chain(*words), dtype=np.int32)])
        spellings, lengths = _gather(self._chunk_words, self._chunk_offsets, chunks)
        bounds = np.cumsum([0, *map(len, texts)])
        return spellings, np.diff(np.concatenate([[0], np.cumsum(lengths)])[bounds])

    def _read(self, chunk: str) -> list[int]:
        if chunk.isascii() and chunk.isalnum():
            return [self._spelling(f" {chunk}", chunk)]
        if chunk[0] == "\n":
            return [self._spelling(chunk, None)]
        if _INITIAL.fullmatch(chunk):
            return [self._spelling(f" {chunk}", chunk[0])]
        numbers: list[int] = []
        end = 0
        for match in WORD.finditer(chunk):
            gap, word = chunk[end : match.start()], match[0]
            if not (end and (gap in _JOINERS or _DECIMAL_NAME.fullmatch(chunk, 0, match.end()))):
                numbers += [BREAK] if gap else []
                gap = " "
            end = match.end()
            suffix = chunk[end:] if chunk[end:] in (*_POSSESSIVES, "+") else ""
            numbers.append(self._spelling(gap + word + suffix, word))
            end += len(suffix)
        return [*numbers, BREAK] if end < len(chunk) else numbers

    def _spelling(self, spelling: str, word: str | None) -> int:
        number = self.spellings.setdefault(spelling, len(self.spellings))
        if number == len(self.term_of):
            name = spelling.lower() if word is None else term(word)
            self.term_of.append(self.terms.setdefault(name, len(self.terms)))
        return number
