import gzip

import pytest

from indexer.errors import InputError
from indexer.identifiers import normalise
from indexer.readers.labels import read_identifier_file, read_labels, read_verdict_table
from indexer.writers.table import write_table

CATEGORIES = ["Ageing", "Sex, Germline"]
CLEAN = "33000017\tAgeing\tSex, Germline\n10.5555/a\tAgeing\n33000018\t\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        f"```\n{CLEAN}```\n",
        "33000017\tAgeing\n10.5555/a\tAgeing\n33000018\n33000017\tSex, Germline\n",
        'Labels\n\nPMID,Category,Title\n33000017.0,"ageing; SEX, GERMLINE",A\nDOI:10.5555/A,Ageing ,B\n33000018,,C\n',
        "paper;Ageing;Sex, Germline;Checked\n33.000.017;x;1;done\n10.5555/a;yes;no;\n33000018;;0;\n;;;\n",
    ],
    ids=["clean", "gzip", "utf-16", "fenced", "several lines", "header", "matrix"],
)
def test_labels_read_alike_however_they_were_saved(saved, data):
    assert {normalise(paper): names for paper, names in read_labels(saved(data), CATEGORIES)} == {
        "pmid:33000017": CATEGORIES,
        "doi:10.5555/a": ["Ageing"],
        "pmid:33000018": [],
    }


def test_an_unknown_category_stays_as_typed(saved):
    assert read_labels(saved("1\tAgeing\n2\tAgng\n"), CATEGORIES)[1] == ("2", ["Agng"])


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("1\tAgeing\n\tAgeing\n", "Line 2 .* names no paper"),
        ('1,Ageing\n2,"Ageing\n3,Ageing\n', "Line 2 .* quote"),
        ("paper,Ageing\n1,yes\n2,no\n3,perhaps\n", "Line 4 .* “perhaps”"),
        ("paper,category,verdict\n1,Ageing,no\n", "verdict column"),
        ("%PDF-1.4\n", "not a table"),
    ],
)
def test_an_unclear_file_is_refused_with_its_cause(saved, data, why):
    with pytest.raises(InputError, match=why):
        read_labels(saved(data), CATEGORIES)


@pytest.mark.parametrize("data", ["11\n12\n", "PMIDs\n11, 12\n11\n", "Title,PMID\nOne,11\nTwo,12\n"])
def test_a_list_of_papers(saved, data):
    assert read_identifier_file(saved(data)) == ["11", "12"]


def test_a_table_of_verdicts_is_read_back(saved):
    row = {"paper": "p1", "scheme": "topic", "category": "Ageing", "verdict": "no", "note": '=a\t"b"\nc', "via": "file"}
    [found] = read_verdict_table(saved("".join(write_table(list(row), [list(row.values())], "\t"))))
    assert {key: value for key, value in found.items() if value} == row
    assert read_verdict_table(saved(CLEAN)) is None
