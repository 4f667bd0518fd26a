"""What the desk's forms have in common."""

import re
import secrets
from pathlib import Path
from typing import cast, get_args

from flask import flash, jsonify, redirect, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.datastructures import FileStorage

from indexer.curation.judging import category_named
from indexer.errors import InputError
from indexer.scheme import Scheme
from indexer.search.request import MAX_DEPTH
from indexer.verdicts import Answer
from webui.current import library, wants_json
from webui.links import page_url

PAGE_SIZE = 50


def done(message: str = "", to: str = "") -> ResponseReturnValue:
    """On to `to`, or else back to the form's `next`. A script is told where to go."""
    if message:
        flash(message)
    wanted = request.form.get("next", "")
    to = to or (wanted if re.fullmatch(r"/(?![/\\])[!-~]*", wanted) else page_url("/desk"))
    return jsonify(next=to) if wants_json() else redirect(to, 303)


def with_undo(message: str, ticket: str = "", edit: str = "") -> Markup:
    """For verdicts or a cluster edit. The button's form is in the desk's bar."""
    path, name = ("/edits/undo", "edit") if edit else ("/undo", "ticket")
    button = Markup('<button class="link" form="undoing" formaction="{}" name="{}" value="{}">Undo</button>')
    return Markup("{} {}").format(message, button.format(page_url(path), name, edit or ticket))


def new_ticket() -> str:
    """Names one act, so that it is stored once however often its form is sent, and can be undone."""
    return secrets.token_hex(8)


def ticket() -> str:
    return request.form.get("ticket", "")[:100] or new_ticket()


def answer_of(text: str) -> Answer:
    if text not in get_args(Answer):
        raise InputError("A verdict is yes, no or unsure.")
    return cast(Answer, text)


def all_schemes() -> list[Scheme]:
    return list(library().schemes.all().values())


def category_of(tag: str) -> str:
    return tag.partition(":")[2]


def without_commands(message: str) -> str:
    """Drops each sentence that starts with a command to type: the page has a button for it."""
    return re.sub(r"(?<=\.) `litgrove [^.]*\.", "", message)


def scheme_and_category(tag: str) -> tuple[Scheme, str]:
    if ":" not in tag:
        raise InputError("Choose a category.")
    scheme = library().schemes.get(tag.partition(":")[0])
    return scheme, category_named(scheme, category_of(tag))


def page_start() -> int:
    """Where in a long list this page starts."""
    return min(max(request.args.get("page", 1, type=int) - 1, 0) * PAGE_SIZE, MAX_DEPTH - PAGE_SIZE)


def uploads() -> list[FileStorage]:
    return [file for file in request.files.getlist("file") if file.filename]


def saved_in(folder: Path, file: FileStorage) -> Path:
    """Under its own name as far as that is safe, since the name can hold a database's id for the paper."""
    name = re.sub(r"[^\w .,()+-]", "_", re.split(r"[/\\]", file.filename or "")[-1])[-60:].lstrip(". ")
    folder.mkdir(exist_ok=True)
    file.save(path := folder / (name or "upload"))
    return path
