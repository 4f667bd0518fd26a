import random
from dataclasses import replace

import numpy as np
import pytest

from indexer.categories.classifier import Classifier
from indexer.paper import Paper
from indexer.parts import Parts
from indexer.scheme import Scheme
from indexer.text.corpus import Corpus
from tests import samples
from tests.categories.literature import SCHEME, SEEDS, f1, field_of, papers, verdicts

PAPERS, NEW = papers(), papers(600, start=1000)
BRAINS = [paper for paper in PAPERS if field_of(paper) == "Brains"]
OTHERS = [paper for paper in PAPERS if field_of(paper) != "Brains"]

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def predict(classifier, papers=NEW):
    [prediction] = classifier.predict(Corpus.of(papers)).values()
    return prediction


def stored(classifier):
    return Classifier.from_parts(Parts.from_bytes(classifier.to_parts().to_bytes()))


def on_brains(papers, answer):
    return {paper.id: {"Brains": answer} for paper in papers}


@pytest.fixture(scope="module")
def seeded(fit):
    return fit(PAPERS, SCHEME)


@pytest.fixture(scope="module")
def taught(fit):
    return fit(PAPERS, SCHEME, verdicts(PAPERS[:300]))


def test_seed_words_sort_even_the_papers_that_lack_them(seeded):
    seeds = [seed for seeds in SEEDS.values() for seed in seeds]
    silent = [paper for paper in NEW if not any(seed in paper.title + paper.abstract for seed in seeds)]
    assert len(silent) > 300
    assert f1(predict(seeded, silent), silent) > 0.6


def test_labels_help(seeded, taught):
    assert f1(predict(taught), NEW) > f1(predict(seeded), NEW) + 0.02


@pytest.mark.parametrize(
    "given",
    [
        pytest.param(verdicts(PAPERS[:1]), id="one paper"),
        pytest.param(verdicts(PAPERS[:6]), id="a few papers"),
        pytest.param(verdicts(BRAINS), id="all from one category"),
        pytest.param({paper.id: {field_of(paper): True} for paper in PAPERS[:200]}, id="all positive"),
        pytest.param(on_brains(BRAINS[:80], True), id="a list of yes"),
        pytest.param(on_brains(OTHERS[:80], False), id="a list of no"),
        pytest.param(on_brains(BRAINS[:100], True) | on_brains(OTHERS[:5], False), id="mostly yes"),
    ],
)
def test_scant_or_one_sided_labels_do_no_harm(fit, seeded, given):
    assert f1(predict(fit(PAPERS, SCHEME, given)), NEW) > f1(predict(seeded), NEW) - 0.02


def test_a_list_of_papers_is_enough_for_a_category_with_no_seed_words(fit):
    sample = list(samples.papers(600))
    wanted = np.array([samples.field_of(paper.id) == "Ageing" for paper in sample])
    given = {paper.id: {"Ours": True} for paper, yes in zip(sample[:150], wanted, strict=False) if yes}
    chosen = fit(sample, Scheme("scope", "Scope", {"Ours": []}), given).predictions_["scope"].chosen[:, 0]
    assert (chosen == wanted).mean() > 0.9


def test_probabilities_mean_what_they_say(taught):
    prediction = predict(taught)
    truth = np.array([list(each.values()) for each in verdicts(NEW).values()])
    assert prediction.probabilities[prediction.chosen].mean() == pytest.approx(
        truth[prediction.chosen].mean(), abs=0.06
    )


def test_a_labelled_paper_is_predicted_without_its_label(fit):
    chance = random.Random(0)
    given = {paper.id: {"Luck": chance.random() < 0.5} for paper in PAPERS[:300]}
    chosen = fit(PAPERS, Scheme("luck", "Luck", {"Luck": []}), given).predictions_["luck"].chosen[:300, 0]
    assert np.mean(chosen == [each["Luck"] for each in given.values()]) < 0.6


def test_the_order_of_the_papers_changes_nothing(fit, taught):
    backwards = fit(PAPERS[::-1], SCHEME, verdicts(PAPERS[:300]))
    assert np.array_equal(
        backwards.predictions_["topic"].probabilities[::-1], taught.predictions_["topic"].probabilities
    )
    assert backwards.teaching_ == taught.teaching_


def test_a_stored_model_gives_the_same_answers(taught):
    again = predict(stored(taught), PAPERS[200:400])
    assert again.probabilities == pytest.approx(taught.predictions_["topic"].probabilities[200:400], abs=1e-4)


def test_new_papers_leave_the_others_as_they_were_and_new_labels_are_learned(fit, seeded, taught):
    weekly = fit(PAPERS + NEW[:6], SCHEME, verdicts(PAPERS[:300]), stored(taught)).predictions_["topic"]
    assert weekly.probabilities[:600] == pytest.approx(taught.predictions_["topic"].probabilities, abs=1e-4)
    relearned = fit(PAPERS, SCHEME, verdicts(PAPERS[:300]), stored(seeded)).predictions_["topic"]
    assert relearned.probabilities == pytest.approx(taught.predictions_["topic"].probabilities, abs=1e-4)


