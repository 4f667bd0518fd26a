"""How right the live categories are, by the curators' verdicts."""

from typing import Any

import numpy as np

from indexer.categories.evaluation import report, score
from indexer.categories.prediction import Prediction
from indexer.curation.judging import all_verdicts
from indexer.live.view import View
from indexer.scheme import Scheme
from indexer.store.documents import Findings
from indexer.store.index import EVERYTHING
from indexer.verdicts import standing

_JUDGED = {"bool": {"should": [{"exists": {"field": field}} for field in ("curator_yes", "curator_no")]}}


def stored_prediction(view: View, scheme: Scheme, judged_only: bool = False) -> tuple[Prediction, list[str]]:
    """The generation's own view, and its rows' ids. It saw no paper's label before predicting that paper."""
    tags = [scheme.tag(category) for category in scheme.categories]
    ids, probabilities, chosen = [], [], []
    fields = ["id", "probability", "model_categories"]
    for document in view.index.scan(_JUDGED if judged_only else EVERYTHING, fields, size=5000):
        findings = Findings.from_document(document)
        ids.append(document["id"])
        probabilities.append([findings.probabilities.get(tag, 0.0) for tag in tags])
        chosen.append([tag in findings.chosen for tag in tags])
    shape = len(ids), len(tags)
    arrays = np.array(probabilities).reshape(shape), np.array(chosen, dtype=bool).reshape(shape)
    return Prediction(list(scheme.categories), *arrays), ids


def accuracy(view: View, scheme: Scheme) -> dict[str, Any]:
    """`report` scores all verdicts; `random` those on randomly drawn papers; `later` those given since the run."""
    prediction, ids = stored_prediction(view, scheme)
    verdicts, _ = all_verdicts(view.store)
    columns = {category: column for column, category in enumerate(scheme.categories)}
    answers: dict[str, dict[str, bool]] = {}
    random, later = [], []
    for row, id in enumerate(ids):
        for verdict in standing(verdicts.get(id, ())).values():
            if verdict.scheme == scheme.name and verdict.category in columns and verdict.answer != "unsure":
                yes = answers.setdefault(id, {})[verdict.category] = verdict.answer == "yes"
                pair = bool(prediction.chosen[row, columns[verdict.category]]), yes
                random += [pair] if verdict.via == "random" else []
                later += [pair] if verdict.time > view.generation.created else []
    return {"report": report(prediction, ids, answers), "random": score(random), "later": score(later)}
