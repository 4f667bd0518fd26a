"""Papers one at a time: those of a search, or those that would teach the model most."""

from collections.abc import Callable, Collection
from typing import Any

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from indexer.curation.judging import current_ids, judge, undo_ticket
from indexer.errors import InputError
from indexer.ingest.states import set_state
from indexer.search.queues import Queue, queue, teaching_queue
from indexer.verdicts import Answer, Via
from webui.access import curator
from webui.current import library, search_request, view, wants_json
from webui.desk import forms
from webui.desk.backlog import backlog
from webui.desk.labels import set_aside
from webui.links import page_url, search_url

pages = Blueprint("queue", __name__)

AHEAD = 6
MOST_SKIPPED = 200  # As many as an address can carry.
_PROGRESS = ("skip", "last", "said", "ticket")


@pages.get("/review")
@pages.post("/review/ahead")
def review() -> str:
    """`on` is the category in question, if the search is not about one."""
    search = search_request("on", *_PROGRESS).changed(size=None)
    if not (tag := request.args.get("on") or search.focus):
        return render_template("desk/choose.html", search=search)
    scheme, category = forms.scheme_and_category(tag)
    tag = scheme.tag(category)
    # In these queues a paper is still there after a verdict.
    revisiting = bool(search.reviewed or search.unsure or search.disputed)
    return _page(
        tag,
        lambda skip, count: queue(view(), search, tag, skip, count),
        address=search_url(search, "/review", on=tag),
        scheme=scheme,
        tag=tag,
        search=search,
        revisiting=revisiting,
    )


@pages.get("/teach")
@pages.post("/teach/ahead")
def teach() -> ResponseReturnValue:
    usable = [scheme.name for scheme in view().schemes.values() if scheme.categories]
    if not usable:
        return redirect(page_url("/desk"))
    scheme = library().schemes.get(request.args.get("scheme") or usable[0])
    return _page(
        scheme.tag(""),
        lambda skip, count: teaching_queue(view(), scheme.name, skip, count),
        address=page_url("/teach", [("scheme", scheme.name)]),
        scheme=scheme,
        teaching=True,
    )


@pages.post("/review")
def answer() -> ResponseReturnValue:
    """Replies once the verdict is on disk."""
    form, context, ticket = request.form, library().context, forms.ticket()
    (paper,), said = current_ids(context, [form.get("paper", "")]), form.get("answer", "")
    if said == "not ours":
        set_aside([paper])
    elif said != "skip":
        scheme, category = forms.scheme_and_category(form.get("tag", ""))
        via: Via = "random" if form.get("via") == "random" else "teaching" if form.get("via") else "site"
        if said in ("these", "none"):
            ticked = form.getlist("in") if said == "these" else []
            if said == "these" and not ticked:
                raise InputError("Tick a category, or answer “None”.")
            # Only those that were shown: the scheme may have grown since.
            answers: dict[str, Answer] = {name: "yes" if name in ticked else "no" for name in form.getlist("asked")}
        else:
            answers = {category: forms.answer_of(said)}
        judge(context, [paper], scheme.name, answers, curator(), form.get("note", ""), via, wait=False, ticket=ticket)
        backlog().add(paper, map(scheme.tag, answers))
    skipped = [*form.getlist("skip"), *[paper] * (said == "skip" or "revisiting" in form)]
    return _back_to_queue(skipped, last=paper, said=said, ticket=ticket)


@pages.post("/review/undo")
def undo() -> ResponseReturnValue:
    paper, context = request.form.get("paper", ""), library().context
    if request.form.get("answer") == "not ours":
        set_state(context, current_ids(context, [paper]), "active")
    else:
        undo_ticket(context, curator(), forms.ticket())
    return _back_to_queue([each for each in request.form.getlist("skip") if each != paper])


def _page(asked: str, fetch: Callable[[Collection[str], int], Queue], **shown: Any) -> str:
    """A few papers are kept in hand, so that the next is there at once: by the page's script, or else here."""
    skipped, last = request.values.getlist("skip"), request.args.get("last")

    def deal(count: int) -> Queue:
        return backlog().deal(asked, curator(), lambda passed: fetch({*skipped, *passed}, count))

    if request.method == "POST":
        return render_template("desk/_cards.html", queue=deal(AHEAD), skipped=[], **shown)
    hands, source = backlog().hands, (shown["address"], shown["scheme"], view().generation.name)
    held_from, held = hands.get(curator(), (None, Queue([], 0)))
    if held_from == source and len(held.cards) > 1 and held.cards[0].hit.paper.id == last:
        hand = Queue(held.cards[1:], held.remaining - 1)
    else:
        hand = deal(AHEAD if last else 1)
    hands[curator()] = source, hand
    return render_template("desk/queue.html", queue=Queue(hand.cards[:1], hand.remaining), skipped=skipped, **shown)


def _back_to_queue(skipped: list[str], **last: str) -> ResponseReturnValue:
    if wants_json():
        return jsonify(saved=True)
    address = request.form.get("queue", "")
    if not address.startswith((page_url("/review?"), page_url("/teach?"))) or not address.isprintable():
        return redirect(page_url("/desk"), 303)
    progress = page_url("", [*(("skip", id) for id in skipped[-MOST_SKIPPED:]), *last.items()]).partition("?")[2]
    return redirect(f"{address}&{progress}".rstrip("&"), 303)
