from urllib.parse import urlencode

import pytest

from indexer.curation.editing import edit_clusters
from indexer.readers.files import read
from indexer.taxonomy import Edit
from tests.samples import TOPICS
from tests.webui.reading import Page, count_in, words


@pytest.mark.parametrize(
    "start",
    [
        "q=screen",
        "q=screen&year=2012&cluster=topic:Ageing&page=2&size=2",
        "category=topic:Ageing&category=topic:Development",
    ],
)
def test_each_count_is_what_its_link_finds(client, start):
    page = Page(client, f"/search?{start}&show=authors")
    # A second value of a facet adds to the first, so it finds more than its own count.
    choices = [(text, url) for text, url in page.links("choices").items() if text.rpartition(" ")[0] not in TOPICS]
    assert len(choices) > 8
    for text, url in [*page.links("branches").items(), *choices[::2]]:
        found = Page(client, url)
        assert found.total == count_in(text) and "page=" not in url, text


def test_authors_are_counted_on_request(client):
    page = Page(client, "/search?q=screen").follow("Show the commonest authors")
    author = page.root.xpath("//*[@data-facet='Author'][@open]//a")[0]
    assert "Ignored" not in page.text
    assert Page(client, author.get("href")).total == count_in(words(author))


def test_values_of_one_facet_add_up_and_chips_remove_them(client):
    ageing = Page(client, "/search").follow("Journal of Ageing", "choices")
    both = ageing.follow("Journal of Development", "choices")
    assert (ageing.total, both.total) == (80, 160)
    assert both.follow("Journal of Ageing", "choices").total == 80
    assert both.follow("Journal: Journal of Ageing", "in-force").url == "/search?journal=Journal+of+Development"
    assert both.follow("Clear all", "in-force").total == 240


def test_the_tree_leads_down_and_the_breadcrumbs_back_under_the_same_query(client):
    top = Page(client, "/search?q=screen")
    category = top.follow("Ageing", "branches")
    cluster = category.follow("", "branches")
    assert top.total > category.total > cluster.total > 0
    assert cluster.follow("Ageing", "crumbs").total == category.total
    assert cluster.follow("All papers", "crumbs").url == top.url
    assert cluster.root.find_class("probability"), "the category stays in view on the way down"
    assert cluster.links("branches"), "a leaf shows its siblings"


def test_a_cluster_shows_its_phrases_its_trend_and_each_paper_s_reason(client, trained):
    node = next(child for child in trained.tree()[0]["children"] if child["phrases"])
    page = Page(client, f"/cluster/{node['id']}")
    assert page.total == node["size"] and node["phrases"][0] in words(page.part("phrases"))
    assert page.part("cluster").find_class("histogram")
    assert all(paper.findall(".//mark") for paper in page.part("papers"))


def test_a_merged_cluster_s_address_leads_to_its_successor(client_of, awkward):
    kept, merged = awkward.tree()[0]["children"][:2]
    edit_clusters(awkward.context, Edit("merge", merged["id"], kept["id"]))
    page = Page(client_of(awkward), f"/cluster/{merged['id']}")
    assert page.url == f"/cluster/{kept['id']}" and "takes its place" in page.text
    assert "no cluster" in Page(client_of(awkward), "/cluster/never", 404).text


def test_a_new_cluster_is_marked(client, trained, monkeypatch):
    root = trained.view().roots[0]
    monkeypatch.setattr(node := root.children[0], "new", True)
    for url in ("/", f"/cluster/{root.id}", f"/cluster/{node.id}"):
        assert f"{node.label} New" in Page(client, url).text, url


def test_other_papers_are_reachable(client_of, awkward):
    root = next(root for root in awkward.tree() if root["others"])
    others = Page(client_of(awkward), f"/cluster/{root['id']}").follow("Other papers", "branches")
    assert others.total == root["others"] and "none of the clusters" in others.text


def test_paging_reaches_each_paper_once(client):
    page, seen = Page(client, "/search?size=100"), []
    while True:
        seen += [link.get("href") for link in page.root.find_class("title")]
        if "Next →" not in page.links("pager"):
            break
        page = page.follow("Next", "pager")
    assert len(seen) == len(set(seen)) == 240
    assert Page(client, "/search?page=99").follow("Go to the first page").url == "/search"


def test_what_search_added_is_shown_and_can_be_turned_off(client):
    widened = Page(client, "/search?q=RNAi")
    assert "Also searched for RNA interference" in widened.text
    plain = widened.follow("Search only for what I typed")
    assert "expand=0" in plain.url and "Also searched" not in plain.text
    assert plain.follow("Add abbreviations").url == widened.url


def test_a_misspelling_gets_a_link_and_a_bad_parameter_a_note(client):
    assert Page(client, "/search?q=autophagi").follow("autophagy").total > 0
    assert "Ignored year=soon" in Page(client, "/search?year=soon").text


@pytest.mark.parametrize("query", ['"open (bracket', "AND OR NOT", "*", "title:", "{{ 7 * 7 }}", "\x00", "a" * 5000])
def test_no_query_gives_an_error_page(client, query):
    for path in ("/search", "/search/clusters", "/feed", "/abbreviations", "/api/complete", "/download"):
        assert client.get(path, query_string={"q": query}).status_code == 200, path


@pytest.mark.parametrize("parameters", [{"q": "a" * 10_001}, {"page": 501}])
def test_a_limit_is_named(client, parameters):
    assert "10,000" in Page(client, f"/search?{urlencode(parameters)}", 400).text
    assert "10,000" in client.get("/api/search", query_string=parameters).json["error"]


def test_probability_ranks_papers_below_the_cut_and_bands_filter_them(client):
    inside = Page(client, "/search?category=topic:Ageing")
    ranked = inside.follow("Rank all papers")
    assert inside.total < ranked.total == 240 and "high" in words(ranked.part("probability"))
    low = ranked.follow("Low", "choices")
    assert low.total and all(words(each).endswith("low") for each in low.root.find_class("probability"))
    assert "unreviewed=topic:Ageing" in ranked.follow("Not reviewed", "choices").url


def test_a_pasted_list_names_the_missing_ids(client):
    page = Page(client, f"/search?{urlencode({'ids': '90000001, 10.5555/sample.2 12345'})}")
    assert page.total == 2 and page.root.find(".//textarea").text == "12345"


def test_a_long_list_is_not_repeated_in_hundreds_of_links(client):
    ids = " ".join(str(90_000_000 + number) for number in range(5000))
    reply = client.get("/search", query_string={"ids": ids})
    assert "240 papers" in reply.text and len(reply.text) < 30 * len(ids)


def test_results_are_clustered_on_the_fly(client):
    grouped = Page(client, "/search?q=screen&journal=Journal+of+Ageing").follow("Cluster these")
    assert "Journal of Ageing" in words(grouped.part("in-force"))
    heading = grouped.part("cards").find(".//h2")
    assert Page(client, heading.find("a").get("href")).total == int(heading.find("small").text.split()[0])


@pytest.mark.parametrize("name", ["RIS", "BibTeX", "CSV", "JSON lines"])
def test_a_download_holds_the_whole_result_set_and_reads_back(client, tmp_path, name):
    page = Page(client, "/search?q=screen&page=2")
    reply = client.get(next(url for text, url in page.links("menu").items() if text.startswith(name)))
    path = tmp_path / reply.headers["Content-Disposition"].split('"')[1]
    path.write_bytes(reply.data)
    assert len({paper.doi for paper in read([path])}) == page.total > 100
