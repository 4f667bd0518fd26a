"""The papers that the benchmarks use: real ones, and synthetic ones made from them, for time and memory only."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count, islice
from pathlib import Path

from indexer.paper import Paper
from indexer.readers.files import read

HEAPS_EXPONENT = 0.6  # Real text's vocabulary grows as about this power of its length.
USUAL_ABSTRACTS = 25_000
_WORD = re.compile(r"([A-Za-z]{4,})")


def demo_records() -> Path:
    return Path(__file__).parents[1] / ".venv/records/data/pubmed21n1298.xml.gz"


def papers_in(*paths: Path) -> list[Paper]:
    return [record for record in read(paths) if isinstance(record, Paper)]


@cache
def real_abstracts(data: Path) -> list[Paper]:
    """The demo's PubMed records that have an abstract, and bioRxiv's: enough for the usual library and 1% more."""
    papers = [paper for paper in papers_in(demo_records(), data / "biorxiv/papers.jsonl.gz") if paper.abstract]
    distinct = list({paper.pmid or paper.id: paper for paper in papers}.values())
    random.Random(0).shuffle(distinct)
    return distinct


@cache
def real_full_texts(data: Path) -> list[Paper]:
    return papers_in(data / "elife/papers")


def text_of(paper: Paper) -> str:
    return f"{paper.title}\n{paper.abstract}\n{paper.body}"


def grown(papers: Sequence[Paper], size: int) -> Iterator[Paper]:
    """The papers, then rounds of variants. Each round respells its own draw of rare words, as Heaps' law asks."""
    return islice(_rounds(papers), size)


def _rounds(papers: Sequence[Paper]) -> Iterator[Paper]:
    yield from papers
    counts = Counter(word for paper in papers for word in set(_WORD.findall(text_of(paper))))
    rare = sorted(word for word, holders in counts.items() if holders <= 5)
    for number in count(1):
        new_words = round(len(counts) * ((number + 1) ** HEAPS_EXPONENT - number**HEAPS_EXPONENT))
        ending = "".join("bdfgklmnpt"[int(digit)] + "o" for digit in str(number))
        respelt = {word: word + ending for word in random.Random(number).sample(rare, min(new_words, len(rare)))}
        yield from (_variant(paper, f"synthetic-{number}-{place}", respelt) for place, paper in enumerate(papers))


def _variant(paper: Paper, id: str, respelt: dict[str, str]) -> Paper:
    def respell(text: str) -> str:
        return "".join([respelt.get(piece, piece) for piece in _WORD.split(text)])

    sentences = respell(paper.abstract).split(". ")
    random.Random(id).shuffle(sentences)
    round_number = id.split("-")[1]
    variant = replace(
        paper,
        **dict.fromkeys(["doi", "pmid", "pmcid"], ""),
        id=id,
        other_ids=[],
        title=f"{respell(paper.title)} ({round_number})",
        abstract=". ".join(sentences),
        authors=[f"{round_number}{name}" if place % 2 else name for place, name in enumerate(paper.authors)],
    )
    variant.set_body(passage._replace(text=respell(passage.text)) for passage in paper.passages())
    return variant
