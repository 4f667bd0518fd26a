import json
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from indexer.errors import NotFoundError
from indexer.paper import Paper
from indexer.search import facets
from indexer.search.browsing import cluster_details, overview
from indexer.search.completion import complete, seed_hits
from indexer.search.grouping import cluster_results
from indexer.search.news import digest
from indexer.search.papers import paper_details, similar
from indexer.search.records import records
from indexer.search.request import SearchRequest
from indexer.search.results import search
from indexer.search.tree import tree
from indexer.text.words import terms
from tests import samples

AGEING = "topic:Ageing"


@pytest.fixture
def view(trained):
    return trained.view()


def results_of(view, query="", **parameters):
    return search(view, SearchRequest.of(query, **parameters))


def first_cluster(view):
    return next(node for root in view.roots for node in root.walk() if not node.children)


def test_each_count_is_what_choosing_it_gives(view):
    results = results_of(view, "screen", category=AGEING, year="2012-2018", journal="Journal of Ageing")
    assert results.total
    for facet in results.facets:
        for choice in facet.choices[:3]:
            alone = results.request.without(choice.parameter).toggled(choice.parameter, choice.setting)
            assert search(view, alone).total == choice.count, choice


def test_values_add_up_within_a_facet_and_narrow_across(view):
    results = results_of(view, year=[2010, 2011], journal=["Journal of Ageing", "Journal of Nothing"])
    expected = [p for p in samples.papers() if p.year in (2010, 2011) and p.journal == "Journal of Ageing"]
    assert results.total == len(expected)
    assert {each.value: each.count for each in results.facet("journal").choices if each.chosen} == (
        {"Journal of Ageing": len(expected), "Journal of Nothing": 0}
    )
    assert [chip.label for chip in results.chips] == ["2010", "2011", "Journal of Ageing", "Journal of Nothing"]
    assert search(view, results.request.without("year", "2011")).total < results.total


def test_counts_are_exact_with_several_shards_and_before_any_training(new_library, monkeypatch):
    monkeypatch.setattr(facets, "_PER_SHARD", facets.MOST_VALUES)
    with new_library("shards = 3\n") as library:
        library.add_records(samples.papers())
        reply = library.search()
    authors = Counter(author for paper in samples.papers() for author in paper.authors)
    assert (reply["total"], reply["generation"], len(reply["facets"]["author"])) == (240, None, facets.MOST_VALUES)
    assert all(each["count"] == authors[each["value"]] for each in reply["facets"]["author"])


def test_pages_hold_each_paper_once_in_the_order_of_the_export(view):
    request = SearchRequest.of("screen", size=70)
    pages = range(1, search(view, request).pages + 1)
    paged = [hit.paper.id for page in pages for hit in search(view, request.on_page(page)).hits]
    assert paged == [record["id"] for record in records(view, request)]
    assert len(paged) == len(set(paged)) > 70


def test_the_tree_drills_down_under_the_query(view):
    place = results_of(view, "screen").tree
    labels = []
    while place.children:
        branch = place.children[0]
        results = results_of(view, "screen", cluster=branch.id)
        place = results.tree
        labels.append(branch.label)
        assert (results.total, [link.label for link in place.path]) == (branch.size, labels)
    assert len(labels) > 1
    assert branch in place.siblings


def test_a_cluster_shows_why_each_paper_is_in_it(view):
    node = first_cluster(view)
    details, results = cluster_details(view, node.id), results_of(view, cluster=node.id)
    assert details.size == results.total == sum(details.years.values())
    words = {word for phrase in node.phrases for word in terms(phrase)}
    for hit in results.hits:
        marked = terms(" ".join(piece.text for piece in hit.snippets[0].pieces if piece.hit))
        assert marked and set(marked) <= words
    mentioning = results_of(view, mentions=node.id, size=200)
    assert mentioning.total == details.mentions
    assert all(node.id not in [link.id for link in hit.clusters] for hit in mentioning.hits)


