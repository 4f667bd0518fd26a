import pytest

from indexer.curation.editing import all_edits, edit_clusters, undo_edit
from indexer.errors import InputError, NotFoundError
from indexer.taxonomy import Edit, Node, Taxonomy
from tests import samples


def nodes(library):
    def walk(node):
        return [node, *(each for child in node["children"] for each in walk(child))]

    return {node["id"]: node for root in library.tree() for node in walk(root)}


def members(library, cluster):
    return {paper["id"] for paper in library.export(cluster=cluster)}


def test_every_kind_of_edit_outlives_retraining(sorted_library, litgrove):
    library = sorted_library
    roots = {root["id"]: root["children"] for root in library.tree()}
    renamed, hidden = roots["topic:Ageing"][:2]
    merged, kept = roots["topic:Development"][:2]
    left = roots["topic:Neurobiology"][0]
    named = next(node for node in nodes(library).values() if " · " in node["label"])
    paper, banned = min(members(library, left["id"])), named["label"].split(" · ")[0]
    both = members(library, merged["id"]) | members(library, kept["id"])
    for edit in (
        Edit("rename", renamed["id"], label="Our own name"),
        Edit("hide", hidden["id"]),
        Edit("merge", merged["id"], kept["id"]),
        Edit("take_out", left["id"], paper),
        Edit("ban", phrases=[banned.upper()]),
    ):
        edit_clusters(library.context, edit)
    litgrove(library, "clusters", "add", "topic:Ageing", "RNA interference", "--label", "Screens")
    added = all_edits(library.context)[-1].cluster

    def check():
        now = nodes(library)
        assert now[renamed["id"]]["label"] == "Our own name"
        assert not {hidden["id"], merged["id"]} & now.keys()
        assert not {hidden["label"], merged["label"]} & {node["label"] for node in now.values()}
        assert len(both & members(library, kept["id"])) >= 0.9 * len(both)
        assert paper not in members(library, left["id"])
        assert all(banned not in node["label"].split(" · ") for node in now.values())
        holding = {each["id"] for each in library.export(category="topic:Ageing") if "RNAi" in each["abstract"]}
        assert now[added]["label"] == "Screens" and members(library, added) == holding

    check()
    library.add_records(samples.papers(12, 240))
    for afresh in (False, True):
        assert library.train(afresh=afresh).outcome == "promoted"
        check()
        assert all(banned not in node["phrases"] for node in nodes(library).values())

    undo_edit(library.context, all_edits(library.context)[1].id)
    assert hidden["id"] in nodes(library)


def test_an_edit_that_makes_no_sense_is_refused(trained):
    (one, two, *_), (elsewhere, *_) = (root["children"] for root in trained.tree()[:2])
    root = trained.tree()[0]["id"]
    for edit in (
        Edit("rename", one["id"], label=two["label"].upper()),
        Edit("rename", one["id"], label=" "),
        Edit("hide", root),
        Edit("hide", "nothing"),
        Edit("merge", one["id"], one["id"]),
        Edit("merge", one["id"], elsewhere["id"]),
        Edit("take_out", one["id"], "nobody"),
        Edit("add", target=root, phrases=["?!"]),
        Edit("ban", phrases=["word"] * 41),
    ):
        with pytest.raises((InputError, NotFoundError)):
            edit_clusters(trained.context, edit)
    assert not all_edits(trained.context)


def test_banning_a_clusters_only_phrase_dissolves_it():
    root = Node("all", "All", [], [Node("1", "junk", ["junk"], [Node("2", "sleep", ["sleep"])])])
    taxonomy = Taxonomy({"roots": [root.to_json()]}, [Edit("ban", phrases=["Junk"])])
    assert [node.id for node in taxonomy.path("2")] == ["all", "2"]
    assert taxonomy.shown(["paper"], ["1", "2"]) == ["2"]
