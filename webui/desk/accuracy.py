"""How right the categories are, and what it would take to miss less."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from indexer.curation.designing import set_recall
from indexer.curation.workload import last_evaluation
from webui.current import library, view
from webui.desk import forms
from webui.desk.jobs import jobs, start_litgrove

pages = Blueprint("accuracy", __name__)


@pages.get("/accuracy")
def page() -> str:
    """With `brief`, only the three headline figures, for the teaching queue."""
    from indexer.training.accuracy import accuracy

    name = request.args.get("scheme") or next(iter(view().schemes), "")
    scheme = library().schemes.get(name) if name else None
    learned = next((each for each in view().models.schemes if scheme and each.name == scheme.name), None)
    # As it was trained: a category that was added since has no prediction to be wrong about.
    figures = accuracy(view(), learned) if learned else None
    if "brief" in request.args:
        return render_template("desk/_figures.html", figures=figures)
    return render_template(
        "desk/accuracy.html",
        scheme=scheme,
        learned=learned,
        figures=figures,
        evaluation=scheme and last_evaluation(view(), scheme.name),
        job=scheme and jobs().get(f"evaluate {scheme.name}"),
    )


@pages.post("/accuracy/curve")
def measure() -> ResponseReturnValue:
    start_litgrove("evaluate", library().schemes.get(request.form.get("scheme", "")).name)
    return forms.done()


@pages.post("/accuracy/recall")
def recall() -> ResponseReturnValue:
    from indexer.categories.evaluation import WANTED_RECALL

    scheme, category = forms.scheme_and_category(request.form.get("tag", ""))
    share = WANTED_RECALL if request.form.get("wanted") else None
    set_recall(library().context, scheme.name, category, share)
    aim = f"finding {share:.0%} of its papers" if share else "the best balance of missed and wrong papers"
    return forms.done(f"From the next run, {category} aims at {aim}.")
