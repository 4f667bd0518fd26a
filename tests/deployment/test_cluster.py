"""One story, since a cluster is slow to start."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from indexer.library import Library
from indexer.store.covers import IndexCovers
from indexer.store.index import Index
from indexer.text.covers import Ask
from tests import samples
from tests.deployment.cluster import await_health, three_nodes

PHRASES = ("growth cone", "anchor cell", "dauer formation")


def papers(count, start=0):
    """With so many journals and authors that no shard's commonest are the library's."""
    for paper in samples.papers(count, start):
        chance = random.Random(paper.id)
        authors = [f"Author{number}, A" for number in chance.sample(range(200), 8)]
        yield replace(paper, journal=f"Journal {chance.randrange(90)}", authors=authors)


def assert_exact(library, expected):
    stored = list(library.export())
    assert sorted(paper["id"] for paper in stored) == sorted(paper.id for paper in expected)
    facets = library.search()["facets"]
    for name, values in {
        "journal": [paper.journal for paper in expected],
        "author": [author for paper in expected for author in paper.authors],
        "year": [paper.year for paper in expected],
        "topic": [category["name"] for paper in stored for category in paper["categories"]["topic"]],
    }.items():
        counts, shown = Counter(values), {each["value"]: each["count"] for each in facets[name]}
        assert shown and shown == {value: counts[value] for value in shown}
        assert sorted(shown.values()) == sorted(counts.values())[-len(shown) :]
    covers = IndexCovers(library.view().index).holding([Ask([phrase]) for phrase in PHRASES])
    assert covers == [{paper.id for paper in expected if holds(paper, phrase)} for phrase in PHRASES]
    for root in library.tree():
        assert root["size"] == sum(root["label"] in [c["name"] for c in p["categories"]["topic"]] for p in stored)


def holds(paper, phrase):
    return phrase in f"{paper.title}. {paper.abstract}".lower()


def test_counts_are_exact_over_shards_and_the_loss_of_a_node_loses_nothing(tmp_path, monkeypatch):
    with three_nodes() as members:
        urls = ", ".join(member.url for member in members)
        (tmp_path / "litgrove.toml").write_text(f'[engine]\nurl = "{urls}"\nshards = 3\n')
        library, reader, expected = Library.create(tmp_path), Library(tmp_path), list(papers(240))
        library.schemes.write_text("topic", samples.SCHEME)
        library.add_records(expected)
        first = library.train()
        assert first.outcome == "promoted", first.errors
        (tmp_path / "labels.tsv").write_text("paper-0\tAgeing\n")
        library.label("topic", tmp_path / "labels.tsv")
        assert_exact(library, expected)
        shards = library.context.store.layout.connection.request("GET", "/_cat/shards/litgrove-live", format="json")
        assert Counter(shard["prirep"] for shard in shards) == {"p": 3, "r": 3}

        # The worst node to lose is the manager that we speak to, while a new generation is being filled.
        victim, write, done = members[0], Index.write, threading.Event()

        def write_and_lose_a_node(index, changes):
            if index.name.startswith("litgrove-g") and index.name != live and victim.process.poll() is None:
                await_health(victim.url, "wait_for_status=green")
                threading.Timer(0.05, victim.process.kill).start()
            write(index, changes)

        def keep_searching():
            totals = []
            while not done.wait(0.05):
                totals.append(reader.search('"growth cone"')["total"])
            return totals

        live = library.view().index.name
        monkeypatch.setattr(Index, "write", write_and_lose_a_node)
        with ThreadPoolExecutor(1) as thread:
            searching = thread.submit(keep_searching)
            try:
                second = library.train(afresh=True)
                victim.process.wait(60)
                library.add_records(more := [paper for paper in papers(30, 240) if not holds(paper, "growth cone")])
            finally:
                done.set()
        assert set(searching.result()) == {sum(holds(paper, "growth cone") for paper in expected)}
        assert (second.outcome, second.errors) == ("promoted", [])
        assert_exact(Library(tmp_path), expected + more)
        (labelled,) = (paper for paper in library.export() if paper["id"] == "paper-0")
        assert [(each["name"], each["source"]) for each in labelled["categories"]["topic"]] == [("Ageing", "curator")]

        third = library.train()  # This one clones the live index, with two nodes.
        assert (third.outcome, third.errors) == ("promoted", [])
        assert_exact(library, expected + more)