def test_what_the_library_lacks_finds_nothing_and_is_named(view):
    for parameter in ("category", "cluster", "mentions"):
        results = results_of(view, **{parameter: "nowhere"})
        assert results.total == 0
        assert "nowhere" in results.notes[0]
    assert results_of(view, category="ageing").request.category == (AGEING,)
    with pytest.raises(NotFoundError):
        cluster_details(view, "nowhere")
    with pytest.raises(NotFoundError):
        paper_details(view, "nowhere")


def test_probability_bands_reach_below_the_cut(view):
    request = SearchRequest.of(category=AGEING, size=200).below_the_cut(AGEING)
    results = search(view, request)
    probabilities = [hit.probability for hit in results.hits]
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(choice.count for choice in results.facet("band").choices) == results.total == 240
    low = search(view, request.toggled("band", "low")).hits
    assert low and all(hit.probability < 0.4 for hit in low)


def test_the_overview_agrees_with_the_tree(view):
    home = overview(view)
    assert home.papers == sum(home.years.values()) == home.added["week"] == home.added["run"] == 240
    assert {each.tag: each.size for each in home.schemes[0].categories} == {r["id"]: r["size"] for r in tree(view)}


def test_a_paper_has_its_labels_with_evidence_and_papers_like_it(view):
    details = paper_details(view, "https://doi.org/10.5555/sample.2")
    label = details.schemes[0].labels[0]
    assert (details.paper.id, label.tag, label.member) == ("paper-2", AGEING, True)
    assert label.evidence.words
    alike = [hit.paper.id for hit in similar(view, "paper-2")]
    assert "paper-2" not in alike
    assert {samples.field_of(id) for id in alike} == {"Ageing"}


def test_completion_offers_categories_clusters_and_terms(view):
    assert [(each.kind, each.setting) for each in complete(view, "neurob")] == [("category", "topic:Neurobiology")]
    assert "worm axon guidance" in [each.setting.lower() for each in complete(view, "worm axon gui")]
    node = first_cluster(view)
    assert node.id in [each.setting for each in complete(view, node.label[:-1])]
    assert complete(view, " (") == []


def test_seed_hits(view):
    hits = seed_hits(view, ["lifespan", "growth cones", *(f"absent {number}" for number in range(200))])
    assert hits.phrases["growth cones"] == results_of(view, '"growth cone"').total > 0
    assert hits.total == hits.phrases["lifespan"] + hits.phrases["growth cones"]


def test_results_are_clustered_on_the_fly(view):
    grouping = cluster_results(view, SearchRequest.of("screen"))
    assert len(grouping.groups) > 1
    assert {id for group in grouping.groups for id in group.ids} | set(grouping.others) == set(grouping.papers)
    assert cluster_results(view, SearchRequest.of("nothing")).groups == []


def test_a_digest_counts_its_period(view):
    now, day = datetime.now(UTC), timedelta(days=1)
    news = digest(view, now - day, now + day)
    assert news.total == results_of(view, added=news.period).total == 240
    assert all(each.added == results_of(view, category=each.tag).total for each in news.categories)
    assert digest(view, now - 3 * day, now - 2 * day).total == 0


def test_an_export_goes_past_the_depth_of_paging(library):
    library.add_records(
        Paper(id=f"p{number}", title=f"Worms {number}", year=(None, 1950, 2001)[number % 3], origin="json")
        for number in range(10_050)
    )
    assert len({record["id"] for record in library.export("worm")}) == 10_050


def test_the_commands_take_the_same_filters(trained, litgrove):
    filters = ["daf-2", "--category", AGEING, "--year", "2010-2015", "--same-sentence"]
    reply = json.loads(litgrove(trained, "search", *filters, "--json").stdout)
    assert 0 < reply["total"] == len(litgrove(trained, "export", *filters).stdout.splitlines())
    assert "no category" in litgrove(trained, "export", "--category", "nowhere").stderr
    assert "Ageing" in litgrove(trained, "tree").stdout


def test_a_search_loads_no_heavy_library(trained):
    code = (
        f"import sys; from indexer.library import Library; Library({str(trained.folder)!r}).search('RNAi screen');"
        "print(*{'numpy', 'sklearn', 'nltk', 'scipy', 'flask'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
