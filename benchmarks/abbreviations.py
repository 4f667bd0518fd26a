"""Finding abbreviations on one core: time and F1 against pyab3p, and time against one pass of a vectoriser.

pyab3p works only up to Python 3.12, so it is run only if LITGROVE_AB3P_PYTHON names a Python that has it.
"""

import gzip
import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import orjson
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits

from benchmarks.inputs import demo_records, papers_in, text_of
from benchmarks.ratio import Ratio, seconds
from indexer.abbreviations.brackets import read_bracket
from indexer.abbreviations.learning import Example, comparable, train
from indexer.abbreviations.letters import to_ascii
from indexer.abbreviations.recogniser import Recogniser

_ABSTRACTS = 5000
_FULL_TEXTS = 100
_AB3P_JOB = """
import json, sys, time
from pyab3p import Ab3p
peer, texts, times = Ab3p(), json.load(sys.stdin), []
for _ in range(int(sys.argv[1])):
    started = time.perf_counter()
    pairs = [[(x.short_form, x.long_form) for line in lines for x in peer.get_abbrs(line)] for lines in texts]
    times.append(time.perf_counter() - started)
print(json.dumps([pairs, times]))
"""


def run(data: Path) -> Iterator[Ratio]:
    peer, shipped = os.environ.get("LITGROVE_AB3P_PYTHON"), Recogniser.load()

    def by_us(texts: list[str]) -> None:
        read_bracket.cache_clear()  # Or a repeat would be quicker than the first run.
        shipped.find_all(texts)

    corpora = {name: _corpus(data / "abbreviations" / f"{name.lower()}.jsonl.gz") for name in ("Ab3P", "BIOADI")}
    abstracts = [paper for paper in papers_in(demo_records()) if paper.abstract][:_ABSTRACTS]
    full_texts = papers_in(*sorted((data / "elife/papers").iterdir())[:_FULL_TEXTS])
    collections = {
        "the two corpora": [text for corpus in corpora.values() for text, _ in corpus],
        f"{len(abstracts):,} PubMed abstracts": [text_of(paper) for paper in abstracts],
        f"{len(full_texts):,} eLife full texts": [text_of(paper) for paper in full_texts],
    }
    with threadpool_limits(1):
        if peer:
            yield from _accuracy(corpora, peer)
        for name, texts in collections.items():
            what, ours = f"Find abbreviations in {name}", seconds(partial(by_us, texts), 3)
            if peer:
                yield Ratio(what, ours, "pyab3p", _by_peer(peer, texts, 3)[1])
            yield Ratio(what, ours, "TfidfVectorizer", seconds(partial(TfidfVectorizer().fit_transform, texts), 3))
        tenth, whole = (seconds(partial(by_us, ["a brief clause (BC) " * count]), 3) for count in (1000, 10_000))
        yield Ratio("Find abbreviations in a line of 10,000 brackets", whole, "ten lines of 1,000", 10 * tenth)


def _accuracy(corpora: dict[str, list[Example]], peer: str) -> Iterator[Ratio]:
    for name, other in (("Ab3P", "BIOADI"), ("BIOADI", "Ab3P")):
        texts = [text for text, _ in corpora[name]]
        found = [[pair[:2] for pair in pairs] for pairs in train(corpora[other]).find_all(texts)]
        ours, theirs = _f1(found, corpora[name]), _f1(_by_peer(peer, texts, 1)[0], corpora[name])
        yield Ratio(f"Abbreviations' F1 on {name}, trained on {other}", ours, "pyab3p", theirs, "")


def _corpus(path: Path) -> list[Example]:
    with gzip.open(path) as lines:
        return [(record["text"], record["pairs"]) for record in map(orjson.loads, lines)]


def _by_peer(python: str, texts: list[str], repeats: int) -> tuple[list[list[tuple[str, str]]], float]:
    """It takes only ASCII, and slows down on a long text unless it is given one paragraph at a time."""
    given = orjson.dumps([to_ascii(text).tobytes().decode().split("\n") for text in texts])
    reply = subprocess.run([python, "-c", _AB3P_JOB, str(repeats)], input=given, check=True, capture_output=True)
    pairs, times = orjson.loads(reply.stdout)
    return pairs, median(times)


def _f1(found: Sequence[Iterable[tuple[str, str]]], corpus: list[Example]) -> float:
    given = {(number, comparable(*pair)) for number, pairs in enumerate(found) for pair in pairs}
    wanted = {(number, comparable(*pair)) for number, (_, pairs) in enumerate(corpus) for pair in pairs}
    return 2 * len(given & wanted) / (len(given) + len(wanted))
