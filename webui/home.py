"""The library at a glance."""

from flask import Blueprint, render_template

pages = Blueprint("home", __name__)


@pages.get("/")
def home() -> str:
    return render_template("base.html")