@pytest.mark.parametrize("at_least_one", [False, True])
def test_a_category_that_matched_nothing_takes_its_first_paper(fit, at_least_one):
    scheme = Scheme("rock", "Rock", {"Volcanoes": ["magma"], **SEEDS}, at_least_one)
    before, new = fit(PAPERS, scheme), Paper(id="new", title="Magma", abstract="We sampled magma.")
    assert predict(before, [new]).chosen[0, 0]
    after = fit([*PAPERS, new], scheme, previous=before)
    assert np.flatnonzero(after.predictions_["rock"].chosen[:, 0]).tolist() == [600]
    assert "Volcanoes" in before.notes_[0] and "Volcanoes" not in " ".join(after.notes_)


def test_papers_with_fewer_or_more_fields_than_the_library_are_sorted(fit):
    def truth(papers):
        return [list(samples.SEEDS).index(samples.field_of(paper.id)) for paper in papers]

    scheme, sample = Scheme("topic", "Topic", samples.SEEDS, True), list(samples.papers())
    whole = [replace(paper, body=paper.abstract * 9 + " It was so." * 50, mesh=["Animals"]) for paper in sample]
    titles = [Paper(id=paper.id, title=paper.title) for paper in sample]
    for library, new in (whole, sample), (whole, titles), (sample, whole), (titles, sample):
        assert np.mean(predict(fit(library, scheme), new).probabilities.argmax(axis=1) == truth(new)) > 0.95


def test_gene_names_and_short_words_are_seeds(fit):
    scheme = Scheme("gene", "Gene", {"Netrin": ["unc-5"], "Myosin": ["unc-54"], "Sex": ["XO"], "TNF": ["TNF alpha"]})
    titles = ["UNC-5 steers axons", "Muscle needs unc-54", "XO animals are male", "TNFα kills", "unc-6 and 5 others"]
    classifier = fit([Paper(id=title, title=title) for title in titles], scheme)
    assert np.array_equal(classifier.predictions_["gene"].chosen, np.eye(5, 4))


def test_a_category_can_ask_for_recall(fit):
    titles, new = ([replace(paper, abstract="") for paper in each] for each in (PAPERS, NEW))
    schemes = SCHEME, replace(SCHEME, recall={"Brains": 0.95})
    usual, found = (predict(fit(titles, each, verdicts(PAPERS)), new).chosen[::4, 0].mean() for each in schemes)
    assert usual < 0.88 < found


def test_suggestions_are_unlabelled_doubtful_papers(taught):
    suggested = [int(id) for id in taught.teaching_["topic"]]
    sureness = taught.predictions_["topic"].probabilities.max(axis=1)
    assert min(suggested) >= 300 and len(set(suggested)) == len(suggested)
    assert sureness[suggested[:30]].mean() < sureness[300:].mean()


@pytest.mark.parametrize("count", [0, 1, 3])
@pytest.mark.parametrize("labelled", [0, 3])
def test_a_tiny_library_goes_by_its_seeds_and_says_what_is_missing(fit, count, labelled):
    sample = list(samples.papers(count))
    scheme = Scheme("topic", "Topic", samples.SEEDS | {"Volcanoes": ["magma"]}, True)
    given = {paper.id: {samples.field_of(paper.id): True} for paper in sample[:labelled]}
    classifier = stored(learned := fit(sample, scheme, given))
    assert np.array_equal(predict(classifier, sample).chosen, np.eye(count, 4))
    assert "Volcanoes" in " ".join(learned.notes_) and "Add more papers" in " ".join(learned.notes_)


def test_titles_alone_and_an_empty_scheme_are_named(fit):
    notes = fit([replace(paper, abstract="") for paper in PAPERS], Scheme("topic", "Topic", {})).notes_
    assert "no categories" in notes[0] and "No paper has an abstract" in notes[1]


def test_evidence_is_the_papers_own_words(fit):
    classifier = stored(fit(list(samples.papers()), Scheme("topic", "Topic", samples.SEEDS, True)))
    sentence = "Loss of daf-2 rewires the Nervous Systems of mutants."
    paper = Paper(title="A study", abstract=f"Little is known. {sentence} It shortens lifespan by dauer formation.")
    words, found, from_body = classifier.explain(paper, "topic", "Neurobiology")
    assert (words[0], found, from_body) == ("Nervous Systems", sentence, False)
    assert {"lifespan", "daf-2"} <= set(classifier.explain(paper, "topic", "Ageing").words)
    in_body = classifier.explain(Paper(title="A study", body=paper.abstract), "topic", "Neurobiology")
    assert (in_body.sentence, in_body.from_body) == (sentence, True)
    assert classifier.explain(Paper(title="?"), "topic", "Ageing") == ([], "", False)
