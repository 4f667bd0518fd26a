from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from indexer.curation.judging import judge
from indexer.ingest.intake import Intake
from indexer.ingest.states import set_state
from indexer.paper import Deletion, Paper, Problem
from tests import samples

PAPER = Paper(pmid="101", doi="10.5555/a", title="Sleep in the worm", origin="pubmed")


def titles(library):
    return sorted(paper["title"] for paper in library.export())


def test_adding_again_changes_nothing(library):
    assert library.add_records(samples.papers(30)).added == 30
    before = list(library.export())
    again = library.add_records(samples.papers(30))
    assert (again.added, again.updated, again.unchanged) == (0, 0, 30)
    assert list(library.export()) == before


def test_a_problem_is_reported_and_the_rest_is_stored(library):
    summary = library.add_records([Problem("a.ris", "It is cut off."), PAPER])
    assert (summary.added, summary.problems) == (1, [Problem("a.ris", "It is cut off.")])


def test_papers_that_turn_out_to_be_one_keep_the_older_id_and_both_labels(library):
    library.schemes.write_text("topic", samples.SCHEME)
    library.add_records([Paper(doi="10.5555/a", title="Sleep in the worm", origin="ris")])
    (older,) = (paper["id"] for paper in library.export())
    library.add_records([replace(PAPER, doi="")])
    judge(library.context, [older], "topic", {"Ageing": "yes"}, "ana")
    judge(library.context, ["pmid-101"], "topic", {"Neurobiology": "yes"}, "ana")
    assert library.add_records([PAPER]).updated == 1
    (paper,) = library.export()
    assert paper["id"] == older
    assert {each["name"] for each in paper["categories"]["topic"]} == {"Ageing", "Neurobiology"}


def test_a_deletion_removes_a_paper_but_only_flags_a_labelled_one(library):
    library.schemes.write_text("topic", samples.SCHEME)
    library.add_records([PAPER, Paper(pmid="102", title="Labelled", origin="pubmed")])
    judge(library.context, ["pmid-102"], "topic", {"Ageing": "yes"}, "ana")
    summary = library.add_records([Deletion("101"), Deletion("102"), Deletion("103")])
    assert (summary.deleted, summary.flagged) == (1, 1)
    assert [(paper["title"], paper["withdrawn"]) for paper in library.search()["papers"]] == [("Labelled", True)]
    library.add_records([PAPER])
    assert titles(library) == ["Labelled"], "an old file must not bring back what its source deleted"


def test_a_removed_paper_comes_back_by_hand_and_not_by_a_fetch(library):
    library.add_records([PAPER])
    assert library.remove("https://doi.org/10.5555/A", "nothing").unknown == ["nothing"]
    fetch = Intake(library.context, revive=False)
    fetch.take([replace(PAPER, abstract="Revised.")])
    assert (fetch.summary.excluded, titles(library)) == (1, [])
    assert library.add_records([PAPER]).added == 1
    set_state(library.context, ["101"], "out_of_scope")
    assert (library.add_records([PAPER]).excluded, titles(library)) == (1, [])


def test_two_additions_at_once_make_each_paper_once(library):
    with ThreadPoolExecutor(2) as pool:
        summaries = list(pool.map(library.add_records, [samples.papers(40), samples.papers(40, start=20)]))
    assert sum(summary.added for summary in summaries) == library.status()["papers"] == 60


def test_a_paper_added_between_runs_is_sorted_at_once(sorted_library):
    sorted_library.add_records(samples.papers(12, start=1000))
    for paper in sorted_library.export():
        if int(paper["id"].partition("-")[2]) >= 1000:
            assert paper["categories"]["topic"][0]["name"] == samples.field_of(paper["id"])
            assert paper["clusters"]
