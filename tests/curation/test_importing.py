from dataclasses import replace

import pytest

from indexer.errors import NotFoundError
from tests import samples


@pytest.fixture
def label(library, tmp_path):
    library.schemes.write_text("topic", samples.SCHEME)
    library.add_records(samples.papers(6))

    def store(text, **options):
        (tmp_path / "labels.tsv").write_text(text)
        return library.label("topic", tmp_path / "labels.tsv", **options)

    return store


def labels(library):
    named = {paper["id"]: {each["name"] for each in paper["categories"]["topic"]} for paper in library.export()}
    return {id: names for id, names in named.items() if names}


def test_a_paper_goes_by_any_identifier_and_its_lines_add_up(library, label):
    report = label("paper-0\tAgeing\n10.5555/SAMPLE.0\tneurobiology\n90000001\tDevelopment\tAgeing\n")
    assert (report.papers, report.stored, report.overturned) == (2, 6, 0)
    assert labels(library) == {"paper-0": {"Ageing", "Neurobiology"}, "paper-1": {"Development", "Ageing"}}


def test_an_import_says_what_it_overturns_and_a_repeat_stores_nothing(library, label):
    label("paper-0\tAgeing\n")
    assert label("paper-0\tDevelopment\n").overturned == 2
    again = label("paper-0\tDevelopment\n")
    assert (again.stored, again.unchanged, labels(library)) == (0, 3, {"paper-0": {"Development"}})


def test_a_bare_list_touches_one_category(library, label):
    label("paper-0\tAgeing\n")
    assert label("paper-0\npaper-1\n", category="Development").overturned == 1
    label("paper-1\n", category="Development", answer="no")
    assert labels(library) == {"paper-0": {"Ageing", "Development"}}
    with pytest.raises(NotFoundError, match="Ageing"):
        label("paper-0\n", category="Aging")


def test_a_label_waits_for_its_paper(library, label):
    assert label("10.5555/sample.50\tAgeing\n").waiting == ["10.5555/sample.50"]
    library.add_records(samples.papers(1, start=50))
    assert labels(library) == {"paper-50": {"Ageing"}}


def test_a_label_waits_for_its_category_and_the_nearest_is_named(library, label):
    (problem,) = label("paper-0\tAging\npaper-1\tDevelopment\n").problems
    assert '"Aging"' in problem and "Ageing" in problem
    library.schemes.write_text("topic", samples.SCHEME + '"Aging" = []\n')
    assert labels(library)["paper-0"] == {"Aging"}


def test_a_table_names_its_scheme_in_any_case_and_an_unknown_one_is_reported(library, label):
    report = label("paper\tscheme\tcategory\tverdict\npaper-0\tTOPIC\tAgeing\tyes\npaper-1\ttopics\tAgeing\tyes\n")
    assert labels(library) == {"paper-0": {"Ageing"}} and 'no scheme "topics"' in report.problems[0]


def test_removing_a_category_from_the_file_keeps_its_labels(library, label):
    label("paper-0\tAgeing\n")
    scheme = library.schemes.get("topic")
    library.schemes.save(replace(scheme, categories={"Development": []}))
    assert library.train().outcome == "promoted"
    library.schemes.save(scheme)
    assert "Ageing" in labels(library)["paper-0"]


def test_a_curator_wins_over_the_model_and_both_are_shown(sorted_library, tmp_path):
    (tmp_path / "labels.tsv").write_text("paper-0\tAgeing\n")
    sorted_library.label("topic", tmp_path / "labels.tsv")
    for _ in ("before the next run", "after it"):
        (paper,) = sorted_library.export("10.5555/sample.0")
        (category,) = paper["categories"]["topic"]
        assert (category["name"], category["source"]) == ("Ageing", "curator") and category["model"] < 0.5
        sorted_library.train()
