import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def test_search_answers_as_the_library_does(client, trained):
    reply = client.get("/api/search?q=screen&category=topic:Ageing&year=2015&scope=sentence").json
    assert reply == trained.search("screen", category="topic:Ageing", year=2015, scope="sentence")
    assert reply["total"] == len(reply["papers"]) > 0 and reply["generation"]
    assert {"value": "Ageing", "count": reply["total"]} in reply["facets"]["topic"]


def test_the_trees_clusters_and_overview_agree(client):
    root = client.get("/api/tree").json[0]
    cluster = client.get(f"/api/cluster/{root['id']}").json
    (scheme,) = client.get("/api/overview").json["schemes"]
    assert root["size"] == cluster["size"] == sum(cluster["years"].values())
    assert root["size"] == next(each["size"] for each in scheme["categories"] if each["tag"] == root["id"])


def test_clustered_results_account_for_every_paper(client):
    reply = client.get("/api/search/clusters?category=topic:Ageing").json
    grouped = {id for group in reply["groups"] for id in group["ids"]}
    assert grouped and grouped | set(reply["others"]) == set(reply["papers"])


@pytest.mark.parametrize("url", ["/api/paper/none", "/api/paper", "/api/cluster/none", "/api/cluster", "/api/none"])
def test_what_is_missing_gets_a_sentence_in_json(client, url):
    reply = client.get(url)
    assert reply.status_code == 404 and reply.json["error"].endswith(".")


def test_the_docs_name_every_address_and_each_key_of_its_reply(client):
    docs = (DOCS / "api.md").read_text()
    examples = {"/api/paper": "?id=paper-1", "/api/cluster": "?id=topic:Ageing"}
    paths = {rule.rule for rule in client.application.url_map.iter_rules() if rule.endpoint.startswith("api.")}
    for path in (*(path for path in paths if "<" not in path), "/health"):
        reply = client.get(path + examples.get(path, "")).json
        keys = reply[0] if isinstance(reply, list) else reply
        assert path in docs and set(keys) <= set(re.findall(r"\w+", docs)), path
