from types import SimpleNamespace

import pytest
from hypothesis import given, settings

from indexer.abbreviations.dictionary import Definition, Dictionary
from indexer.search.parsing import MAX_NESTING, parse
from indexer.search.widening import Widening
from tests.search.queries import QUERIES

TNF, CONES = "tnf tnf-spelt", "in-title in-abstract"


@pytest.mark.parametrize(
    ("query", "papers"),
    [
        ("unc-5", "unc5"),  # Not unc-54, nor inside a link.
        ("UNC–5", "unc5"),
        ("unc5", "unc5"),
        ("unc-5(e53)", "unc5"),
        ("unc-5*", "unc5 unc54"),
        ("genes.example.org", "link"),
        ("TNF-α", TNF),
        ("tnf alpha", TNF),
        ("IL-6", TNF),
        ("NF-κB il1beta", "kappa kappa-spelt"),
        ('"nf-kappab" IL-1β', "kappa kappa-spelt"),
        ("alzheimer’s", "possessive"),
        ('"Alzheimer disease"', "possessive"),
        ("cafe fitness", "tnf"),
        ("antibodies mouse", TNF),
        ("antibodi*", TNF),
        ("larvae*", "unc5"),
        ("organism", "counting"),
        ("organs", "organ"),
        ("organ*", "organ counting"),
        ("shape of the organ", "organ"),
        ("growth cone", f"{CONES} apart"),
        ('"growth cones"', CONES),
        ('"resumes cone"', ""),
        ("growth NOT cue", "apart"),
        ("(myosin OR axons) NOT coil", "unc54"),
        ("myosin axons", ""),
        ("morphometry OR sepsis OR arrowheads", "organ tnf-spelt closed"),
        ("title:growth", "in-title"),
        ("abstract:growth", "in-abstract apart"),
        ("morphometry[tiab]", "organ"),
        ("sepsis[mh]", "tnf-spelt"),
        ("results:collagen methods:kanamycin caption:CB4856", "closed"),
        ("results:kanamycin", ""),
        ("journal:worm review[pt]", "unc5"),
        ("growth year:2002-2010", "in-abstract apart"),
        ("nunez", "unc5 unc54"),
        ('author:"Jose Nunez"', "unc5"),
        ("Nunez JA[au]", "unc5"),
        ("Nunez JB[au]", ""),
        ("Núñez M", "unc54"),
        ("van der Berg K[au]", "unc5"),
        ("https://doi.org/10.5555/STEER(1).2", "unc5"),
        ("PMID: 91000001", "unc5"),
        ("91000001 OR myosin", "unc5 unc54"),
        ("PMC9100", "unc5"),
        ("WBPaper00090001", "unc5"),
        ("((((", ""),
    ],
)
def test_what_a_query_finds(found, query, papers):
    assert set(found(query)) == set(papers.split())


@pytest.mark.parametrize(
    ("query", "papers"),
    [
        ("growth cone", CONES),
        ("kanamycin agar", "closed"),
        ("kanamycin bleached", ""),
        ("kanam* (agar OR bleached) year:2020", "closed"),
        ("kanam* (collagen OR bleached)", ""),
        ('"growth cone" cue', "in-abstract"),
        ("(growth cone) OR myosin", f"{CONES} unc54"),
        ("growth cone NOT title:turning", "in-title"),
        ("some more zebra", "closed"),
        ("green fluorescent protein brighter", "gfp-short"),
        ("author:nunez unc-5 coil", "unc5"),
    ],
)
def test_same_sentence(found, query, papers):
    assert set(found(query, scope="sentence")) == set(papers.split())


def test_exact_letters(found):
    assert set(found("dl")) == {"delta", "dorsal"}
    assert found("Dl", exact=True) == ["delta"]
    assert found("dl for", exact=True) == ["dorsal"]
    assert found("Antibod* mice", exact=True, scope="sentence") == ["tnf"]
    assert found("organism", exact=True) == []


def test_titles_then_phrases_rank_first(found):
    assert found("growth cone") == ["in-title", "in-abstract", "apart"]
    assert found("growth cone", sort="date") == ["in-abstract", "apart", "in-title"]


