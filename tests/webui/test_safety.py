"""What readers may see, who may change things, and the site behind a proxy."""

import re

import pytest
from lxml import etree

from indexer.library import Library
from tests.webui.oddities import MARKUP, SECRET
from tests.webui.reading import Page
from webui.sign_in import new_link
from webui.tokens import Tokens


@pytest.fixture
def with_setting(trained, monkeypatch):
    """The shared library, opened again with a setting of the site changed."""

    def reopen(name, value):
        monkeypatch.setenv(f"LITGROVE_SITE_{name.upper()}", value)
        return Library(trained.folder)

    return reopen


def form_token(client, prefix=""):
    return Page(client, f"{prefix}/sign-in").root.xpath("//input[@name='csrf']/@value")[0]


def test_a_closed_full_text_shows_only_as_snippets_until_one_signs_in(client_of, awkward):
    reader, curator = client_of(awkward), client_of(awkward, "Ada")
    whole = ("/paper/closed", "/api/paper/closed", "/download?format=jsonl&q=wombat")
    for url in (*whole, "/search?q=burrow", "/api/search?q=burrow", "/feed?q=burrow", "/api/search/clusters?q=burrow"):
        reply = reader.get(url).text
        assert "wombat" in reply and SECRET not in reply, url
    assert all(SECRET in curator.get(url).text for url in whole)
    assert "The burrow was deep." in Page(reader, "/search?q=burrow+title:closed").text
    assert "not known to be openly licensed" in Page(reader, "/paper/closed").text
    assert "numbat" in Page(reader, "/paper/open").text


def test_who_said_what_and_removed_papers_are_for_curators(client_of, awkward, tmp_path):
    (tmp_path / "labels.tsv").write_text("paper-5\tAgeing\n")
    awkward.label("topic", tmp_path / "labels.tsv", author="Rosalind")
    awkward.remove("leaving")
    reader, curator = client_of(awkward), client_of(awkward, "Ada")
    for path in ("/paper", "/api/paper"):
        assert "Rosalind" in curator.get(f"{path}/paper-5").text
        assert "Rosalind" not in reader.get(f"{path}/paper-5").text
        assert (curator.get(f"{path}/leaving").status_code, reader.get(f"{path}/leaving").status_code) == (200, 404)
    assert "Reviewed: yes" in Page(reader, "/search?reviewed=topic:Ageing").text


def test_markup_in_papers_and_queries_stays_text(client_of, awkward):
    client = client_of(awkward, "Ada")
    typed = [f"/search?{name}={MARKUP.replace('&', '')}" for name in ("q", "journal", "cluster", "ids", "year")]
    for url in ("/paper/markup", "/search?q=echidna", f"/abbreviations?q={MARKUP}", *typed):
        page = Page(client, url)
        assert not page.root.xpath("//*[@onerror or @style] | //main//b | //script[not(@src)]"), url
    assert MARKUP in Page(client, "/search?q=echidna").text
    assert MARKUP in "".join(etree.fromstring(client.get("/feed?q=echidna").data).itertext())
    assert ",'=SUM(A1)" in client.get("/download?q=platypus").text


def test_every_reply_forbids_other_hosts_and_inline_code(client):
    for url in ("/", "/api/search", "/nowhere", "/static/site.js"):
        policy = client.get(url).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy


@pytest.mark.parametrize(("host", "status"), [("localhost:1", 200), ("[::1]", 200), ("other.test", 400), ("[", 400)])
def test_only_the_site_s_own_names_are_answered(client, host, status):
    assert client.get("/help", environ_overrides={"HTTP_HOST": host}).status_code == status


def test_every_change_needs_a_curator_and_the_form_s_token(client_of, trained):
    reader, curator = client_of(trained), client_of(trained, "Ada")
    rules = (rule for rule in reader.application.url_map.iter_rules() if "POST" in rule.methods)
    for path in {re.sub("<.*?>", "x", rule.rule) for rule in rules if not rule.arguments} - {"/sign-in"}:
        assert reader.post(path).status_code == 401, path
        assert curator.post(path, headers={"X-CSRF-Token": "stale"}).status_code == 403, path


def test_the_link_signs_in_once(client):
    link, latecomer = new_link(client.application), client.application.test_client()
    assert "Signed in as" in Page(client, link).text
    assert "has been used" in Page(latecomer, link, 401).text


def test_a_token_works_until_it_is_removed_and_leads_only_to_this_site(client, trained):
    token = Tokens(trained.folder).add("Barbara")
    assert client.post("/sign-in", data={"csrf": form_token(client), "token": "wrong"}).status_code == 401
    reply = client.post("/sign-in", data={"csrf": form_token(client), "token": token, "next": "//other.test/"})
    assert reply.location == "/" and "Sign out" in client.get("/help").text
    Tokens(trained.folder).remove("barbara")
    assert "Sign out" not in client.get("/help").text


def test_a_private_site_shows_nothing_without_a_token(client_of, with_setting):
    library = with_setting("private", "true")
    client, token = client_of(library), Tokens(library.folder).add("Nettie")
    rules = (rule for rule in client.application.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments)
    assert {rule.rule for rule in rules if client.get(rule.rule).status_code != 401} == {"/sign-in", "/health"}
    assert client.get("/api/search", headers={"Authorization": f"Bearer {token}"}).json["total"] == 240
    assert [client.get(url, auth=("any", token)).status_code for url in ("/feed", "/search")] == [200, 401]


@pytest.mark.parametrize("kept", ["/lab/papers", ""])
def test_behind_a_proxy_every_link_keeps_the_prefix(client_of, with_setting, kept):
    client = client_of(with_setting("url", "https://example.org/lab/papers/"))
    for path in ("/", "/search?q=sleep&year=2012", "/cluster/topic:Ageing", "/paper/paper-1", "/digest", "/sign-in"):
        links = [link[2] for link in Page(client, kept + path).root.iterlinks()]
        assert all(link.startswith(("/lab/papers/", "#", "https://")) for link in links), path
    assert client.get(f"{kept}/paper/90000001").location == "/lab/papers/paper/paper-1"
    assert 'href="https://example.org/lab/papers/paper/' in client.get(f"{kept}/feed").text
