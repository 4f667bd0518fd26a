"""What the curators have left open between them, and their verdicts as a file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, render_template, request

from indexer.curation.judging import TABLE_HEADER, verdict_table
from indexer.curation.workload import contributions, questions
from indexer.errors import InputError
from indexer.writers.table import write_table
from webui.access import curator
from webui.current import library, view
from webui.desk import forms

pages = Blueprint("team", __name__)


@pages.get("/team")
def team() -> str:
    unsure, start = request.args.get("list") == "unsure", forms.page_start()
    listed, total = questions(view(), "unsure" if unsure else "disputed", start, forms.PAGE_SIZE)
    return render_template("desk/team.html", unsure=unsure, questions=listed, total=total, start=start)


@pages.get("/verdicts")
def verdicts() -> str:
    return render_template("desk/verdicts.html", people=contributions(view()))


@pages.get("/verdicts.tsv")
def download() -> Response:
    # Whole before the first byte, so that a failure is never a short file. The mark tells Excel that it is UTF-8.
    table = "".join(["\ufeff", *write_table(TABLE_HEADER, verdict_table(library().context.store), "\t")])
    headers = {"Content-Disposition": 'attachment; filename="verdicts.tsv"'}
    return Response(table, mimetype="text/tab-separated-values", headers=headers)


@pages.post("/verdicts")
def upload() -> str:
    """`about` is a scheme's name; or, for a bare list of papers, a tag."""
    if not (files := forms.uploads()):
        raise InputError("Choose a file of labels.")
    scheme, _, category = request.form.get("about", "").partition(":")
    answer = forms.answer_of(request.form.get("answer", "yes"))
    with TemporaryDirectory() as folder:
        try:
            report = library().label(scheme, forms.saved_in(Path(folder), files[0]), category, answer, curator())
        except InputError as error:
            raise InputError(str(error).replace(f"{folder}/", "")) from None
    return render_template("desk/verdicts.html", people=contributions(view()), report=report)
