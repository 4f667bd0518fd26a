"""Who is asking, and what they may do. Every request that is not a GET needs a curator and a CSRF token."""

import hmac
import secrets
from collections.abc import Callable
from functools import wraps

from flask import g, request, session
from werkzeug.exceptions import Forbidden, Unauthorized

from webui.current import library
from webui.tokens import Tokens, digest

_ALWAYS_OPEN = ("static", "health.health", "sign_in.form", "sign_in.by_token", "sign_in.by_link")


def tokens() -> Tokens:
    return Tokens(library().folder)


def curator() -> str:
    """The name that this person's verdicts carry. Empty if they are not signed in."""
    if "curator" not in g:
        key = digest(token) if (token := _program_token()) else session.get("grant")
        grant = tokens().grants().get(key) if key else None
        g.curator = grant.name if grant else ""
    return str(g.curator)


def curator_only[**P, R](page: Callable[P, R]) -> Callable[P, R]:
    @wraps(page)
    def guarded(*arguments: P.args, **named: P.kwargs) -> R:
        require_curator()
        return page(*arguments, **named)

    return guarded


def require_curator() -> None:
    if not curator():
        raise Unauthorized("This needs a curator's sign-in.")


def csrf_token() -> str:
    """For the form field `csrf`, or the header X-CSRF-Token."""
    return str(session.setdefault("csrf", secrets.token_urlsafe(24)))


def guard() -> None:
    changing = request.method not in ("GET", "HEAD", "OPTIONS")
    if request.endpoint not in _ALWAYS_OPEN and (changing or library().settings.site.private):
        require_curator()
    if changing and not (_program_token() and curator()):
        given = request.headers.get("X-CSRF-Token") or request.form.get("csrf", "")
        if not hmac.compare_digest(given.encode(), csrf_token().encode()):
            raise Forbidden("This form is out of date, or came from another site. Go back, reload, and try again.")


def _program_token() -> str:
    """A browser never sends a bearer token by itself. It does repeat a password, so that is good only for reading."""
    if not (given := request.authorization):
        return ""
    if given.type == "bearer":
        return given.token or ""
    return given.password or "" if given.type == "basic" and request.endpoint == "feeds.search" else ""
