"""A labelled set of papers, as the benchmarks of the categories use it."""

from pathlib import Path
from typing import NamedTuple, Self

from benchmarks.inputs import papers_in
from indexer.categories.prediction import Labels, SchemeVerdicts, label_matrix
from indexer.paper import Paper
from indexer.scheme import Scheme
from indexer.scheme_files import SchemeFiles


class Labelled(NamedTuple):
    papers: list[Paper]
    scheme: Scheme
    train: SchemeVerdicts
    test: SchemeVerdicts

    @classmethod
    def read(cls, folder: Path, name: str) -> Self:
        papers, scheme = papers_in(next(folder.glob("papers*"))), SchemeFiles(folder).get(name)
        for paper in papers:
            paper.id = paper.id or paper.doi
        return cls(papers, scheme, *(_verdicts(folder / f"{name}.{part}.tsv", scheme) for part in ("train", "test")))

    def labels(self, verdicts: SchemeVerdicts) -> Labels:
        return label_matrix([paper.id for paper in self.papers], list(self.scheme.categories), verdicts)


def _verdicts(path: Path, scheme: Scheme) -> SchemeVerdicts:
    verdicts: dict[str, dict[str, bool]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        paper, name = line.split("\t")
        verdicts.setdefault(paper, dict.fromkeys(scheme.categories, False)).update({name: True} if name else {})
    return verdicts
