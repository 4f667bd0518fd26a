import orjson
import pytest

from indexer.paper import Paper
from indexer.search.papers import paper_details
from indexer.search.records import records
from indexer.search.request import SearchRequest
from indexer.search.snippets import MAX_LENGTH, MAX_SNIPPETS, membership


def shown(pieces):
    return "".join(f"[{piece.text}]" if piece.hit else piece.text for piece in pieces)


@pytest.mark.parametrize(
    ("query", "paper", "section", "text"),
    [
        ("larva unc-5", "unc5", "Abstract", "[Larvae] that lack [unc‑5](e53) coil."),
        ("mouse fitness antibod*", "tnf", "Abstract", "[Antibodies] improved the [ﬁtness] of [mice]."),
        ("growth cone", "in-abstract", "Abstract", "A [growth cone] follows a cue."),
        ("collagen", "closed", "Results", "[Collagen] fell sharply."),
        ("agar NOT myosin", "closed", "Methods", "Plates held kanamycin and [agar]."),
        ("alae", "closed", "Caption", "Arrowheads mark the [alae]."),
        ("nunez", "unc5", "Authors", "[Núñez], José Antonio"),
        ("sepsis", "tnf-spelt", "MeSH", "[Sepsis]"),
        ("script", "markup", "Abstract", "If a < b then <[script]> runs."),
        ("myosin", "unc54", "Abstract", "It has 5 domains."),
    ],
)
def test_a_snippet_marks_the_hits_and_names_its_section(ask, query, paper, section, text):
    (snippet,) = next(hit for hit in ask(query).hits if hit.paper.id == paper).snippets
    assert (snippet.section, shown(snippet.pieces)) == (section, text)


def test_titles_are_marked_as_they_were_matched(ask):
    assert "[TNFα] and [IL6] in café workers" in [shown(hit.title) for hit in ask("tnf-alpha il-6").hits]
    assert "A brighter [GFP]" in [shown(hit.title) for hit in ask("green fluorescent protein").hits]
    assert [shown(hit.title) for hit in ask("Dl", exact=True).hits] == ["[Dl] signals to Notch"]


def test_a_closed_text_shows_only_as_a_few_short_snippets(ask, shelf):
    results = ask("zebra collagen agar alae bleached")
    assert len(results.hits[0].snippets) == MAX_SNIPPETS
    (long,) = ask("zebra").hits[0].snippets
    assert "[zebra]" in shown(long.pieces)
    assert len(long.text) <= MAX_LENGTH + len("…  …")
    details = paper_details(shelf, "closed")
    given_out = [results.to_json(), details.to_json(), list(records(shelf, SearchRequest()))]
    assert details.body_withheld
    assert b"Nobody may read" not in orjson.dumps(given_out)
    assert b"Chitin thins" in orjson.dumps(given_out)
    assert "Nobody may read" in paper_details(shelf, "closed", with_closed_body=True).paper.body


def test_membership_needs_no_engine():
    paper = Paper(title="On axons", abstract="Cues guide. Growth cones turn.")
    assert shown(membership(paper, ["growth cone", "netrin"]).pieces) == "[Growth cones] turn."
    assert membership(paper, ["axon"]).section == "Title"
    assert membership(paper, ["netrin"]) is None
