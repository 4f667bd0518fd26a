"""The cleaning that all readers share, by example and by property."""

import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.identifiers import normalise
from indexer.paper import Paper, Problem
from indexer.readers.cleaning import line, prose
from indexer.readers.dates import year_and_date
from indexer.readers.files import read_bytes
from indexer.readers.latex import plain
from indexer.readers.names import name, split_names
from indexer.text.decoding import decode
from tests.readers.test_exports import each_export

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Ca<sup>2+</sup> in <i>daf</i>-2", "Ca2+ in daf-2"),
        ("&lt;i&gt;daf-2&lt;/i&gt; &amp;amp; &#945;", "daf-2 & α"),
        ("p<0.05 and n>3, Apoe<tm1Unc>, R&D", "p<0.05 and n>3, Apoe<tm1Unc>, R&D"),
        (" Mu\u0308ller\xa0 fit\xadness\n", "Müller fitness"),
    ],
)
def test_markup_goes_and_text_stays(typed, clean):
    assert line(typed) == clean


def test_wrapped_lines_are_joined_and_paragraphs_kept():
    assert prose("We used daf-\n2 in the\ncold.\n\nIt worked.") == "We used daf-2 in the cold.\nIt worked."


@pytest.mark.parametrize(
    ("latex", "text"),
    [(r"M{\"u}ller \v{S}eva {\o}", "Müller Ševa ø"), (r"Ca$^{2+}$ \& $\beta$, 5\%", "Ca2+ & β, 5%"), ("$5 or $6",) * 2],
)
def test_latex(latex, text):
    assert line(plain(latex)) == text


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ("Smith JA, de Vries P.", ["Smith, JA", "de Vries, P"]),
        ("Smith, J.A., Li, X.", ["Smith, J.A.", "Li, X."]),
        ("Jane Smith and Piet van der Berg", ["Smith, Jane", "van der Berg, Piet"]),
        ("van der Berg, Piet", ["van der Berg, Piet"]),
        ("The Worm Sequencing Consortium", ["The Worm Sequencing Consortium"]),
    ],
)
def test_names(typed, people):
    assert list(map(name, split_names(typed))) == people


@seeded
@given(st.dates(date(1800, 1, 1), date(2090, 1, 1)), st.sampled_from(["%Y-%m-%d", "%Y %b %d", "%d %B %Y", "%b %d, %Y"]))
def test_a_date_is_read_in_any_clear_spelling(day, spelling):
    assert year_and_date(day.strftime(spelling)) == (day.year, day.isoformat())


def test_an_ambiguous_date_gives_only_its_year():
    assert year_and_date("01/02/2024") == (2024, "")


@seeded
@given(st.integers(1, 10**8), st.sampled_from(["{}", "PMID: {}", "{}.0", "{:,}", "pubmed.ncbi.nlm.nih.gov/{}/"]))
def test_a_pmid_is_read_in_any_spelling(pmid, spelling):
    assert normalise(spelling.format(pmid)) == f"pmid:{pmid}"


def test_a_pmid_whose_digits_a_spreadsheet_lost_is_not_guessed():
    assert normalise("3.3000017E+07") == "pmid:33000017"
    assert normalise("3.30E+07") == "id:3.30e+07"


@seeded
@given(
    st.lists(st.sampled_from(["A", "b", ".1", "_c", ";2-x", "(3)", "<4::5>6", "/d"]))
    .map("".join)
    .map("10.5555/e{}".format),
    st.sampled_from(["{}", "doi:{}.", "DOI: {}", "https://doi.org/{}", " ({}) "]),
)
def test_a_doi_is_read_in_any_spelling(doi, spelling):
    assert normalise(spelling.format(doi)) == f"doi:{doi.lower()}"


@seeded
@given(st.text())
def test_any_text_is_cleaned_without_an_error(text):
    assert line(text) == unicodedata.normalize("NFC", " ".join(line(text).split()))
    assert normalise(text).partition(":")[0] in ("id", "doi", "pmid", "pmcid")
    assert all(isinstance(name(each), str) for each in split_names(plain(text)))


@seeded
@given(st.text("abc ,\t\n12éüß’–°µ", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_text_is_decoded_as_it_was_saved(text, encoding):
    assert decode(f"Title\n{text}.\n".encode(encoding)) == f"Title\n{text}.\n"


@seeded
@given(st.text(st.characters(codec="utf-8", min_codepoint=32)))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(f"a{text}".encode()) == f"a{text}"


@each_export
@settings(seeded, max_examples=15)
@given(data=st.data())
def test_a_damaged_file_gives_papers_or_a_reason(path, data):
    whole = path.read_bytes()
    start, length = data.draw(st.integers(0, len(whole))), data.draw(st.integers(0, 300))
    patch = data.draw(st.sampled_from([b"", b'"', b"{", b"}", b"<", b"&", b"\n", b"\0", b"\xff", b"\\", b"@", b",,"]))
    records = read_bytes("a", whole[:start] + patch + whole[start + length :])
    assert records
    assert not [each for each in records if isinstance(each, Problem) and "could not be read" in each.reason]
    assert all(each.title or each.abstract or each.body or each.pmid for each in records if isinstance(each, Paper))
