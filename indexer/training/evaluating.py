"""The slower measurements, which learn again and again from parts of the labels."""

from typing import Any

from indexer import progress
from indexer.categories.prediction import SchemeVerdicts
from indexer.curation.judging import all_verdicts
from indexer.live.view import View
from indexer.scheme import Scheme
from indexer.store.covers import IndexCovers
from indexer.text.corpus import Corpus
from indexer.times import now
from indexer.training.learning import answers_for_learning


def cross_validate(view: View, scheme: Scheme) -> dict[str, Any]:
    """The result is also kept, for the site to show."""
    from indexer.categories.evaluation import evaluate

    result = {"time": now(), **evaluate(*_material(view, scheme))}
    view.store.state("evaluation").put(scheme.name, result)
    return result


def study(view: View, scheme: Scheme) -> Any:
    from indexer.categories import study

    return study.study(*_material(view, scheme))


def _material(view: View, scheme: Scheme) -> tuple[Corpus, Scheme, SchemeVerdicts, IndexCovers]:
    progress.step("Reading the papers…")
    corpus = Corpus.of(entry.paper for entry in view.store.papers.active())
    answers = answers_for_learning(all_verdicts(view.store)[0], [scheme], corpus.ids)
    return corpus, scheme, answers[scheme.name], IndexCovers(view.index, frozenset(corpus.ids))
