"""Verdicts outside the queue, on one paper or on many; and papers that are not ours."""

from collections.abc import Sequence
from itertools import islice
from urllib.parse import parse_qsl

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from indexer.curation.judging import checked_note, current_ids, judge, undo_ticket
from indexer.curation.workload import note_set_aside, out_of_scope
from indexer.errors import InputError, LimitError
from indexer.ingest.states import set_state
from indexer.search.records import matching_ids
from indexer.search.request import SearchRequest
from webui.access import curator
from webui.current import library, view
from webui.desk import forms
from webui.links import page_url
from webui.wording import counted

pages = Blueprint("labels", __name__)

MOST_AT_ONCE = 10_000


@pages.post("/mark")
def mark() -> ResponseReturnValue:
    """One answer for the ticked papers, or for all that a search finds."""
    papers, said, ticket = _papers(), request.form.get("answer", ""), forms.ticket()
    if said == "not ours":
        message = Markup('{} set aside under <a href="{}">Not ours</a>, where you can bring any back.')
        return forms.done(message.format(counted(set_aside(papers), "paper"), page_url("/not-ours")))
    scheme, category = forms.scheme_and_category(request.form.get("tag", ""))
    answers, note = {category: forms.answer_of(said)}, request.form.get("note", "")
    judge(library().context, papers, scheme.name, answers, curator(), note, ticket=ticket)
    return forms.done(forms.with_undo(f"{category}: “{said}” for {counted(len(papers), 'paper')}.", ticket))


@pages.post("/correct")
def correct() -> ResponseReturnValue:
    """An answer for each of some categories of one scheme, in fields named "category:NAME"."""
    given = {name: said for name, said in request.form.items() if name.startswith("category:") and said}
    if not given:
        raise InputError("Choose yes, no or unsure for at least one category.")
    answers = {forms.category_of(name): forms.answer_of(said) for name, said in given.items()}
    scheme, note, ticket = request.form.get("scheme", ""), request.form.get("note", ""), forms.ticket()
    judge(library().context, _papers(), scheme, answers, curator(), note, ticket=ticket)
    return forms.done(forms.with_undo(f"{counted(len(answers), 'verdict')} saved.", ticket))


@pages.post("/undo")
def undo() -> ResponseReturnValue:
    undone = undo_ticket(library().context, curator(), forms.ticket())
    return forms.done(f"Undone, for {counted(undone, 'paper')}." if undone else "That was undone already.")


@pages.get("/not-ours")
def not_ours() -> str:
    papers, total = out_of_scope(view(), forms.page_start(), forms.PAGE_SIZE)
    return render_template("desk/not_ours.html", papers=papers, total=total, start=forms.page_start())


@pages.post("/bring-back")
def bring_back() -> ResponseReturnValue:
    moved = set_state(library().context, _papers(), "active")
    return forms.done(f"{counted(len(moved.ids), 'paper')} brought back.")


def set_aside(papers: Sequence[str]) -> int:
    context, note = library().context, checked_note(request.form.get("note", ""))
    note_set_aside(context, papers, curator(), note)
    return len(set_state(context, papers, "out_of_scope").ids)


def _papers() -> list[str]:
    if "all" not in request.form:
        if not (ticked := request.form.getlist("paper")):
            raise InputError("Tick at least one paper first.")
        return current_ids(library().context, ticked)
    search = SearchRequest.from_parameters(parse_qsl(request.form.get("search", "")))
    papers = list(islice(matching_ids(view(), search), MOST_AT_ONCE + 1))
    if len(papers) > MOST_AT_ONCE:
        raise LimitError(f"Up to {MOST_AT_ONCE:,} papers can be marked at once. Narrow the search.")
    if str(len(papers)) != request.form["all"]:
        raise InputError(f"This search now finds {counted(len(papers), 'paper')}. Reload it, and check before marking.")
    return papers
