"""The commands, as a user runs them."""

import subprocess
import sys
import zipfile
from pathlib import Path

import orjson
import pytest

from tests import samples

PROJECT = Path(__file__).parents[1]


@pytest.fixture
def papers_file(tmp_path):
    path = tmp_path / "papers.jsonl"
    path.write_bytes(b"\n".join(orjson.dumps(paper.to_json()) for paper in samples.papers()))
    return path


def test_from_files_to_a_tree_and_back_out(library, new_library, litgrove, papers_file, tmp_path):
    library.schemes.write_text("topic", samples.SCHEME)
    (tmp_path / "broken.xml").write_text("<PubmedArticleSet><PubmedArticle><Medl")
    added = orjson.loads(litgrove(library, "add", tmp_path / "broken.xml", papers_file, "--json", status=1).stdout)
    assert added["added"] == 240 and added["problems"][0]["file"].endswith("broken.xml")
    assert orjson.loads(litgrove(library, "search", "autophagy", "--json").stdout)["generation"] is None

    (tmp_path / "labels.tsv").write_text("paper-0\tNeurobiology\n")
    assert "3 verdicts stored" in litgrove(library, "label", "topic", tmp_path / "labels.tsv").stdout
    run = orjson.loads(litgrove(library, "train", "--json").stdout)
    status = orjson.loads(litgrove(library, "status", "--json").stdout)
    assert run["promoted"] and (status["papers"], status["generation"]) == (240, run["generation"])
    assert "Sorting into categories" in litgrove(library, "status").stdout
    assert "Sorting into categories" in (library.folder / "logs/litgrove.log").read_text()
    assert "Ageing" in litgrove(library, "tree").stdout
    assert "no earlier generation" in litgrove(library, "rollback", status=1).stderr

    litgrove(library, "backup", tmp_path / "backup")
    with new_library() as copy:
        litgrove(copy, "restore", tmp_path / "backup")
        assert len(litgrove(copy, "export").stdout.splitlines()) == 240


def test_mistakes_get_a_sentence_and_a_status(litgrove, tmp_path):
    assert "litgrove init" in litgrove(tmp_path, "status", status=1).stderr
    assert "wormbook" in litgrove(tmp_path, "init", tmp_path / "new", "--preset", "worm", status=1).stderr
    assert "Usage" in litgrove(tmp_path, "add", status=2).stderr


def test_help_loads_no_heavy_library():
    program = "import sys, litgrove.cli; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "flask", "lxml", "urllib3", "elasticsearch", "httpx"}.intersection(loaded)


def test_the_wheel_does_the_main_job_from_any_folder(library, papers_file, tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=PROJECT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    program = f"""
import sys
sys.path = ["installed", *(each for each in sys.path if each != {str(PROJECT)!r})]
import indexer, litgrove, webui.app
assert "installed" in indexer.__file__
library = litgrove.Library.create({str(library.folder)!r}, ["wormbook"])
library.add({str(papers_file)!r})
assert library.train().outcome == "promoted"
site = webui.app.create_app(library).test_client()
assert {{site.get(path).status_code for path in ("/", "/search?q=sleep", "/static/base.css")}} == {{200}}
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert list((tmp_path / "installed/indexer/engine/java").rglob("*.java"))
