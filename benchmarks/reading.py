"""Reading PubMed XML and JATS, against pubmed_parser and against lxml alone."""

import gzip
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from benchmarks.inputs import demo_records
from benchmarks.ratio import Ratio, seconds
from indexer.readers.files import read

_PEER = "pubmed_parser==0.5.1"
_PEER_JOB = """
import collections, sys, time
sys.path.insert(0, sys.argv[1])
import pubmed_parser
started = time.perf_counter()
collections.deque(pubmed_parser.parse_medline_xml(sys.argv[2]), 0)
print(time.perf_counter() - started)
"""


def run(data: Path) -> Iterator[Ratio]:
    file, what = demo_records(), "Read 20,783 PubMed records"
    ours = seconds(lambda: deque(read([file]), 0), repeats=3)
    yield Ratio(what, ours, "pubmed_parser 0.5.1", _peer_seconds(file))
    yield Ratio(what, ours, "a bare lxml parse", seconds(lambda: _parse(file, "PubmedArticle")))

    files = sorted((data / "elife/papers").iterdir())
    ours, bare = seconds(lambda: deque(read(files), 0)), seconds(lambda: [_parse(each, "article") for each in files])
    yield Ratio(f"Read {len(files):,} JATS full texts", ours, "a bare lxml parse", bare)


def _peer_seconds(file: Path) -> float:
    """The median of three. The peer is installed apart, as litgrove does not depend on it."""
    with tempfile.TemporaryDirectory() as peer:
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", peer, _PEER], check=True)
        job = [sys.executable, "-c", _PEER_JOB, peer, str(file)]
        return sorted(float(subprocess.check_output(job)) for _ in range(3))[1]


def _parse(file: Path, tag: str) -> None:
    with gzip.open(file) as stream:
        for _, element in etree.iterparse(stream, tag=tag, resolve_entities=False):
            element.clear()
