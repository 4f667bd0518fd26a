"""How the weekly runs are going. Errors can name hosts and addresses, so only curators see their words."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from indexer.errors import InputError
from webui.current import library
from webui.desk import forms
from webui.desk.jobs import jobs, start_litgrove
from webui.links import page_url

pages = Blueprint("status", __name__)


@pages.get("/status")
def page() -> str:
    # Asked first: were the job to end between the two questions, the page would stop at a run still under way.
    job = jobs().get("train")
    starting = bool(job and job.running)
    report = library().status()
    return render_template(
        "desk/status.html",
        report=report,
        busy=starting or any(run["outcome"] == "running" for run in report["runs"][:1]),
        unrecorded=job and not starting and job.result and all(run["started"] < job.started for run in report["runs"]),
        schedule=library().settings.schedule,
    )


@pages.post("/status/run")
def run() -> ResponseReturnValue:
    if not any(run["outcome"] == "running" for run in library().status()["runs"][:1]):
        start_litgrove("train")
    return forms.done(to=page_url("/status"))


@pages.post("/status/switch")
def switch() -> ResponseReturnValue:
    """`to` names the generation that the curator saw offered, which a run may have replaced since."""
    from indexer.training import publishing

    report, wanted = library().status(), request.form.get("to", "")
    if wanted == report["waiting"]:
        publishing.promote(library().context)
        return forms.done("The newest run is now in use.", page_url("/status"))
    if wanted == report["earlier"]:
        publishing.rollback(library().context)
        return forms.done("The run before is in use again, with every paper and verdict.", page_url("/status"))
    raise InputError("The runs have changed since this page was shown. Reload it.")