def test_abbreviations_widen_both_ways_and_can_be_turned_off(ask, found):
    every = {"gfp-defined", "gfp-short", "gfp-long"}
    assert set(found("GFP")) == set(found("gfp")) == set(found("green fluorescent protein")) == every
    assert found("yeast green fluorescent proteins") == ["gfp-short"]
    assert [(each.typed, each.added) for each in ask("GFP").expansions] == [("GFP", ["green fluorescent protein"])]
    assert set(found("GFP", expand=False)) == set(found('"GFP"')) == every - {"gfp-long"}


def test_senses_stay_apart_even_against_a_vocabulary(ask, found):
    assert found("endoplasmic reticulum") == ["er-cell"]
    assert found("estrogen receptor") == ["er-hormone"]
    (ambiguity,) = ask("then ER").ambiguities
    choices = {long: found(query) for long, query in ambiguity.senses}
    assert choices == {"endoplasmic reticulum": ["er-cell"], "estrogen receptor": ["er-hormone"]}


def test_a_short_form_that_is_a_word_does_not_flood(found):
    assert set(found("Wiskott-Aldrich syndrome")) == set(found("WAS")) == {"was-defined", "was-short"}
    assert "tnf-spelt" in found("was")


def test_in_a_large_library_one_papers_own_shorthand_is_not_trusted():
    papers = [[Definition(f"ZQ{number}", f"zinc quotient {number}")] for number in range(300)]
    papers += [[Definition("EXP", "expression"), Definition("BEST", "brief exercise stress test")]]
    papers += [[Definition("ROS", "reactive oxygen species")]] * 5
    models = SimpleNamespace(dictionary=Dictionary.build((2020, each) for each in papers), vocabulary=None)
    widening = Widening(models, typed := "best expression reactive oxygen species", expand=True)
    widening.of(parse(typed).query)
    assert [each.added for each in widening.expansions] == [["ROS"]]


def test_a_vocabulary_widens(ask, found):
    assert set(found("apoptosis")) == set(found("programmed cell death corpses")) == {"gonad", "death"}
    assert ask("apoptosis").expansions[0].source == "vocabulary"
    assert found("apoptosis", expand=False) == ["gonad"]


def test_a_list_of_ids_finds_its_papers_and_names_the_rest(ask):
    absent = [str(92_000_000 + number) for number in range(500)]
    for results in (
        ask(ids="\n".join(["PMID: 91000002", "pmc9100", *absent])),
        ask(f"91000002, PMC9100 {' '.join(absent)}"),
    ):
        assert {hit.paper.id for hit in results.hits} == {"unc5", "unc54"}
        assert results.missing_ids == absent


def test_a_misspelt_query_gets_a_suggestion_that_finds_more(ask):
    assert ask("title:Grwoth OR myosen").suggestion == "title:Growth OR myosin"
    assert ask("growth").suggestion is None
    assert ask("myosen axons").suggestion is None


@pytest.mark.parametrize("scope", ["paper", "sentence"])
def test_a_query_past_the_engines_clause_limit_still_finds_the_right_papers(found, scope):
    genes = " OR ".join(f"gen-{number}" for number in range(230))
    assert found(f"({genes} OR unc-5 OR unc-54) myosin", scope=scope) == ["unc54"]
    assert found(" ".join(f"filler{number}" for number in range(150)), scope=scope) == ["closed"]
    for count in (35, 45):  # Either side of what one request can hold.
        assert found(" OR ".join(["myosin", *(f"gen-{number}" for number in range(count))]), scope=scope) == ["unc54"]
    assert found(f"myosin NOT ({genes})", scope=scope) == ["unc54"]
    assert found("(myosin (zzz OR " * (MAX_NESTING // 2) + "encodes", scope=scope) == ["unc54"]


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(query=QUERIES)
@pytest.mark.parametrize("switches", [{}, {"scope": "sentence"}, {"scope": "sentence", "exact": True}])
def test_no_query_fails(ask, switches, query):
    results = ask(query, **switches)
    assert len(results.hits) == results.total
    assert all("".join(piece.text for piece in hit.title) == hit.paper.title for hit in results.hits)
