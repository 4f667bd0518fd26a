"""Folders, archives, limits, and files that hold no papers."""

import bz2
import gzip
import io
import json
import lzma
import tarfile
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from indexer import workers
from indexer.identifiers import normalise
from indexer.paper import Paper, Problem, Wanted
from indexer.readers import limits
from indexer.readers.files import read

RIS = b"TY  - JOUR\nTI  - A title\nER  - \n"
LONG = "x" * 150_000
RECORDS = {
    "ris": ("", "TY  - JOUR\nTI  - {}\nER  - \n", ""),
    "bibtex": ("", "@article{{a,\ntitle = {{{}}}}}\n", ""),
    "csv": ("Title,Year\n", "{},2021\n", ""),
    "json": ("", '{{"title": "{}"}}\n', ""),
    "pubmed": (
        "<PubmedArticleSet>",
        "<PubmedArticle><MedlineCitation><ArticleTitle>{}</ArticleTitle></MedlineCitation></PubmedArticle>",
        "</PubmedArticleSet>",
    ),
    "jats": ("<set>", "<article><title-group><article-title>{}</article-title></title-group></article>", "</set>"),
}


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(members):
    """A member given as text is a link."""
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(data, str):
                member.type, member.linkname, data = tarfile.SYMTYPE, data, b""
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def titles(records):
    return [record.title for record in records if isinstance(record, Paper)]


def reasons(records):
    return " ".join(record.reason for record in records if isinstance(record, Problem))


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
def test_compressed_files(read_file, pack):
    assert titles(read_file(pack(RIS))) == ["A title"]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_is_read_in_memory_and_names_its_bad_member(read_file, tmp_path, pack):
    inner = zipped({"c.ris": RIS})
    records = read_file(pack({"../a.ris": RIS, "b.jpg": b"\xff\xd8\xff", "c.zip": inner, "__MACOSX/._a": b"\0"}), "all")
    assert titles(records) == ["A title"] * 2
    assert [each.file for each in records if isinstance(each, Problem)] == [f"{tmp_path}/all/b.jpg"]
    assert [path.name for path in tmp_path.iterdir()] == ["all"]
    assert not (tmp_path.parent / "a.ris").exists()


def test_a_link_in_an_archive_is_not_followed(read_file, saved):
    [problem] = read_file(tarred({"link": str(saved(RIS, "other.ris"))}))
    assert "link" in problem.reason


