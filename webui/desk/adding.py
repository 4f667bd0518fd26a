"""Getting papers in: files, lists of ids, a paper's PDF, and the queries that each run fetches."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from indexer.curation.judging import current_ids
from indexer.curation.standing import StandingQuery
from indexer.errors import InputError, SourceError
from indexer.paper import Problem
from webui.current import library, view
from webui.desk import forms
from webui.desk.jobs import Job, jobs
from webui.links import page_url

if TYPE_CHECKING:
    from indexer.ingest.intake import Item

pages = Blueprint("adding", __name__)

_WAIT_SECONDS = 2  # A small upload ends in this time, and needs no page of progress.


@pages.get("/add")
def page() -> str:
    job = jobs().get(f"add {request.args.get('job')}")
    return render_template("desk/add.html", job=job, view=view())


@pages.post("/add")
def add() -> ResponseReturnValue:
    from indexer.readers import files, lists

    uploads, typed = forms.uploads(), request.form.get("ids", "")
    if not uploads and not typed.strip():
        raise InputError("Choose a file, or paste some PMIDs or DOIs.")
    folder = Path(tempfile.mkdtemp(prefix="litgrove-upload-"))
    try:
        # A folder each, since two files can have one name.
        paths = [forms.saved_in(folder / str(number), file) for number, file in enumerate(uploads)]
    except OSError as error:
        shutil.rmtree(folder)
        raise InputError(f"The upload could not be kept for reading: {error.strerror}.") from None

    def named(name: str) -> str:
        return name.removeprefix(f"{folder}/").partition("/")[2]

    def items() -> Iterator[Item]:
        for item in files.read(paths):
            yield item._replace(file=named(item.file)) if isinstance(item, Problem) else item
        yield from lists.wanted(typed.splitlines())

    return _start(items(), lambda: shutil.rmtree(folder))


@pages.post("/full-text")
def full_text() -> ResponseReturnValue:
    from indexer.curation.full_text import record_for
    from indexer.readers import limits

    if not (uploads := forms.uploads()):
        raise InputError("Choose a PDF.")
    (paper,) = current_ids(library().context, [request.form.get("paper", "")])
    if len(data := uploads[0].read(limits.WHOLE_FILE_SIZE + 1)) > limits.WHOLE_FILE_SIZE:
        raise limits.too_large("The PDF", limits.WHOLE_FILE_SIZE)
    summary = library().add_records([record_for(paper, uploads[0].filename or "", data)])
    if summary.unchanged:
        return forms.done("The paper keeps the full text that it has, which is this one or the publisher’s own.")
    return forms.done("The PDF’s text is now this paper’s full text.")


@pages.get("/queries")
def queries(**proposal: object) -> str:
    return render_template("desk/queries.html", queries=library().fetcher.queries.all(), **proposal)


@pages.post("/queries")
def change_queries() -> ResponseReturnValue:
    """A new query is counted first, and kept only when it is sent again with `keep`."""
    fetcher = library().fetcher
    if id := request.form.get("forget"):
        fetcher.queries.remove(id)
        return forms.done("That query is no longer fetched. Its papers stay.", page_url("/queries"))
    query = StandingQuery(request.form.get("query", ""), request.form.get("source", "pubmed"))
    if "keep" in request.form:
        fetcher.remember(query)
        return forms.done("The query is kept. Each run fetches its new papers.", page_url("/queries"))
    try:
        return queries(proposed=query, count=fetcher.count(query))
    except (SourceError, InputError) as error:
        return queries(proposed=query, problem=str(error))


def _start(items: Iterable[Item], tidy: Callable[[], None]) -> ResponseReturnValue:
    served, name = library(), forms.new_ticket()

    def counted(job: Job) -> Iterator[Item]:
        for count, item in enumerate(items, 1):
            job.doing = f"{count:,} records read"
            yield item

    def work(job: Job) -> object:
        try:
            return served.add_records(counted(job))
        finally:
            tidy()

    jobs().start(f"add {name}", work).ended.wait(_WAIT_SECONDS)
    return forms.done(to=page_url("/add", [("job", name)]))
