import csv
import io

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from indexer.errors import InputError
from indexer.paper import Paper, Passage, Reference
from indexer.readers.cleaning import line
from indexer.readers.files import read_bytes
from indexer.readers.records import is_placeholder, make_paper
from indexer.writers.formats import FORMATS, write
from indexer.writers.table import guarded, unguarded

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100, phases=[Phase.generate])
each_format = pytest.mark.parametrize("format", FORMATS)

CITATION = (
    *("id", "doi", "pmid", "pmcid", "other_ids", "title", "abstract", "authors", "journal", "year", "date", "volume"),
    *("issue", "pages", "keywords", "mesh", "retracted"),
)
PIECES = [*"ab1 ü α,.'\"`{}\\$%&#_~^@=+-–<>|", "--", " and ", "ER  - ", "TY  - ", "@article{a,", r"\alpha", "10.5555/a"]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).map(line)
texts = texts.filter(lambda text: not is_placeholder(text))


def sample(**changes):
    paper = make_paper(
        "pubmed",
        title="DAF-2 & 5% of Ca2+",
        abstract="AIM: To see.\nRESULTS: we saw.",
        doi="10.5555/a_(1)",
        pmid="33000017",
        pmcid="PMC17",
        other_ids=["WBPaper00000017"],
        authors=["Müller, Anna", "Worm Genome Group"],
        journal="J Worm Biol",
        date="2021-03-04",
        volume="3",
        issue="1-2",
        pages="e1-9",
        keywords=["dauer, larva"],
        mesh=["Aged, 80 and over", "Animals"],
        retracted=True,
        licence="CC BY",
        body=[Passage("results", "Results", "One.\nTwo."), Passage("caption", "Fig 1", "A worm.")],
        references=[Reference("Cited", "Cell")],
    )
    return Paper.from_json(paper.to_json() | {"id": "p17"} | changes)


def exported(papers, format):
    labels = {"categories": {"topic": [{"name": "Ageing", "probability": 1, "source": "curator"}]}, "clusters": ["c1"]}
    return "".join(write([paper.to_json() | labels for paper in papers], format))


def check_round_trip(papers, format):
    def citation(paper):
        return {name: getattr(paper, name) for name in CITATION if (format, name) != ("ris", "mesh")}

    assert list(map(citation, read_bytes("export", exported(papers, format).encode()))) == list(map(citation, papers))


@each_format
def test_what_is_exported_is_read_back(format):
    check_round_trip([sample(), Paper(id="2", title="Bare"), sample(id="p3", title="", abstract="")], format)


def test_json_lines_lose_nothing():
    assert read_bytes("export", exported([sample()], "jsonl").encode()) == [sample()]


@each_format
@seeded
@given(title=texts, paragraphs=st.lists(texts, max_size=3), authors=st.lists(texts, max_size=3), keyword=texts)
def test_any_text_is_read_back(format, title, paragraphs, authors, keyword):
    paper = sample(title=title, abstract="\n".join(paragraphs), authors=authors, keywords=[keyword])
    check_round_trip([paper, sample(id="next")], format)


@seeded
@given(start=st.sampled_from(["=", "+", "-", "@", "\t", "\r", " =", "＝", "'="]), rest=st.text(max_size=5))
def test_a_cell_never_starts_a_formula(start, rest):
    text = exported([sample(title=start + rest, authors=[start + rest], id=start)], "csv")
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(" ").startswith(tuple("=+-@\t\r＝"))]
    assert unguarded(guarded(start + rest)) == start + rest


def test_bibtex_keys_are_distinct():
    text = exported([sample(), sample()], "bibtex")
    assert [line for line in text.splitlines() if line.startswith("@")] == [
        "@article{muller2021,",
        "@article{muller2021-2,",
    ]


def test_an_unknown_format_is_named():
    with pytest.raises(InputError, match="docx"):
        write([], "docx")
