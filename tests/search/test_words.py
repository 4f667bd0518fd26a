import random

import pytest

import mappings
from indexer.text.sentences import sentences
from indexer.text.words import exact_terms, terms

TEXT = (
    "DAF-2 daf‑16 daf–2(e1370) TNFα NF-κB Δ9 ∆F508 5 µM Ca2+ 3′-UTR a_b p<0.05 37°C Parkinson's disease Crohn’s "
    "disease Alzheimer's. (Down's) it's Müller Ångström Straße Łódź œstrus eﬀect ﬁtness soft\u00adhyphen no\u00a0break "
    "thin\u2009space figure\u2007space m² CO₂ ½ Ⅳ 中文 рак 한국어 ά ϑ İzmir studies flies dies species boxes axes "
    "processes viruses virus analysis RAS ROS AIDS SARS genes branches miRNAs p53s 1990s lenses news "
    "https://example.org/gene/unc-5?x=1 and http://example.org."
)


@pytest.fixture
def analysed(shelf):
    def analyse(analyser, text):
        reply = shelf.index.connection.request(
            "POST", f"/{shelf.index.name}/_analyze", {"analyzer": analyser, "text": text}
        )
        return [token["token"] for token in reply["tokens"]]

    return analyse


def test_python_splits_words_as_the_engine_does(analysed):
    irregular = " ".join(mappings.load("analysis")["filter"]["irregular_plurals"]["rules"])
    assert terms(f"{TEXT} {irregular}") == analysed("biology", f"{TEXT} {irregular}")
    assert exact_terms(TEXT) == analysed("exact", TEXT)


def test_they_agree_on_random_text(analysed):
    parts = [*"aeiuxsss2S -.(αΒéøﬁ/+", "ies", "ches", "es", "virus", "'s ", " "]
    text = "".join(random.Random(1).choices(parts, k=12_000)) + "."
    assert terms(text) == analysed("biology", text)
    assert exact_terms(text) == analysed("exact", text)


def test_plurals_are_singulars_and_nothing_more():
    assert terms("organisms studies boxes viruses mice RAS AIDS analysis") == (
        ["organism", "study", "box", "virus", "mouse", "ras", "aids", "analysis"]
    )


def test_sentences():
    expected = ["As Li et al. 2001 saw in C. elegans (Fig. 2), it was 0.5.", "daf-2 was not.", "Why?", "α-Actin bound"]
    assert sentences(" ".join(expected) + "\nNext") == [*expected, "Next"]
