import pytest
from lxml import html

from indexer.errors import InputError
from indexer.paper import Paper
from tests.webui.oddities import SECRET
from tests.webui.reading import words
from webui.static_site import write_site
from webui.static_site.folder import list_file, paper_file


@pytest.fixture(scope="module")
def site(awkward, tmp_path_factory):
    """Written twice, with a paper removed between."""
    folder = tmp_path_factory.mktemp("site")
    awkward.add_records([Paper(id="brief", title="Here for one export", origin="json")])
    write_site(awkward, folder)
    assert (folder / paper_file("brief")).exists()
    awkward.remove("brief")
    write_site(awkward, folder)
    return folder


def test_links_from_the_first_page_reach_every_paper_and_none_is_broken(site, awkward):
    seen, waiting = set(), [site / "index.html"]
    while waiting:
        if (path := waiting.pop().resolve()) not in seen:
            seen.add(path)
            assert path.is_file()
            links = html.fromstring(path.read_text()).iterlinks() if path.suffix == ".html" else ()
            waiting += [path.parent / link for _, _, link, _ in links if not link.startswith(("#", "https://"))]
    assert {path.name for path in seen if path.parent.name == "papers"} == {p.name for p in site.glob("papers/*")}
    assert len(list(site.glob("papers/*"))) == awkward.status()["papers"]


def test_its_lists_are_as_long_as_the_tree_says(site, awkward):
    for root in awkward.tree():
        sizes = {node["id"]: node["size"] for node in (root, *root["children"])}
        for id, size in (sizes | {f"other:{root['id']}": root["others"]}).items():
            page = html.fromstring((site / list_file(id)).read_text())
            assert words(page.get_element_by_id("total")).startswith(f"{size} paper")


def test_it_holds_open_full_texts_and_neither_closed_ones_nor_markup(site):
    everything = "".join(path.read_text() for path in site.rglob("*.html"))
    assert "numbat" in everything and SECRET not in everything
    assert "<img src=x" not in everything and "<script" not in everything


def test_it_works_from_disk(site, browser):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    page.locator(".map.wide .part").first.click()
    assert page.locator(".papers mark").count() > 0
    page.locator(".title").first.click()
    assert page.locator(".paper").evaluate("paper => getComputedStyle(paper).display") == "grid"
    page.close()


def test_a_folder_of_other_files_is_left_alone(trained, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        write_site(trained, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
