import pytest

from indexer.readers import limits
from tests.readers.pdfs import pdf

TITLE = "Loss of insulin signalling lengthens the life of worms"
HEAD = [("Loss of insulin signalling lengthens", 18, True), ("the life of worms", 18, True), ""]
AUTHORS = [("Anna Muller1, Piet van der Berg2", 11), ""]
ABSTRACT = [
    "We show that worms which lack the receptor live twice as long as",
    "others do, and that they pay for it with a lower number of eggs in",
    "each of the three soils in which we kept them for a whole summer.",
]
BODY = [
    ("Results", 12, True),
    "In our hands the wild-type worms did well, but mutants of daf-",
    "2 lost their ﬁtness. This was seen in every trial, and it was repro-",
    "ducible in a second soil, where we again compared them with wild-",
    "type worms of the same age.",
]
REFERENCES = [("References", 12, True), "1. Li, X. A cited paper on flies. Cell 3, 1-9 (1999). doi:10.5555/cited"]
FOOT = ("J Worm Biol (2021) 3:17 https://doi.org/10.5555/own.17", 8, False, 30)
FIRST = [*HEAD, *AUTHORS, ("Abstract", 12, True), *ABSTRACT]
LAYOUTS = {
    "a heading": [[*FIRST, FOOT]],
    "no heading": [[*HEAD, *AUTHORS, *ABSTRACT, FOOT]],
    "a run-in heading": [[*HEAD, *AUTHORS, f"ABSTRACT {ABSTRACT[0]}", *ABSTRACT[1:], FOOT]],
    "a larger banner": [[("Journal of Worm Biology", 24), ("RESEARCH ARTICLE", 20), *FIRST, FOOT]],
    "a cover with highlights": [
        [*HEAD, *AUTHORS, ("Highlights", 12, True), "Worms live long", FOOT],
        [("SUMMARY", 12, True), *ABSTRACT, FOOT],
    ],
    "a DOI in two lines": [[*FIRST, "", ("Published 3 May 2021 doi:10.5555/", 8), ("own.17", 8)]],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_finds_the_front_matter(read_file, layout):
    [paper] = read_file(pdf(*LAYOUTS[layout], [*BODY, *REFERENCES], title="jwb.17 1..9"))
    assert (paper.title, paper.abstract) == (TITLE, " ".join(ABSTRACT))
    assert (paper.doi, paper.year) == ("10.5555/own.17", 2021)
    assert paper.authors == ["Muller, Anna", "van der Berg, Piet"]


def test_mends_hyphens_and_ligatures_and_keeps_references_apart(read_file):
    [paper] = read_file(pdf([*FIRST, FOOT], [*BODY, FOOT], [*REFERENCES, FOOT]))
    assert [(each.kind, each.text) for each in paper.passages()] == [
        (
            "results",
            "In our hands the wild-type worms did well, but mutants of daf-2 lost their fitness. This was seen in "
            "every trial, and it was reproducible in a second soil, where we again compared them with wild-type "
            "worms of the same age.",
        )
    ]
    assert "A cited paper" in paper.references[0].title


def test_never_takes_a_doi_from_the_references(read_file):
    [paper] = read_file(pdf([*FIRST, *BODY, *REFERENCES]), "WBPaper00000017_Muller21.pdf")
    assert (paper.doi, paper.other_ids) == ("", ["WBPaper00000017"])


def test_a_watermark_is_left_out(read_file):
    mark = ("ACCEPTED", 50, False, 300)
    [paper] = read_file(pdf(FIRST, [*BODY, mark], [*BODY, mark]))
    assert "ACCEPTED" not in paper.body


@pytest.mark.parametrize(
    ("notice", "is_open"),
    [
        ("This article is licensed under a Creative Commons Attribution 4.0 License.", True),
        ("It may be shown in perpetuity. It is made available under aCC-BY 4.0 license.", True),
        ("All rights reserved. Figure 2 is reused under a Creative Commons licence.", False),
    ],
)
def test_is_open_only_by_its_own_licence(read_file, notice, is_open):
    [paper] = read_file(pdf([*FIRST, (notice, 8)], BODY))
    assert paper.open_access == is_open


def test_a_scan_is_reported_as_one(read_file):
    [problem] = read_file(pdf([], [], []))
    assert "scan" in problem.reason


def test_a_damaged_file_is_reported(read_file):
    [problem] = read_file(pdf(FIRST)[:60])
    assert "damaged" in problem.reason


def test_takes_500_pages_and_refuses_more_than_the_limit(read_file):
    [paper] = read_file(pdf(FIRST, *[BODY] * 499))
    assert paper.body.count("daf-2") == 499
    [problem] = read_file(pdf(*[[]] * (limits.PDF_PAGES + 1)))
    assert "3,000 pages" in problem.reason
