"""Each file in exports/ holds the same two papers, laid out as one exporter lays them out."""

import codecs
from pathlib import Path

import pytest

from indexer.readers.files import read_bytes

EXPORTS = sorted(Path(__file__).with_name("exports").iterdir())
NO_ABSTRACT = ("pubmed.csv", "europepmc.csv")
NO_PMID = ("crossref.json", "endnote.enw", "scholar.csv")
SAVED_AGAIN = {
    "on Windows": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "on an old Mac": lambda text: text.replace("\n", "\r").encode(),
    "as UTF-16": lambda text: text.replace('encoding="UTF-8"', 'encoding="UTF-16"').encode("utf-16"),
    "with blank lines around it": lambda text: f"\n\n{text}\n\n".encode(),
    "with no last line end": lambda text: text.rstrip("\n").encode(),
}
each_export = pytest.mark.parametrize("path", EXPORTS, ids=lambda path: path.name)


@each_export
def test_reads_the_same_papers_whatever_the_file_is_called(path):
    first, second = read_bytes("download.txt", path.read_bytes())
    assert first.title == "Loss of daf-2 raises α-tubulin in wild-type worms"
    assert first.abstract == "Mutants live longer (p < 0.05), but their fitness falls." * (path.name not in NO_ABSTRACT)
    assert (first.doi, first.pmid) == ("10.5555/jwb_17", "33000017" * (path.name not in NO_PMID))
    assert (first.id, first.year, first.journal) == ("", 2021, "J Worm Biol")
    assert [name[: name.index(",") + 3] for name in first.authors] == ["Müller, A", "van der Berg, P"]
    assert (second.title, second.year, second.doi) == ("A second paper", 1999, "")
    assert second.pmid == "33000018" * path.name.startswith("pubmed")


@each_export
@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_saving_a_file_again_changes_nothing(path, how):
    saved = SAVED_AGAIN[how](path.read_text(encoding="utf-8"))
    assert read_bytes("a", saved) == read_bytes("a", path.read_bytes())


@pytest.mark.parametrize("name", ["pubmed.xml", "pubmed.nbib", "pubmed.csv", "ovid.ris", "scopus.bib", "wos.txt"])
def test_files_that_were_joined_are_read_whole(name, read_file):
    data = (EXPORTS[0].parent / name).read_bytes()
    assert read_file(data + codecs.BOM_UTF8 + data) == 2 * read_file(data)
