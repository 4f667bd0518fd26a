"""The slower measurements, which learn again and again from parts of the labels."""

from typing import Any

from indexer import progress
from indexer.categories import validation
from indexer.categories.study import study
from indexer.curation.judging import all_verdicts
from indexer.live.view import View
from indexer.scheme import Scheme
from indexer.store.covers import IndexCovers
from indexer.text.corpus import Corpus
from indexer.times import now
from indexer.training.accuracy import accuracy
from indexer.training.learning import answers_for_learning


def evaluate(view: View, scheme: Scheme, with_study: bool = False) -> dict[str, Any]:
    """Cross-validation and the learning curve, which are also kept for the site to show.

    Beside them are `random` and `later`, as `accuracy` gives them, and on request the `study`.
    """
    verdicts = all_verdicts(view.store)[0]
    judged = answers_for_learning(verdicts, [scheme], list(verdicts))[scheme.name]
    corpus = _read(view) if judged else Corpus.of(())
    material = corpus, scheme, judged, IndexCovers(view.index, frozenset(corpus.ids))
    result = {"time": now(), **validation.evaluate(*material)}
    view.store.state("evaluation").put(scheme.name, result)
    live = accuracy(view, scheme) if judged and view.generation.name else {}
    result |= {name: live.get(name) for name in ("random", "later")}
    return result | ({"study": study(*material)} if with_study else {})


def _read(view: View) -> Corpus:
    progress.step("Reading the papers…")
    return Corpus.of(entry.paper for entry in view.store.papers.active())