def test_a_download_that_broke_off_is_read_that_far(read_file):
    whole = gzip.compress(b"".join(RIS.replace(b"A title", b"Title %d " % number * 50) for number in range(4000)))
    records = read_file(whole[: len(whole) // 2])
    assert len(titles(records)) > 1000
    assert "cut short" in reasons(records)


def test_a_folder_is_read_past_bad_files_and_loops(saved, tmp_path):
    saved(b"", "a.ris")
    saved(RIS, "b.ris")
    saved(b"\0\0\0", ".DS_Store")
    (tmp_path / "loop").symlink_to(tmp_path)
    records = list(read([tmp_path / "absent", tmp_path]))
    assert (titles(records), reasons(records)) == (["A title"], "There is no such file or folder. It is empty.")


def test_a_workbook_with_a_title_and_a_sheet_of_notes(read_file):
    book = Workbook()
    book.active.append(["Notes on this search"])
    sheet = book.create_sheet()
    for row in (["My papers"], [], ["PMID", "Title", "Year"], [33000017.0, "A title", 2021]):
        sheet.append(row)
    book.save(buffer := io.BytesIO())
    [paper] = read_file(buffer.getvalue())
    assert (paper.pmid, paper.title, paper.year) == ("33000017", "A title", 2021)


def test_an_old_excel_workbook():
    [paper] = read([Path(__file__).with_name("old.xls")])
    assert (paper.pmid, paper.title, paper.date) == ("33000017", "A title", "2021-03-04")


def test_a_table_from_a_european_spreadsheet(read_file):
    [paper] = read_file('sep=;\r\nTITLE ;Year;PMID;\r\n"Müller’s; glia";2.021;33.000.017;\r\n;;;\r\n'.encode("cp1252"))
    assert (paper.title, paper.year, paper.pmid) == ("Müller’s; glia", 2021, "33000017")


@pytest.mark.parametrize("row", ["Total,,1", "TOTAL:,2020,", ",Grand total,1", "Total papers: 1,,", "Count,1,1"])
def test_a_row_of_totals_is_no_paper(read_file, row):
    papers = read_file(f"Title,Year,PMID\nTotal recall in worms,2020,17\n{row}\n")
    assert [(paper.title, paper.pmid) for paper in papers] == [("Total recall in worms", "17")]


def test_plain_text_is_one_paper(read_file):
    lines = [
        "Worms that are kept in the cold for the whole of their youth",
        "live far longer than those kept in the warm do.",
    ]
    [paper] = read_file("\n".join(["A title", "doi: 10.5555/own", "Abstract", *lines, "Results", "They did so."]))
    assert (paper.title, paper.doi, paper.abstract) == ("A title", "10.5555/own", " ".join(lines))
    assert list(paper.passages()) == [("results", "Results", "They did so.")]


@pytest.mark.parametrize(
    "text",
    ["33000017\n10.5555/a\n", "My list\n\n- PMID: 33000017\n- https://doi.org/10.5555/A\n", "33000017, 10.5555/a"],
)
def test_a_list_of_identifiers(read_file, text):
    records = read_file(text)
    assert all(isinstance(record, Wanted) for record in records)
    assert [normalise(record.identifier) for record in records] == ["pmid:33000017", "doi:10.5555/a"]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("Title,Year\nA title,2021\n,2020\n", "Row 3 has no title"),
        ('Title,Year\n"Open,2020\nA title,2021\n', "Row 2 opens a quote"),
        ("Title,Year\nOne, two,2020\nA title,2021\n", "Row 2 has more cells"),
        ('{"title": "A title"}\n{"title": \n', "Line 2 was left out"),
        ("@article{a, title = {Open,\n@article{b, title = {A title}}", "Entry 1 (a) was left out"),
        ("TY  - JOUR\nPY  - 2020\nER  - \nTY  - JOUR\nTI  - A title\nER  - \n", "Record 1 has no title"),
        ("TY  - JOUR\nTI  - A title\n", "cut short"),
    ],
)
def test_no_record_is_dropped_in_silence(read_file, data, why):
    records = read_file(data)
    assert titles(records) == ["A title"]
    assert why in reasons(records)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("<!DOCTYPE html><html><body>Please sign in</body></html>", "web page"),
        ("strain,days\nN2,18\nCB1370,36\n", "no column is headed"),
        ("Scopus\nEXPORT DATE: 9 August 2024\n\nLi X.\nA title of some length\n(2021) Cell\n", "several papers"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "office document"),
        ("<eFetchResult><ERROR>Empty id list</ERROR></eFetchResult>", "Empty id list"),
    ],
    ids=["html", "table", "free text", "docx", "error"],
)
def test_what_is_no_paper_does_not_become_one(read_file, data, why):
    [problem] = read_file(data)
    assert why in problem.reason


@pytest.mark.parametrize("kind", RECORDS)
def test_a_record_past_the_limit_is_refused_and_the_next_file_is_read(saved, monkeypatch, kind):
    monkeypatch.setattr(limits, "RECORD_SIZE", limits.MB)
    start, record, end = RECORDS[kind]
    records = list(read([saved(start + record.format("word " * 600_000) + end), saved(RIS, "next")]))
    assert titles(records) == ["A title"]
    assert "limit of 1 MB" in reasons(records)


def test_endless_unreadable_records_are_given_up(read_file, monkeypatch):
    monkeypatch.setattr(limits, "PROBLEMS", 5)
    records = read_file("Title,Year\n" + ",2020\n" * 100)
    assert len(records) == 6
    assert "The rest of it was not read" in records[-1].reason


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_SIZE + 1)
    assert "limit of 20,000 MB" in reasons(read([path]))


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})])
def test_what_unpacks_too_far_is_refused(read_file, monkeypatch, pack):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED", limits.MB)
    assert "unpacks to more than" in reasons(read_file(pack(RIS + b" " * 8 * limits.MB)))


def test_what_is_nested_too_deep_is_refused(read_file):
    packed = RIS
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        packed = gzip.compress(packed)
    assert "levels deep" in reasons(read_file(packed))
    assert "levels deep" in reasons(read_file('{"title": "A", "x": ' + "[" * 9999 + "]" * 9999 + "}"))
    assert "levels deep" in reasons(read_file(json.dumps({"title": "A", "x": json.loads("[" * 200 + "]" * 200)})))
    assert "levels deep" in reasons(read_file("<article>" + "<sec>" * 9999 + "</sec>" * 9999 + "</article>"))


@pytest.mark.parametrize("kind", RECORDS)
def test_memory_does_not_grow_with_the_file(saved, monkeypatch, kind):
    monkeypatch.setattr(workers, "WARM_UP", float("inf"))
    start, record, end = RECORDS[kind]
    path = saved(start + record.format(LONG) * 200 + end)
    tracemalloc.start()
    try:
        assert sum(isinstance(each, Paper) for each in read([path])) == 200
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()
