"""What a request gets when it fails: a page, or {"error": sentence} for a program."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from indexer import progress
from indexer.errors import BusyError, EngineError, InputError, LitgroveError, NotFoundError, SourceError
from webui.access import curator
from webui.current import wants_json
from webui.links import here

_STATUSES = {InputError: 400, NotFoundError: 404, BusyError: 409, SourceError: 502, EngineError: 503}
_HEADINGS = {
    403: "That was refused",
    404: "Not found",
    409: "The library is busy",
    500: "Something went wrong",
    502: "An outside service did not answer",
    503: "The search engine is not answering",
}
_ENGINE_DOWN = "The search engine is not answering. Try again in a minute."


def register(app: Flask) -> None:
    app.register_error_handler(LitgroveError, _from_library)
    app.register_error_handler(HTTPException, _from_http)
    app.register_error_handler(500, _from_bug)


def _from_library(error: LitgroveError) -> Response:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500)
    if status != 503:
        return _reply(status, str(error))
    # The engine's own words can name hosts and folders, which are not for every reader.
    response = _reply(status, str(error) if curator() else _ENGINE_DOWN)
    response.headers["Retry-After"] = "15"
    return response


def _from_http(error: HTTPException) -> Response:
    response = _reply(error.code or 500, "There is no page here." if error.code == 404 else error.description or "")
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    if error.code == 401:
        response.headers["WWW-Authenticate"] = 'Basic realm="feeds"' if request.endpoint == "feeds.search" else "Bearer"
    return response


def _from_bug(error: Exception) -> Response:
    cause = getattr(error, "original_exception", error)
    progress.log.error(f"The page {request.endpoint} failed: {cause!r}", exc_info=cause)
    return _reply(500, "This is a fault in litgrove. The details are in the library's logs folder.")


def _reply(status: int, message: str) -> Response:
    if wants_json():
        return make_response(jsonify(error=message), status)
    if status == 401:
        return make_response(render_template("sign_in.html", next=here() if request.method == "GET" else ""), status)
    heading = _HEADINGS.get(status, "That request can’t be used")
    return make_response(render_template("error.html", status=status, heading=heading, message=message), status)
