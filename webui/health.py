"""For monitors. Only the engine decides the status: after a failed run, the site still serves."""

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from indexer.errors import EngineError
from webui.access import curator
from webui.current import library

pages = Blueprint("health", __name__)


@pages.get("/health")
def health() -> ResponseReturnValue:
    try:
        report = library().status()
    except EngineError:
        return jsonify(status="down", problems=["The search engine is not answering."]), 503
    finished = (run["outcome"] for run in report["runs"] if run["outcome"] != "running")
    answer = {
        "status": "warning" if report["warnings"] else "ok",
        "last_run": next(finished, None),
        "next_run": report["next_run"],
        "overdue": report["overdue"],
    }
    # A run's errors can name hosts, folders and mail addresses.
    vague = ["The weekly run needs attention. See `litgrove status`."] if report["warnings"] else []
    return jsonify(**answer, problems=report["warnings"] if curator() else vague)
