from dataclasses import replace

import numpy as np
import pytest

from indexer.categories.evaluation import UNKNOWN, clearly_worse, report, score
from indexer.categories.prediction import Prediction
from indexer.categories.study import study
from indexer.categories.validation import advice, evaluate
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers
from tests.categories.literature import SCHEME, field_of, papers, verdicts

PAPERS = papers(300)


def material(papers, given):
    corpus = Corpus.of(papers)
    return corpus, SCHEME, given, CorpusCovers(corpus)


def prediction(chosen):
    return Prediction(["A", "B", "C"][: len(chosen[0])], np.array(chosen, dtype=float), np.array(chosen, dtype=bool))


def test_scores_have_counts_and_wilsons_intervals():
    result = score([(True, True)] * 8 + [(True, False)] * 2 + [(False, True)] * 8 + [(False, False)] * 5)
    assert (result["verdicts"], result["found"], result["wrong"], result["missed"]) == (23, 8, 2, 8)
    assert result["precision"] == pytest.approx({"value": 0.8, "low": 0.490, "high": 0.943}, abs=0.001)
    assert result["f1"]["low"] < result["f1"]["value"] == pytest.approx(16 / 26)
    assert score([])["f1"] is None


def test_only_verdicts_count_as_truth():
    guesses = prediction([[1, 1], [1, 1]])
    assert report(guesses, ["x", "y"], {})["remarks"] == [UNKNOWN]
    assert report(guesses, ["x", "y"], {"x": {"A": True}})["micro"]["verdicts"] == 1
    assert evaluate(*material(PAPERS, {}))["remarks"] == [UNKNOWN]


def test_small_and_overlapping_categories_are_named():
    given = {str(n): {"A": n < 12, "B": n < 30, "C": n == 39} for n in range(40)}
    small, overlap = report(prediction([list(each.values()) for each in given.values()]), list(given), given)["remarks"]
    assert "C (1)" in small and overlap.startswith("A overlaps B")


def test_only_a_clear_drop_is_clearly_worse():
    given = {str(n): {"A": n % 2 == 0} for n in range(100)}

    def wrong_on(count):
        return prediction([[(n % 2 == 0) != (n < count)] for n in range(100)]), list(given)

    assert "0.70" in clearly_worse(wrong_on(30), wrong_on(0), given)
    assert clearly_worse(wrong_on(12), wrong_on(10), given) is None


def test_the_curve_runs_from_no_labels_to_all():
    result = evaluate(*material(PAPERS, verdicts(PAPERS[:160])))
    assert [point["labels"] for point in result["curve"]] == [0, 10, 20, 40, 80, 160]
    assert (
        result["curve"][0]["micro_f1"]
        < result["curve"][-1]["micro_f1"]
        == pytest.approx(result["micro"]["f1"]["value"])
    )


@pytest.mark.parametrize(
    ("scores", "start"), [([0.5, 0.6, 0.7, 0.75], "More labels would"), ([0.5, 0.8, 0.8, 0.8], "More labels of")]
)
def test_the_advice_follows_the_slope(scores, start):
    curve = [{"labels": n, "micro_f1": f1, "macro_f1": f1} for n, f1 in zip((0, 100, 200, 400), scores, strict=True)]
    assert advice(curve).startswith(start)


def test_the_study_tests_each_year_and_ranks_the_fields():
    sample = [replace(paper, journal=field_of(paper)) for paper in PAPERS]
    result = study(*material(sample, verdicts(sample)))
    periods = [(each["name"], each["trained_on"], each["tested_on"]) for each in result["periods"]]
    assert periods == [("2016", 100, 100), ("2017", 200, 100), ("all", 200, 200)]
    assert [field["name"] for field in result["fields"]] == ["journal", "abstract", "title"]
    assert result["fields"][0]["f1"] == {"naive Bayes": 1, "decision list": 1, "SVM": 1}
    overall = result["periods"][-1]["f1"]
    assert overall["keywords"] < 0.6 < overall["litgrove"]


def test_the_study_uses_folds_without_years_and_needs_labels():
    undated = [replace(paper, year=None) for paper in PAPERS[:60]]
    result = study(*material(undated, verdicts(undated)))
    assert not result["by_year"] and result["periods"][-1]["tested_on"] == 60
    assert study(*material(PAPERS, verdicts(PAPERS[:5]))) is None
