"""One paper, however often and in whatever order it arrives; and never one paper from two works."""

from dataclasses import replace
from itertools import permutations

import pytest

from indexer.ingest.merging import Merger
from indexer.keys import record_keys
from indexer.paper import Paper

TITLE = "Insulin signalling shortens the lifespan of the nematode"
ABSTRACT = "Mutants of daf-2 live twice as long as the wild type. They need daf-16 to do so."
PUBMED = Paper(
    pmid="101", doi="10.5555/a", title=TITLE, abstract=ABSTRACT, authors=["Müller, A"], year=2001, origin="pubmed"
)
RIS = Paper(title=TITLE.upper() + ".", authors=["Muller, Anna"], year=2001, keywords=["ageing"], origin="ris")
PDF = Paper(doi="10.5555/a", title=TITLE, body="The whole text.", other_ids=["WBPaper00000001"], origin="pdf")
TABLE = Paper(other_ids=["WBPaper00000001"], title="Insulin and lifespan", journal="Ageing Notes", origin="table")


def merged(*records):
    merger = Merger([], "2024-01-01T00:00:00", revive=True)
    for record in records:
        merger.merge(record, record_keys(record))
    return [entry for entry in merger.changed.values() if entry.state == "active"]


def test_every_order_gives_the_same_paper_with_the_best_of_each_record():
    papers = []
    for order in permutations([PUBMED, RIS, PDF, TABLE]):
        (entry,) = merged(*order)
        papers.append(replace(entry.paper, id=""))
    assert all(paper == papers[0] for paper in papers)
    best = papers[0]
    assert (best.title, best.abstract, best.body, best.pmid) == (TITLE, ABSTRACT, "The whole text.", "101")
    assert (best.keywords, best.journal, best.other_ids) == (["ageing"], "Ageing Notes", ["WBPaper00000001"])


def test_a_record_that_joins_two_papers_leaves_both_ids_usable():
    first, second = merged(PUBMED, TABLE)
    (entry,) = merged(PUBMED, TABLE, PDF)
    assert set(entry.ids) == {first.id, second.id}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PUBMED, replace(PUBMED, pmid="102", doi="")),
        (replace(RIS, doi="10.5555/a"), replace(RIS, doi="10.5555/b")),
        (replace(RIS, id="mine-1"), replace(RIS, id="mine-2")),
        (RIS, replace(RIS, year=2005)),
        (RIS, replace(RIS, authors=["Okafor, B"])),
        (replace(RIS, pages="10-19"), replace(RIS, pages="310-319")),
        (Paper(title="Erratum", year=2001, origin="ris"), Paper(title="Erratum", journal="Other", origin="bibtex")),
        (Paper(doi="10.5555/book", title="The dauer larva"), Paper(doi="10.5555/book", title="Sex determination")),
        (Paper(doi="10.5555/book", title="Methods, part 1"), Paper(doi="10.5555/book", title="Methods, part 2")),
    ],
)
def test_different_works_stay_apart(one, other):
    assert len(merged(one, other)) == len(merged(other, one)) == 2


def test_a_bare_title_does_not_join_two_different_works():
    assert len(merged(PUBMED, replace(PUBMED, pmid="102", doi="10.5555/b"), RIS)) == 3


def test_a_pdf_dropped_on_a_paper_does_not_keep_its_other_records_away():
    (entry,) = merged(PUBMED, replace(PDF, id="pmid-101"), Paper(id="ours-1", pmid="101", title=TITLE, origin="json"))
    assert (entry.ids, entry.paper.body) == (["ours-1", "pmid-101"], PDF.body)


def test_a_revision_wins_whenever_it_arrives():
    old, new = replace(PUBMED, revised="2002-01-01"), replace(PUBMED, revised="2010-01-01", title="Mended")
    assert [merged(*order)[0].paper.title for order in ((old, new), (new, old))] == ["Mended", "Mended"]


def test_an_abstract_that_was_cut_off_gives_way_to_the_whole():
    (entry,) = merged(replace(PUBMED, abstract=ABSTRACT[:40] + "..."), replace(RIS, abstract=ABSTRACT))
    assert entry.paper.abstract == ABSTRACT


def test_an_open_licence_on_one_record_does_not_publish_the_body_of_another():
    (entry,) = merged(replace(PUBMED, licence="CC BY 4.0"), PDF)
    assert entry.paper.body and not entry.paper.open_access
