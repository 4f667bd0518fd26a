import pytest

from indexer.paper import Paper
from indexer.sources import client, europepmc, pubmed
from tests.sources.standin import LONG_AGO, StandIn, worm


@pytest.fixture
def services(monkeypatch):
    """Ten worm papers and one other, served four at a time, with no wait before another try."""
    monkeypatch.setattr(client, "WAITS", (0, 0, 0))
    monkeypatch.setattr(pubmed, "BATCH_SIZE", 4)
    monkeypatch.setattr(europepmc, "PAGE_SIZE", 4)
    with StandIn() as running:
        running.add(*map(worm, range(11, 21)), Paper(pmid="99", title="A fly paper"), on=LONG_AGO)
        yield running


@pytest.fixture
def unpaced(monkeypatch):
    monkeypatch.setattr(client._Pace, "wait", lambda *_: None)
