import logging
from dataclasses import replace

import numpy as np
import pytest

from indexer.clusters.forest import Forest, Grove
from indexer.clusters.on_the_fly import cluster_results
from indexer.clusters.topic import Topic
from indexer.clusters.tree import Tree, blank_records
from indexer.paper import Paper, Reference
from indexer.parts import Parts
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers
from indexer.text.words import terms
from tests import samples
from tests.clusters.literature import TOPICS, about, grow, papers

NEWCOMER = ["genome editing", "base editors", "guide RNA"]


@pytest.fixture(scope="module")
def grown():
    return grow(papers())


def holds(paper, phrase):
    return f" {' '.join(terms(phrase))} " in f" {' '.join(terms(f'{paper.title} . {paper.abstract}'))} "


def levels(node):
    return max((1 + levels(child) for child in node.children), default=0)


def test_the_tree_is_in_shape(grown):
    assert 8 <= len(grown.root.children) <= 16
    assert levels(grown.root) <= 4
    assert all(len(node.children) <= 8 and grown.members(node) for node in grown.nodes)
    assert len(set(grown.names)) == len(grown.names)
    assert max(map(len, grown.forest.members_.values())) <= 4


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic[0])
def test_each_topic_gets_a_cluster_with_its_papers(grown, topic):
    assert {paper.id for paper in about(topic)} <= grown.members(grown.named(topic[0]))


def test_labels_hold_nothing_but_topics(grown):
    assert set(grown.names) <= {phrase for topic in TOPICS for phrase in topic}


def test_every_membership_has_evidence(grown):
    phrases = {node.id: node.phrases for node in grown.nodes}
    for paper in papers():
        for home in grown.forest.members_[paper.id]:
            assert any(holds(paper, phrase) for phrase in phrases[home])


def test_references_are_no_evidence():
    cited = [Reference(title="On autophagy and lysosomes")] * 5
    assert "citer" not in grow([*papers(), Paper(id="citer", title="A note", references=cited)]).forest.members_


def test_a_stored_forest_places_new_papers(grown):
    forest = Forest.from_parts(Parts.from_bytes(grown.forest.to_parts().to_bytes()))
    corpus = Corpus.of([Paper(id="new", title="Autophagy in starvation"), Paper(id="stray", title="Tax law")])
    placed = forest.place(corpus, [Grove("all", "All papers", [], np.arange(2))], CorpusCovers(corpus))
    autophagy = grown.named("autophagy")
    assert set(placed) == {"new"}
    assert set(placed["new"]) <= {node.id for node in (autophagy, *autophagy.walk())}


@pytest.mark.parametrize("refit", [False, True])
def test_a_few_more_papers_change_no_id_or_label(grown, refit):
    later = grow([*papers(), *about(TOPICS[0], 7, "more")], grown, refit=refit)
    before, after = ({node.id: node.label for node in each.nodes} for each in (grown, later))
    assert len(before.items() & after.items()) >= (0.7 if refit else 1) * len(before)
    assert "more/0" in later.members(later.named("synaptic vesicles"))


def test_a_new_topic_gets_a_cluster_that_is_marked_as_new(grown):
    later = grow([*papers(), *about(NEWCOMER, 12)], grown)
    node = later.named("genome editing")
    assert node.new and node.id not in {each.id for each in grown.nodes}
    assert len(later.members(node)) == 12
    assert not later.named("autophagy").new


def test_a_retired_id_leads_to_a_live_one(grown):
    later = grow([paper for paper in papers() if not paper.id.startswith("autophagy")], grown)
    live = {"all", *(node.id for node in later.nodes)}
    assert grown.named("autophagy").id not in live
    assert all(node.id in live or later.forest.successors_[node.id] in live for node in grown.nodes)


@pytest.mark.parametrize("refit", [False, True])
def test_a_banned_phrase_is_used_nowhere(grown, refit):
    later = grow(papers(), grown, banned=["Synaptic vesicle"], refit=refit)
    assert not any("synaptic vesicles" in node.phrases for node in later.nodes)


@pytest.mark.parametrize(
    "few",
    [
        [],
        papers()[:3],
        [Paper(id=str(number), title="Erratum") for number in range(40)],
        [Paper(id=str(number), title="—") for number in range(12)],
        [Paper(id=str(number), title=f"Xq{number}z") for number in range(400)],
    ],
    ids=["empty", "three", "all alike", "no words", "nothing shared"],
)
def test_with_too_little_to_go_on_it_says_so(few):
    first = grow(few)
    assert not first.nodes and not grow(few, first).nodes
    assert ["has no clusters" in note for note in first.forest.notes_] == [True] * bool(few)


@pytest.mark.parametrize("step", [1, 7, 11])
def test_titles_are_enough(step):
    some = [replace(paper, abstract="") for paper in papers()[::step]]
    assert len(grow(some).forest.members_) >= 0.5 * len(some)


def test_search_results_are_clustered_in_silence_and_not_by_the_query():
    hits, heard = [paper for topic in TOPICS[:5] for paper in about(topic)], []
    handler = logging.Handler()
    handler.emit = heard.append
    logging.getLogger("litgrove").addHandler(handler)
    try:
        nodes, members = cluster_results(hits, "netrin", {}, [])
    finally:
        logging.getLogger("litgrove").removeHandler(handler)
    labels = " ".join(each.label for node in nodes for each in (node, *node.walk()))
    assert "axon guidance" in labels and "netrin" not in labels
    assert set().union(*members.values()) == {paper.id for paper in hits}
    assert not heard


def test_on_the_engine_the_order_of_arrival_makes_no_difference(new_library):
    results = []
    for some in (list(samples.papers()), list(samples.papers())[::-1]):
        with new_library() as library:
            library.add_records(some)
            library.train()
            results.append((library.tree(), {paper["id"]: paper["clusters"] for paper in library.export()}))
    assert results[0] == results[1]
    assert all(results[0][1].values())


def test_a_parent_whose_papers_were_all_in_tiny_children_goes_with_them():
    hollow, sound = Topic([["hollow"]], children=[Topic([["one"]]), Topic([["two"]])]), Topic([["sound"]])
    records = blank_records(Corpus.of(Paper(id=str(number)) for number in range(4)))
    records["homes"][:, 0] = [1, 2, 3, 3]
    tree = Tree(Topic(children=[hollow, sound]), records, "", 4)
    tree.prune(least=2)
    assert tree.sizes() == {sound: 2}
