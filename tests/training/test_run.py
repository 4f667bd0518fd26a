import random
from dataclasses import replace

import pytest

from indexer.categories.classifier import Classifier
from indexer.curation.judging import judge
from indexer.errors import NotFoundError
from indexer.paper import Paper
from indexer.training import publishing
from indexer.training.learning import Lesson
from tests import samples


def ids(library):
    return {paper["id"] for paper in library.export()}


def label(library, numbers):
    for field in samples.TOPICS:
        papers = [id for number in numbers if samples.field_of(id := f"paper-{number}") == field]
        judge(
            library.context, papers, "topic", {name: "yes" if name == field else "no" for name in samples.TOPICS}, "a"
        )


@pytest.mark.parametrize(
    "papers",
    [[], list(samples.papers(3)), [Paper(id=paper.id, title=paper.title) for paper in samples.papers(60)]],
    ids=["empty", "three papers", "titles"],
)
def test_a_poor_library_trains_and_says_what_is_missing(library, papers):
    library.schemes.write_text("topic", samples.SCHEME + '"Volcanoes" = ["magma"]\n')
    library.add_records(papers)
    for _ in range(2):
        run = library.train()
        assert (run.outcome, run.errors) == ("promoted", [])
        assert ("Volcanoes" if papers else "no papers") in " ".join(run.notes)
    assert [root["label"] for root in library.tree()] == [*samples.TOPICS, "Volcanoes"]


def test_with_no_scheme_there_is_one_tree(library):
    library.add_records(samples.papers())
    library.train()
    (root,) = library.tree()
    assert root["size"] == 240 and len(root["children"]) >= 3


def test_the_order_of_adding_does_not_matter(library, trained):
    papers = list(samples.papers())
    random.Random(1).shuffle(papers)
    library.schemes.write_text("topic", samples.SCHEME)
    for part in (papers[:100], papers[100:]):
        library.add_records(part)
    library.train()

    def results(library):
        return {paper["id"]: (paper["categories"], paper["clusters"]) for paper in library.export()}, library.tree()

    assert results(library) == results(trained)


@pytest.mark.parametrize("afresh", [False, True])
def test_what_arrives_during_a_run_is_in_its_generation(sorted_library, monkeypatch, afresh):
    cluster = Lesson.cluster

    def meanwhile(*arguments):
        sorted_library.add_records([*samples.papers(1, start=900), replace(next(samples.papers()), title="Revised")])
        sorted_library.remove("paper-1")
        judge(sorted_library.context, ["paper-2"], "topic", {"Development": "yes"}, "ana")
        cluster(*arguments)

    monkeypatch.setattr(Lesson, "cluster", meanwhile)
    run = sorted_library.train(afresh)
    papers = {paper["id"]: paper for paper in sorted_library.export()}
    assert sorted_library.status()["generation"] == run.generation
    assert papers["paper-900"]["categories"]["topic"] and "paper-1" not in papers
    assert papers["paper-0"]["title"] == "Revised"
    assert papers["paper-2"]["categories"]["topic"][0]["source"] == "curator"


def test_rollback_keeps_what_came_since_and_promote_undoes_it(sorted_library):
    first = sorted_library.status()["generation"]
    with pytest.raises(NotFoundError):
        publishing.rollback(sorted_library.context)
    second = sorted_library.train().generation
    sorted_library.add_records(samples.papers(1, start=900))
    label(sorted_library, [900])
    assert publishing.rollback(sorted_library.context).name == first
    (late,) = sorted_library.export("10.5555/sample.900")
    assert late["categories"]["topic"][0]["source"] == "curator"
    assert publishing.promote(sorted_library.context).name == second
    assert len(ids(sorted_library)) == 241


def test_a_clearly_worse_model_is_held_until_a_person_promotes_it(sorted_library, monkeypatch):
    label(sorted_library, range(150))
    live, fit = sorted_library.train().generation, Classifier.fit

    def confused(*arguments):
        classifier = fit(*arguments)
        names, probabilities, chosen = classifier.predictions_["topic"]
        swapped = type(classifier.predictions_["topic"])(names, probabilities[:, ::-1], chosen[:, ::-1])
        classifier.predictions_["topic"] = swapped
        return classifier

    monkeypatch.setattr(Classifier, "fit", confused)
    run = sorted_library.train()
    status = sorted_library.status()
    assert (run.outcome, status["generation"], status["waiting"]) == ("held", live, run.generation)
    assert "clearly worse" in status["warnings"][0]
    publishing.promote(sorted_library.context)
    assert (sorted_library.status()["generation"], sorted_library.status()["warnings"]) == (run.generation, [])


def test_a_failed_run_is_reported_and_old_generations_are_cleared(sorted_library, monkeypatch):
    store = sorted_library.context.store
    for _ in range(2):
        live = sorted_library.train().generation
    monkeypatch.setattr(Lesson, "cluster", lambda *_: 1 / 0)
    assert sorted_library.train().outcome == "failed"
    status = sorted_library.status()
    assert status["generation"] == live and "ZeroDivisionError" in status["warnings"][0]
    kept = {generation.index for generation in store.generations.all()}
    assert len(kept) == 2 and len(store.layout.survey()) == 5 + len(kept)
    assert {model["generation"] for model in store.layout.index("models").scan(fields=["generation"])} == kept


@pytest.mark.parametrize("cache", ["kept", "damaged", "of another run"])
def test_a_weekly_run_learns_from_the_papers_as_they_are_now(sorted_library, monkeypatch, cache):
    library, path = sorted_library, sorted_library.folder / "cache/corpus.npz"
    if cache == "damaged":
        path.write_bytes(path.read_bytes()[:5000])
    elif cache == "of another run":
        library.train()
        publishing.rollback(library.context)
    library.add_records([replace(next(samples.papers(1)), abstract="Zymogen granules."), *samples.papers(5, 240)])
    library.remove("paper-7")
    corpora, classify = [], Lesson.classify
    monkeypatch.setattr(
        Lesson, "classify", lambda lesson, *rest: (corpora.append(lesson.corpus), classify(lesson, *rest))
    )
    assert library.train().outcome == "promoted"
    assert set(corpora[0].ids) == ids(library) and len(corpora[0]) == 244
    assert corpora[0].counts("abstract", corpora[0].columns_for({"zymogen": 0})).sum() == 1
