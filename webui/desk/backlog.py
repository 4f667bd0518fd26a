"""Verdicts from the queue are on disk at once, and reach the search index a moment later, many at a time."""

import threading
import time
from collections.abc import Iterable

from flask import current_app, request

from indexer import progress
from indexer.errors import LitgroveError
from indexer.library import Library
from webui.access import curator

SYNC_AFTER_SECONDS = 2
CLAIM_SECONDS = 300
_NEED_NO_SYNC = ("static", "queue.review", "queue.teach", "queue.answer")


class Backlog:
    """What the queues must pass over, and the index can't tell them. A `question` is a tag, or a scheme's "NAME:"."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._changing, self._syncing = threading.Lock(), threading.Lock()
        self._unsynced: list[tuple[str, str]] = []  # Each is a tag and a paper.
        self._claims: dict[tuple[str, str], tuple[str, float]] = {}  # Who was shown that question and paper, and when.
        self._timer: threading.Timer | None = None

    def add(self, paper: str, tags: Iterable[str]) -> None:
        """Call once the verdict is stored."""
        with self._changing:
            self._unsynced += [(tag, paper) for tag in tags]
            if self._timer is None:
                self._timer = threading.Timer(SYNC_AFTER_SECONDS, self._settle_unasked)
                self._timer.daemon = True
                self._timer.start()

    def judged(self, question: str) -> set[str]:
        with self._changing:
            return {paper for tag, paper in self._unsynced if question in (tag, f"{tag.partition(':')[0]}:")}

    def claim(self, question: str, papers: Iterable[str], name: str) -> None:
        with self._changing:
            self._claims |= {(question, paper): (name, time.monotonic()) for paper in papers}

    def with_others(self, question: str, name: str) -> set[str]:
        """The papers that another curator has before them."""
        with self._changing:
            since = time.monotonic() - CLAIM_SECONDS
            self._claims = {key: claim for key, claim in self._claims.items() if claim[1] > since}
            return {paper for (asked, paper), (who, _) in self._claims.items() if asked == question and who != name}

    def settle(self) -> None:
        """Returns once searches show every verdict that was added before the call."""
        with self._syncing:
            with self._changing:
                taken = list(self._unsynced)
                if self._timer:
                    self._timer.cancel()
                self._timer = None
            if taken:
                self._library.sync()
                with self._changing:
                    del self._unsynced[: len(taken)]
                    for tag, paper in taken:
                        for question in (tag, f"{tag.partition(':')[0]}:"):
                            self._claims.pop((question, paper), None)

    def _settle_unasked(self) -> None:
        try:
            self.settle()
        except LitgroveError as error:  # Nothing is lost: any later sync takes these in.
            progress.log.debug(f"Verdicts are stored, and will be searchable later: {error}")


def backlog() -> Backlog:
    own: Backlog = current_app.extensions["backlog"]
    return own


def show_curators_their_verdicts() -> None:
    if request.endpoint not in _NEED_NO_SYNC and curator():
        backlog().settle()
