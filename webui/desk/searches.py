"""Saved searches, and who gets their news by e-mail."""

from urllib.parse import parse_qsl

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from indexer.curation.standing import SavedSearch, Standing, read_addresses, save_search, set_addresses
from indexer.search.request import SearchRequest
from indexer.search.results import search
from webui.access import curator
from webui.current import library, view
from webui.desk import forms
from webui.links import page_url

pages = Blueprint("searches", __name__)


@pages.get("/searches")
def page() -> str:
    listed = []
    for saved in sorted(_saved().all(), key=lambda each: (each.author != curator(), each.name.casefold())):
        asked = SearchRequest.from_parameters((name, value) for name, value in saved.parameters)
        listed.append((saved, asked, search(view(), asked.changed(size=1), authors=False)))
    return render_template("desk/searches.html", listed=listed, mail=bool(library().settings.mail.host))


@pages.post("/searches")
def change() -> ResponseReturnValue:
    form, store = request.form, library().context.store
    if "remove" in form:
        _saved().remove(form.get("saved", ""))
        return forms.done("The search is removed.", page_url("/searches"))
    emails = read_addresses(form.get("emails", ""))
    if id := form.get("saved"):
        set_addresses(store, id, emails)
    else:
        asked = SearchRequest.from_parameters(parse_qsl(form.get("search", ""))).changed(size=None)
        save_search(store, SavedSearch(form.get("name", ""), list(map(list, asked.parameters())), curator(), emails))
    return forms.done("Saved.", page_url("/searches"))


def _saved() -> Standing[SavedSearch]:
    return Standing(library().context.store, SavedSearch)
