"""Signing in, with a named token or the one-time link, and out."""

import getpass
import re
import secrets

from flask import Blueprint, Flask, current_app, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webui.access import curator, tokens
from webui.tokens import digest

pages = Blueprint("sign_in", __name__)


def new_link(app: Flask) -> str:
    """A path that signs in the user who runs the site: once, and only while this process lives."""
    code = secrets.token_urlsafe(18)
    app.extensions.setdefault("sign_in_links", {})[digest(code)] = getpass.getuser()
    return f"/sign-in/{code}"


@pages.get("/sign-in")
def form(problem: str = "") -> str:
    return render_template("sign_in.html", problem=problem, next=_destination())


@pages.post("/sign-in")
def by_token() -> ResponseReturnValue:
    key = digest(request.form.get("token", ""))
    if key not in tokens().grants():
        return form("That token is not known here. Copy it again, or ask for a new one."), 401
    return _start_session(key)


@pages.get("/sign-in/<code>")
def by_link(code: str) -> ResponseReturnValue:
    if name := current_app.extensions.get("sign_in_links", {}).pop(digest(code), None):
        return _start_session(tokens().grant_for_link(name))
    if curator():
        return redirect(_destination())
    return form("That link has been used. Start the site again for a new one, or sign in with a token."), 401


@pages.post("/sign-out")
def leave() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("home.home"), 303)


def _start_session(key: str) -> ResponseReturnValue:
    session.clear()
    session.permanent = True
    session["grant"] = key
    flash(f"Signed in as {tokens().grants()[key].name}.")
    return redirect(_destination(), 303)


def _destination() -> str:
    """Only ever a page of this site."""
    wanted = request.values.get("next", "")
    return wanted if re.fullmatch(r"/(?![/\\])[!-~]*", wanted) else url_for("home.home")
