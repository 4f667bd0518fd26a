"""The status and accuracy pages."""

import pytest

from indexer.curation.judging import judge
from tests import samples


@pytest.fixture(scope="module")
def first_run(shelf):
    """The name of the run before the labels."""
    name = shelf.status()["generation"]
    for number, field in enumerate(samples.SEEDS):
        answers = {each: "yes" if each == field else "no" for each in samples.SEEDS}
        judge(shelf.context, [f"paper-{n}" for n in range(number, 90, 3)], "topic", answers, "Ada")
    assert shelf.train().outcome == "promoted"
    return name


def test_accuracy_is_unknown_without_labels(client_of, trained, read):
    page = read(client_of(trained, "Ada").get("/accuracy"))
    assert page.text_content().count("Unknown") == 3 and not page.findall(".//svg")


def test_accuracy_has_plots_and_a_learning_curve(ada, first_run, read, post):
    assert len(read(ada.get("/accuracy")).xpath(".//table//svg")) == 9
    post(ada, "/accuracy/curve", scheme="topic")
    job = ada.application.extensions["jobs"].get("evaluate topic")
    assert job.ended.wait(600) and job.result == 0
    assert len(read(ada.get("/accuracy")).xpath('.//g[@class="micro_f1"]/circle')) > 1


def test_high_recall_is_asked_for_and_taken_back(ada, shelf, first_run, post):
    form = {"tag": "topic:Ageing", "next": "/accuracy"}
    assert "Aims at 95% from the next run" in post(ada, "/accuracy/recall", wanted="1", **form)
    assert shelf.schemes.get("topic").recall == {"Ageing": 0.95}
    post(ada, "/accuracy/recall", **form)
    assert not shelf.schemes.get("topic").recall


def test_rolling_back_and_promoting_need_the_run_that_was_offered(ada, shelf, first_run, post):
    newest = shelf.status()["generation"]
    assert "Use it anyway" in post(ada, "/status/switch", to=first_run)
    assert shelf.status()["generation"] == first_run
    assert "Reload" in post(ada, "/status/switch", 400, to=first_run)
    post(ada, "/status/switch", to=newest)
    assert shelf.status()["generation"] == newest


def test_a_held_run_tells_curators_why_and_readers_only_that(ada, client_of, shelf, first_run, read, post, monkeypatch):
    monkeypatch.setattr("indexer.training.gate.objections", lambda *_: ["Something about db.internal."])
    run = shelf.train()
    ours, theirs = (read(each.get("/status")) for each in (ada, client_of(shelf)))
    assert all(words in ours.text_content() for words in ("Held back", "db.internal", run.steps[0]["name"]))
    assert "needs attention" in theirs.text_content() and "db.internal" not in theirs.text_content()
    assert not theirs.forms
    post(ada, "/status/switch", to=run.generation)
    assert shelf.status()["generation"] == run.generation
