"""From the stand-in into a library on the real engine."""

import json
from datetime import date, timedelta

import pytest

from indexer.curation.standing import StandingQuery
from indexer.errors import SourceError
from indexer.ingest import fetching
from indexer.ingest.states import set_state
from indexer.paper import Paper
from indexer.sources import europepmc, pubmed
from tests.sources.standin import KEY, LONG_AGO, worm

TEN = {str(number) for number in range(11, 21)}
each_source = pytest.mark.parametrize("source", ["pubmed", "europepmc"])


@pytest.fixture
def library(new_library, services, unpaced, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    urls = f'[sources]\npubmed_url = "{services.pubmed_url}"\neuropepmc_url = "{services.europepmc_url}"\n'
    with new_library(urls) as library:
        yield library


def fetch(library, query="worm", source="pubmed"):
    return library.fetcher.fetch(library.fetcher.remember(StandingQuery(query, source)))


def papers(library):
    return {paper.get("pmid") or paper["doi"]: paper for paper in library.export()}


def test_the_command_counts_first_and_remembers_the_query(library, litgrove):
    done = litgrove(library, "fetch", "worm", "--json")
    assert done.stderr.startswith("10 papers match.")
    assert json.loads(done.stdout)["added"] == 10
    id, source, _, query = litgrove(library, "queries").stdout.split()
    assert (source, query) == ("pubmed", "worm")
    assert litgrove(library, "queries", "--forget", id).stdout == ""
    assert papers(library).keys() == TEN


def test_the_key_is_in_no_message_or_log(library, services, litgrove):
    services.fail("json error", "bad key")
    done = litgrove(library, "fetch", "worm", status=1)
    assert "NCBI_API_KEY" in done.stderr
    assert services.requests[0].form["api_key"] == KEY
    assert KEY not in done.stderr + "".join(log.read_text() for log in library.folder.glob("logs/*"))
    assert library.fetcher.queries.all() == []


@each_source
def test_the_next_fetch_takes_only_the_new_revised_and_retracted(library, services, source):
    fetch(library, source=source)
    services.add(worm(5))
    services.revise("12", abstract="Now with an abstract.")
    services.revise("13", retracted=True)
    assert str(fetch(library, source=source)) == "1 added, 2 updated, 0 unchanged"
    found = papers(library)
    assert (found["12"]["abstract"], found["13"]["retracted"]) == ("Now with an abstract.", True)


@each_source
def test_an_interrupted_fetch_goes_on_and_skips_nothing(library, services, source):
    services.fail(*["hang up"] * 4, path="efetch" if source == "pubmed" else "search", after=1)
    with pytest.raises(SourceError):
        fetch(library, source=source)
    assert len(papers(library)) == 4
    assert str(fetch(library, source=source)) == "6 added, 0 updated, 0 unchanged"
    assert papers(library).keys() == TEN


def test_more_hits_than_one_search_lists_all_arrive(library, services, monkeypatch):
    monkeypatch.setattr(pubmed, "BATCH_SIZE", 6000)
    for number in range(100, 10_100):
        services.add(worm(number), on=LONG_AGO - timedelta(number))
    assert fetch(library).added == library.status()["papers"] == 10_010


def test_papers_that_were_taken_out_stay_out(library, services):
    fetch(library)
    library.remove("11")
    set_state(library.context, ["12"], "out_of_scope")
    services.revise("11", abstract="Revised.")
    services.revise("12", abstract="Revised.")
    assert fetch(library).excluded == 2
    assert fetch(library, source="europepmc").excluded == 2
    assert papers(library).keys() == TEN - {"11", "12"}


def test_full_text_is_asked_for_again_after_an_embargo(library, services, monkeypatch):
    monkeypatch.setattr(europepmc, "PAGE_SIZE", 1000)
    services.release("11", "Open from the start.")
    services.release("12", "Open, but failing at first.")
    fetch(library)
    services.fail(*["unavailable"] * 4, path="PMC12")
    summary = library.fetcher.fetch_full_texts()
    assert (summary.updated, len(summary.problems)) == (1, 1)
    services.release("13", "Open at last.")
    assert library.fetcher.fetch_full_texts().updated == 1
    assert "body" not in papers(library)["13"]
    monkeypatch.setattr(fetching, "_today", lambda: date.today() + timedelta(30))
    assert library.fetcher.fetch_full_texts().updated == 1
    found = papers(library)
    assert (found["13"]["body"], found["13"]["open_access"], found.keys()) == ("Open at last.", True, TEN)


def test_a_weekly_run_goes_on_when_a_source_is_down(library, services):
    fetch(library)
    fetch(library, "fly", "europepmc")
    services.add(worm(5), Paper(doi="10.1101/123456", title="A fly preprint"), full_text="Text.")
    services.fail(*["json error"] * 4, path="esearch")
    run = library.train()
    assert run.outcome == "promoted"
    assert "PubMed did not answer" in run.errors[0]
    assert KEY not in repr(run)
    assert papers(library)["10.1101/123456"]["body"] == "Text."
    assert fetch(library).added == 1


def test_a_list_of_identifiers_is_fetched(library, services, tmp_path):
    services.add(Paper(doi="10.1101/123456", title="A preprint"))
    (listed := tmp_path / "wanted.txt").write_text("PMID: 11\n11\nhttps://doi.org/10.5555/W12\n10.1101/123456\n777\n")
    summary = library.add(listed)
    assert papers(library).keys() == {"11", "12", "10.1101/123456"}
    assert (summary.added, [problem.file for problem in summary.problems]) == (3, ["777"])
    library.remove("11")
    library.add(listed)
    assert "11" in papers(library)


def test_a_list_is_fetched_from_the_source_that_is_up(library, services, tmp_path):
    services.fail(*["unavailable"] * 4, path="eutils")
    (listed := tmp_path / "wanted.txt").write_text("11\n777\n")
    summary = library.add(listed)
    assert summary.added == 1
    assert "PubMed did not answer" in summary.problems[0].reason
