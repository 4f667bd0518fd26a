"""Home, a paper, the dictionary, the digest, feeds, and the states that have nothing to show."""

import socket
from datetime import date, timedelta

import pytest
from lxml import etree

from indexer.library import Library
from tests import samples
from tests.webui import oddities
from tests.webui.reading import Page, count_in, words

ATOM = {"a": "http://www.w3.org/2005/Atom"}
PAGES = ("/", "/search", "/search?q=sleep", "/search/clusters", "/digest", "/abbreviations", "/list", "/help")
OTHERS = ("/feed", "/download", "/abbreviations.tsv", "/health", "/api/overview", "/api/tree", "/api/digest")


def test_the_map_and_the_categories_lead_to_as_many_papers_as_they_say(client):
    home = Page(client, "/")
    tiles = {text: url for text, url in home.links("wide").items() if not text.endswith("more")}
    assert "240 papers" in home.text and len(tiles) > 3
    assert all(Page(client, url).total == count_in(text) for text, url in tiles.items())
    heading = home.part("categories").find(".//h3")
    assert Page(client, heading.find("a").get("href")).total == count_in(words(heading))


def test_a_paper_shows_where_it_was_put_and_why(client):
    page = Page(client, "/paper/10.5555/SAMPLE.2")
    sorting = page.part("sorting")
    assert page.url == "/paper/paper-2"
    assert "https://pubmed.ncbi.nlm.nih.gov/90000002/" in page.links("out").values()
    assert words(page.part("standing")).startswith("Ageing") and "%" in words(page.part("standing"))
    assert "Because of" in words(sorting) and page.links("paths") and page.links("similar")
    assert page.follow("A Author", "authors").total > 0
    assert "sample.2" in client.get(page.links("out")["RIS"]).text


def test_any_id_has_a_page(client_of, awkward):
    client = client_of(awkward)
    links = Page(client, "/search?q=kookaburra").links("papers")
    for number in range(len(oddities.ODD_IDS)):
        page = Page(client, links[f"Kookaburra number {number}"])
        twin = page.root.xpath("//footer//a[text()='JSON']/@href")[0]
        assert client.get(twin).json["paper"]["id"] == oddities.ODD_IDS[number]
        assert f"number {number}" in client.get(page.links("out")["RIS"]).text


def test_a_retracted_paper_is_marked_everywhere(client_of, awkward):
    for url in ("/search?q=platypus", "/paper/formula", "/feed?q=platypus"):
        assert "etracted" in client_of(awkward).get(url).text


@pytest.mark.parametrize("typed", ["rnai", "RNA interference"])
def test_the_dictionary_is_searched_both_ways(client, typed):
    page = Page(client, f"/abbreviations?q={typed}")
    (entry,) = client.get("/api/abbreviations", query_string={"q": typed}).json["entries"]
    assert (entry["short"], entry["senses"][0]["long"]) == ("RNAi", "RNA interference")
    assert page.follow("RNA interference", "dictionary").total == entry["senses"][0]["papers"]


def test_the_dictionary_downloads_and_a_paper_lists_its_own(client):
    assert client.get("/abbreviations.tsv").text.splitlines()[1].startswith("RNAi\tRNA interference\t")
    id = client.get("/api/search?q=RNAi").json["papers"][0]["id"]
    assert "RNA interference" in Page(client, f"/paper/{id}").follow("RNAi", "defined").text


def test_the_digest_goes_week_by_week(client):
    week = Page(client, "/digest")
    assert week.follow("240 new papers", "lead").total == 240 and "Ageing" in week.links("leading")
    quiet = Page(client, f"/digest?until={date.today() - timedelta(days=9)}")
    assert "240 new papers" in quiet.follow("the last week that had", "notice").text
    assert "such as 2026-01-31" in Page(client, "/digest?until=monday", 400).text


def test_any_search_has_a_feed(client):
    page = Page(client, "/search?q=autophagy&page=2&size=2")
    reply = client.get(page.links("toolbar")["Feed"].replace("&size=2", ""))
    entries = etree.fromstring(reply.data).findall("a:entry", ATOM)
    assert len({entry.find("a:id", ATOM).text for entry in entries}) == page.total
    assert "utophagy" in client.get(entries[0].find("a:link", ATOM).get("href")).text
    assert client.get(reply.request.url, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304


def test_empty_and_untrained_libraries_say_what_to_do(client_of, library):
    client = client_of(library)
    for advice in ("litgrove add", "litgrove train"):
        assert advice in Page(client, "/").text and advice in Page(client, "/search").text
        assert {client.get(url).status_code for url in (*PAGES, *OTHERS)} == {200}
        library.add_records(samples.papers(3))
    assert Page(client, "/search").total == 3 and Page(client, "/paper/paper-1").links("out")
    library.train()
    assert {client.get(url).status_code for url in (*PAGES, *OTHERS)} == {200}


def test_with_the_engine_down_every_page_says_so(client_of, tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        port = str(silent.getsockname()[1])
        (tmp_path / "litgrove.toml").write_text(f'[engine]\nurl = "http://127.0.0.1:{port}"\n')
        client = client_of(Library(tmp_path))
        page = Page(client, "/search?q=sleep", 503)
        assert "litgrove status" in page.text and port not in page.text
        assert [client.get(url).status_code for url in ("/api/search", "/download")] == [503, 503]
        health = client.get("/health")
        assert (health.status_code, health.json["status"]) == (503, "down")


def test_health_reports_a_failed_run_and_gives_its_words_only_to_curators(client_of, trained, monkeypatch):
    assert client_of(trained).get("/health").json["status"] == "ok"
    report = trained.status() | {"warnings": ["Mail to ada@example.org failed."], "runs": [{"outcome": "failed"}]}
    monkeypatch.setattr(trained, "status", lambda: report)
    public = client_of(trained).get("/health")
    assert (public.status_code, public.json["status"], public.json["last_run"]) == (200, "warning", "failed")
    assert "ada@" not in public.text and "ada@" in client_of(trained, "Ada").get("/health").text
