"""Making and editing schemes. Every change is written to the scheme's file."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from indexer.curation import designing
from indexer.curation.judging import category_named
from indexer.errors import InputError
from indexer.scheme_files import PRESETS, SchemeFiles
from indexer.search.browsing import cluster_details
from indexer.search.places import phrases_under
from webui.current import library, view
from webui.desk import forms
from webui.links import page_url

pages = Blueprint("schemes", __name__)

_MOST_SEEDS_OFFERED = 30


@pages.get("/schemes")
def schemes() -> str:
    presets = [each for each in SchemeFiles(PRESETS).all().values() if each.name not in view().schemes]
    return render_template("desk/schemes.html", view=view(), presets=presets)


@pages.post("/schemes")
def create() -> ResponseReturnValue:
    if name := request.form.get("preset"):
        library().schemes.add_preset(name)
    else:
        categories = designing.read_categories(request.form.get("categories", ""))
        name = designing.create_scheme(library().context, request.form.get("title", ""), categories, *_options()).name
    return forms.done("The scheme is made.", _address(name))


@pages.get("/scheme")
def scheme() -> str:
    chosen = library().schemes.get(request.args.get("scheme", ""))
    hits = designing.hits_of_any(view(), chosen.categories)
    return render_template("desk/scheme.html", view=view(), scheme=chosen, hits=hits)


@pages.post("/scheme")
def change() -> ResponseReturnValue:
    name = request.form.get("scheme", "")
    if "remove" in request.form:
        library().schemes.remove(name)
        return forms.done("The scheme is removed. Its verdicts are kept.", page_url("/schemes"))
    designing.set_options(library().context, name, request.form.get("title", ""), *_options())
    return forms.done("Saved.", _address(name))


@pages.get("/category")
def category() -> str:
    """One to edit, by `tag`; or a new one, which can start from a `cluster`."""
    name, seeds, chosen = "", [], None
    if tag := request.args.get("tag"):
        chosen, name = forms.scheme_and_category(tag)
        seeds = chosen.categories[name]
    elif id := request.args.get("cluster"):
        cluster = cluster_details(view(), id)
        under = phrases_under(node) if (node := view().taxonomy.find(cluster.id)) else []
        name = cluster.label.split(" · ")[0]
        seeds = list(dict.fromkeys([*cluster.label.split(" · "), *under]))[:_MOST_SEEDS_OFFERED]
    return render_template("desk/category.html", scheme=chosen, name=name, seeds=seeds, **_hits(seeds))


@pages.post("/category")
def put_category() -> ResponseReturnValue:
    form, context = request.form, library().context
    scheme, was, name = form.get("scheme", ""), form.get("was", ""), " ".join(form.get("name", "").split())
    seeds = designing.read_seeds(form.get("seeds", ""))
    if "remove" in form:
        was = category_named(library().schemes.get(scheme), was)
        designing.remove_category(context, scheme, was)
        return forms.done(f"{was} is removed. Its verdicts are kept, and count again if it returns.", _address(scheme))
    if scheme:
        designing.put_category(context, scheme, name, seeds, was)
    elif name:
        scheme = designing.create_scheme(context, form.get("title", ""), {name: seeds}, False, False).name
    else:
        raise InputError("Give the category a name.")
    return forms.done(f"{name} is saved.", _address(scheme))


@pages.post("/hits")
def hits() -> str:
    """Counts for what is being typed: a list of `seeds`, or `categories` with theirs."""
    if "categories" in request.form:
        counts = designing.hits_of_any(view(), designing.read_categories(request.form["categories"]))
        return render_template("desk/_hits.html", counts=counts, papers=view().index.count())
    return render_template("desk/_hits.html", **_hits(designing.read_seeds(request.form.get("seeds", ""))))


def _hits(seeds: list[str]) -> dict[str, object]:
    together = designing.hits_of_any(view(), {"": seeds})[""]
    return {"counts": designing.hits_of_each(view(), seeds), "together": together, "papers": view().index.count()}


def _options() -> tuple[bool, bool]:
    return "at_least_one" in request.form, "clusters" in request.form


def _address(scheme: str) -> str:
    return page_url("/scheme", [("scheme", scheme)])
