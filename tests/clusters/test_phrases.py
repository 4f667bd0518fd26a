import numpy as np
import pytest

from indexer.clusters.phrasebook import Phrasebook, Wording
from indexer.paper import Paper
from indexer.text.corpus import Corpus
from indexer.text.vocabulary import Vocabulary
from tests.clusters.literature import TOPICS, about, grow, papers


def concepts(*sentences, synonyms=None):
    """Each concept's forms, by its label."""
    corpus = Corpus.of(Paper(id=str(at), title=text, abstract=text) for at, text in enumerate(sentences * 3))
    book = Phrasebook(corpus, np.arange(len(corpus)), Wording(synonyms or {}, Vocabulary(), []))
    return {book.forms(each)[0]: book.forms(each) for each in range(len(book.quality))}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("neurotransmitter transporters", "transport of neurotransmitters"),
        ("tumor growth", "tumour growth"),
        ("Caenorhabditis elegans", "C. elegans"),
        ("wnt signaling", "wnt signalling"),
    ],
)
def test_variants_are_one_phrase_in_its_commonest_form(one, other):
    assert concepts(f"On {one}.", f"About {one}.", f"On {other}.")[one] == [one, other]


def test_an_abbreviation_is_shown_in_full():
    found = concepts("On RNA interference (RNAi).", *["On RNAi."] * 4, synonyms={"RNAi": "RNA interference"})
    assert found == {"RNA interference": ["RNA interference", "RNAi"]}


def test_papers_with_only_the_short_form_join_the_long_one():
    long, short = (about([name, "argonautes", "dicer"], 15) for name in ("RNA interference", "RNAi"))
    grown = grow([*papers(), *long, *short], synonyms={"RNAi": "RNA interference"})
    assert {"RNAi/0", "RNA interference/0"} <= grown.members(grown.named("RNA interference"))


@pytest.mark.parametrize(
    ("sentence", "whole"),
    [
        ("Autophagy protects the retina.", {"autophagy", "retina"}),
        ("On type 2 diabetes.", {"type 2 diabetes"}),
        ("On long non-coding RNAs.", {"long non-coding RNAs"}),
        ("On daf-2 in meiosis I.", {"daf-2", "meiosis I"}),
        ("On Parkinson's disease in China.", {"Parkinson's disease"}),
        ("A randomized controlled trial in critically ill patients.", set()),
        ("Western blot of people living with dementia.", {"dementia"}),
        ("Adverse effects in in-patients.", set()),
    ],
)
def test_only_whole_noun_phrases_are_candidates(sentence, whole):
    found = concepts(sentence, "So autophagy is.") if "Autophagy" in sentence else concepts(sentence)
    assert set(found) == whole


def test_title_case_does_not_reach_a_label():
    assert set(concepts("On Axon Guidance in Drosophila", "On axon guidance in Drosophila")) == {
        "axon guidance",
        "Drosophila",
    }


def test_seed_words_steer_the_choice_of_name():
    twins = [
        Paper(id=f"twin{at}", title="On telomerase and shelterin", abstract="The shelterin binds to telomerase.")
        for at in range(30)
    ]
    for seed in ("telomerase", "shelterin"):
        assert grow([*papers(), *twins], seeds=[seed]).named(seed).label.startswith(seed)


def test_a_categorys_own_name_is_no_label():
    assert TOPICS[9][0] not in grow(papers(), subject="Autophagy").names
