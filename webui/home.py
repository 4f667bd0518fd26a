"""The library at a glance."""

from flask import Blueprint, render_template

from indexer.search.browsing import overview
from webui.current import view

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    return render_template("home.html", overview=overview(view()))
