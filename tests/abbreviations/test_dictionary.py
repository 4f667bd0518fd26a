import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.abbreviations.dictionary import COLUMNS, Definition, Dictionary, defined, sense_key, short_key
from indexer.abbreviations.recogniser import Recogniser
from indexer.paper import Paper


def build(*uses):
    """From a short form, a long form and a number of papers."""
    return Dictionary.build(
        (2000 + paper % 2, [Definition(short, long)]) for short, long, papers in uses for paper in range(papers)
    )


@pytest.fixture(scope="module")
def dictionary():
    built = build(
        ("ER", "endoplasmic reticulum", 6),
        ("ER", "estrogen receptor", 3),
        ("ERs", "oestrogen receptors", 1),
        ("RNAi", "RNA interference", 1),
        ("CAT", "catalase", 9),
    )
    return Dictionary.from_json(orjson.loads(orjson.dumps(built.to_json())))


def test_senses_stay_apart(dictionary):
    senses = dictionary.senses_of("ER")
    assert [(each.long, each.papers, each.dominant) for each in senses] == [
        ("endoplasmic reticulum", 6, False),
        ("estrogen receptor", 4, False),
    ]
    assert senses[1].years == {2000: 3, 2001: 1}
    assert sense_key("ERs", "Oestrogen receptors") in senses[1].keys


@pytest.mark.parametrize(
    ("short", "one", "other", "senses"),
    [
        ("TNF", "tumor necrosis factor", "Tumour Necrosis Factors", 1),
        ("TGF-β", "transforming growth factor-β", "transforming growth factor beta", 1),
        ("lncRNA", "long non-coding RNA", "long noncoding RNA", 1),
        ("EMT", "epithelial-mesenchymal transition", "epithelial to mesenchymal transition", 1),
        ("T2D", "type 2 diabetes", "type II diabetes", 1),
        ("CNN", "convolutional neural network", "convolution neural network", 1),
        ("RNAi", "RNA interference", "RNA-mediated interference", 1),
        ("MRI", "magnetic resonance imaging", "MR imaging", 1),
        ("GBM", "glioblastoma", "glioblastoma multiforme", 1),
        ("CAS", "carotid artery stenting", "carotid artery stenosis", 2),
        ("OH", "orthostatic hypotension", "orthostatic hypertension", 2),
        ("IR", "insulin resistance", "insulin receptor", 2),
    ],
)
def test_only_spellings_are_merged(short, one, other, senses):
    found = build((short, one, 3), (short, other, 2)).senses_of(short)
    assert len(found) == senses and found[0].long == one and sum(each.papers for each in found) == 5


@pytest.mark.parametrize(
    ("short", "papers", "dominant"),
    [
        ("ABC", [1], True),
        ("AB", [2], False),
        ("AB", [3], True),
        ("ABC", [17, 3], True),
        ("ABC", [16, 4], False),
        ("ABC", [9, 1, 1, 1], True),
        ("ABC", [2, 1], False),
    ],
)
def test_a_sense_must_dominate_clearly(short, papers, dominant):
    longs = ["apical body cell", "axon branch count", "actin binding core", "anterior bud cavity"]
    senses = build(*((short, long, count) for long, count in zip(longs, papers, strict=False))).senses_of(short)
    assert [each.dominant for each in senses] == [dominant] + [False] * (len(papers) - 1)


def test_a_word_is_no_synonym(dictionary):
    assert dictionary.senses_of("CAT")[0].is_word
    assert dictionary.synonyms() == {"RNAi": "RNA interference"}


def test_looking_up_both_ways(dictionary):
    assert dictionary.senses_of("rnai")[0].long == "RNA interference"
    assert dictionary.senses_of("XYZ") == dictionary.shorts_for("reticulum") == []
    assert [each.long for each in dictionary.shorts_for("Oestrogen receptors")] == ["estrogen receptor"]
    assert [entry.short for entry in dictionary.search("reticulum")] == ["ER"]
    assert [entry.short for entry in dictionary.search("rn")] == ["RNAi"]
    assert [entry.short for entry in dictionary.search("", limit=2)] == ["ER", "CAT"]
    assert dictionary.search("???") == []


def test_rows(dictionary):
    assert list(dictionary.rows("catalase")) == [
        COLUMNS,
        ("CAT", "catalase", "9", "yes", "yes", "", "2000: 5; 2001: 4"),
    ]
    assert len(list(dictionary.rows())) == 5


def test_short_keys():
    assert short_key("miRNAs") == short_key("miRNA") and short_key("TNF-α") == short_key("TNFalpha")
    assert short_key("AIDS") != short_key("AID")


def test_a_paper_counts_once_for_a_sense():
    paper = Paper(title="RNA interference (RNAi) in flies", abstract="We used RNA Interference (RNAi) twice.")
    assert defined(Recogniser.load(), [paper, Paper()]) == [[("RNAi", "RNA interference")], []]
    both = [Definition("TNF", "tumor necrosis factor"), Definition("TNF", "tumour necrosis factor")]
    [sense] = Dictionary.build([(None, both)]).senses_of("TNF")
    assert (sense.papers, sense.years) == (1, {})


_longs = st.lists(
    st.sampled_from(["cell", "Cells", "of", "α", "(x)", "body", "cb", "-", "2", "ii"]), min_size=1, max_size=4
)
_definitions = st.builds(Definition, st.sampled_from(["CB", "CBs", "C-B", "α", "c"]), _longs.map(" ".join))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(_definitions, max_size=3), max_size=12))
def test_each_definition_is_in_one_sense_whatever_the_order(papers):
    built = Dictionary.build((2000, each) for each in papers)
    for short, long in (each for paper in papers for each in paper):
        assert any(sense_key(short, long) in sense.keys for sense in built.senses_of(short))
    assert Dictionary.build((2000, each) for each in reversed(papers)) == built
