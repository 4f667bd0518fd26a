import json
import logging
import traceback
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from indexer.errors import SourceError
from indexer.paper import Paper, Problem
from indexer.sources import client, europepmc, pubmed
from indexer.sources.europepmc import EuropePMC
from indexer.sources.pubmed import PubMed
from tests.sources.replies import FAULTS
from tests.sources.standin import KEY, LONG_AGO, StandIn, worm

LAST_WEEK = date.today() - timedelta(7)


def pmids(batches):
    return [record.pmid for batch in batches for record in batch.records]


@pytest.fixture(params=["pubmed", "europepmc"])
def source(request, services, unpaced):
    if request.param == "pubmed":
        return PubMed(services.pubmed_url, "lab@example.org", KEY)
    return EuropePMC(services.europepmc_url, "lab@example.org")


def test_counts_and_fetches(source, services):
    assert (source.count("worm"), source.count("yeast")) == (10, 0)
    assert sorted(pmids(source.fetch("worm"))) == [str(n) for n in range(11, 21)]
    assert list(source.fetch("yeast")) == []
    assert all(request.form["email"] == "lab@example.org" for request in services.requests)


def test_since_takes_the_new_revised_and_retracted(source, services):
    services.add(worm(5))
    services.revise("12", abstract="p < 0.05 now")
    services.revise("13", retracted=True)
    papers = {paper.pmid: paper for batch in source.fetch("worm", LAST_WEEK) for paper in batch.records}
    assert source.count("worm", LAST_WEEK) == 3
    assert papers.keys() == {"5", "12", "13"}
    assert papers["12"].abstract == "p < 0.05 now"
    assert papers["12"].revised == str(date.today())
    assert papers["13"].retracted


def test_goes_on_where_it_stopped(source):
    first = next(source.fetch("worm"))
    rest = list(source.fetch("worm", None, json.loads(json.dumps(first.cursor))))
    assert sorted(pmids([first, *rest])) == [str(n) for n in range(11, 21)]
    assert list(source.fetch("worm", None, rest[-1].cursor)) == []


def test_skips_nothing_that_changed_while_it_was_stopped(source, services):
    first = next(source.fetch("worm"))
    cursor = {key: str(LAST_WEEK) if value == str(date.today()) else value for key, value in first.cursor.items()}
    services.add(worm(3), worm(30))
    assert set(pmids([first, *source.fetch("worm", None, cursor)])) == {"3", "30", *map(str, range(11, 21))}


@pytest.mark.parametrize("fault", sorted(FAULTS.keys() - {"bad key"}))
@pytest.mark.parametrize("after", [0, 1])
def test_a_passing_fault_loses_nothing(source, services, fault, after):
    services.fail(fault, fault, after=after)
    assert len(set(pmids(source.fetch("worm")))) == 10


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("after", [0, 1])
def test_a_lasting_fault_is_an_error_with_no_key(source, services, fault, after, caplog):
    caplog.set_level(logging.DEBUG)
    services.fail(*[fault] * 9, after=after)
    with pytest.raises(SourceError, match=source.name) as caught:
        list(source.fetch("worm"))
    assert KEY not in "".join(traceback.format_exception(caught.value)) + caplog.text


def test_an_empty_query_is_refused_at_once(source, services):
    with pytest.raises(SourceError, match="refused"):
        source.count(" ")
    assert len(services.requests) == 1


def test_an_unreachable_service_is_named(unpaced, monkeypatch):
    monkeypatch.setattr(client, "WAITS", (0,) * 6)
    with StandIn() as stopped:
        pass
    with pytest.raises(SourceError, match="can't be reached"):
        PubMed(stopped.pubmed_url).count("worm")


def test_lookup_takes_each_kind_of_identifier(source, services):
    services.release("13", "Text.")
    found = source.lookup(["pmid:11", "doi:10.5555/w12", "pmcid:PMC13", "pmid:777"])
    assert {paper.pmid for paper in found} == {"11", "12", "13"}


def test_more_hits_than_one_search_lists(services, unpaced, monkeypatch):
    monkeypatch.setattr(pubmed, "BATCH_SIZE", 5000)
    for number in range(100, 10_200):
        services.add(worm(number), on=LONG_AGO - timedelta(number))
    assert len(set(pmids(PubMed(services.pubmed_url).fetch("worm")))) == 10_110


def test_more_hits_on_one_day_than_one_search_lists(services, unpaced, monkeypatch):
    monkeypatch.setattr(pubmed, "MOST_IDS", 3)
    services.most_ids = 3
    assert len(set(pmids(PubMed(services.pubmed_url).fetch("worm")))) == 10


def test_a_hit_with_no_record_is_reported(services, unpaced):
    services.withheld = {"12"}
    records = [record for batch in PubMed(services.pubmed_url).fetch("worm") for record in batch.records]
    assert [each.reason for each in records if isinstance(each, Problem)] == [
        "PMID 12 is a hit, but PubMed gave no record for it."
    ]
    assert len(records) == 10


def test_keeps_to_three_requests_a_second(services, monkeypatch):
    waits = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=waits.append, monotonic=lambda: 1e9 + sum(waits)))
    monkeypatch.setattr(client, "_PACES", {})
    for _ in range(4):
        PubMed(services.pubmed_url).count("worm")
    assert sum(waits) > 1


def test_a_hit_count_that_is_too_high_ends(services, unpaced):
    services.overcount = 5
    assert len(pmids(EuropePMC(services.europepmc_url).fetch("worm"))) == 10


def test_a_preprint_is_known_by_its_own_id(services, unpaced):
    services.add(Paper(doi="10.1101/123456", title="A tardigrade preprint", authors=["Okafor, Ben"]))
    services.entries["10.1101/123456"].key = "PPR77"
    [paper] = next(EuropePMC(services.europepmc_url).fetch("tardigrade")).records
    assert (paper.id, paper.pmid, paper.other_ids, paper.origin) == ("", "", ["PPR77"], "europepmc")
    assert paper.authors == ["Okafor, Ben"]


def test_full_texts_are_found_in_one_search_and_after_an_embargo(services, unpaced, monkeypatch):
    monkeypatch.setattr(europepmc, "PAGE_SIZE", 1000)
    source = EuropePMC(services.europepmc_url)
    services.add(Paper(doi="10.1101/123456", title="A preprint"), full_text="Early text.")
    asked = [*map(worm, range(11, 21)), Paper(doi="10.1101/123456"), Paper(title="No identifier")]
    assert [text.body for text in source.full_texts(asked)] == ["Early text."]
    assert len(services.requests) == 2
    services.release("12", "Late text.")
    [text] = source.full_texts(asked[:10])
    assert (text.pmid, text.doi, text.pmcid, text.open_access) == ("12", "10.5555/w12", "PMC12", True)


def test_one_failing_full_text_holds_up_no_other(services, unpaced):
    services.release("11", "Text.")
    services.release("12", "Text.")
    services.fail(*["unavailable"] * 4, path="PMC12")
    problem, text = EuropePMC(services.europepmc_url).full_texts([worm(11), worm(12, id="twelve")])
    assert (problem.file, text.pmid) == ("twelve", "11")
