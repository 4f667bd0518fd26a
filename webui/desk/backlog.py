"""Verdicts from the queue are on disk at once, and reach the search index a moment later, many at a time."""

import threading
import time
from collections.abc import Callable, Collection, Iterable

from flask import current_app, request

from indexer import progress
from indexer.errors import LitgroveError
from indexer.library import Library
from indexer.search.queues import Queue
from webui.access import curator

SYNC_AFTER_SECONDS = 2  # A sync holds up saving, so it waits for a pause in the verdicts,
SYNC_WITHIN_SECONDS = 10  # but not for ever.
CLAIM_SECONDS = 300
_NEED_NO_SYNC = ("static", "queue.review", "queue.teach", "queue.answer")

Question = tuple[str, str]  # What is asked, a tag or a whole scheme's "NAME:", and of which paper.


class Backlog:
    """What the queues must pass over, and the index can't tell them."""

    def __init__(self, library: Library) -> None:
        self.hands: dict[str, tuple[object, Queue]] = {}  # Each curator's next papers, and what they were dealt from.
        self._library = library
        self._changing, self._syncing, self._dealing = threading.Lock(), threading.Lock(), threading.Lock()
        self._unsynced: list[Question] = []
        self._claims: dict[Question, tuple[str, float]] = {}  # Who was shown it, and when.
        self._timer: threading.Timer | None = None
        self._waiting_since = 0.0

    def add(self, paper: str, tags: Iterable[str]) -> None:
        """Call once the verdict is stored."""
        with self._changing:
            for asked in {each for tag in tags for each in (tag, f"{tag.partition(':')[0]}:")}:
                self._unsynced.append((asked, paper))
                self._claims.pop((asked, paper), None)
            if self._timer is None:
                self._waiting_since = time.monotonic()
            elif time.monotonic() - self._waiting_since < SYNC_WITHIN_SECONDS:
                self._timer.cancel()
            else:
                return
            self._timer = threading.Timer(SYNC_AFTER_SECONDS, self.settle)
            self._timer.daemon = True
            self._timer.start()

    def deal(self, asked: str, name: str, fetch: Callable[[Collection[str]], Queue]) -> Queue:
        """Papers that nobody has just judged; and, while there are any, that no other curator has before them."""
        with self._dealing:
            with self._changing:
                since = time.monotonic() - CLAIM_SECONDS
                self._claims = {question: claim for question, claim in self._claims.items() if claim[1] > since}
                judged = {paper for each, paper in self._unsynced if each == asked}
                taken = {paper for (each, paper), (who, _) in self._claims.items() if each == asked and who != name}
            found = fetch(judged | taken)
            if taken and not found.cards:
                found = fetch(judged)
            with self._changing:
                self._claims |= {(asked, card.hit.paper.id): (name, time.monotonic()) for card in found.cards}
        return found

    def settle(self) -> None:
        """Returns once searches show every verdict that was added before the call, or the engine has failed."""
        with self._syncing:
            with self._changing:
                if self._timer:
                    self._timer.cancel()
                count, self._timer = len(self._unsynced), None
            try:
                if count:
                    self._library.sync()
            except LitgroveError as error:  # Nothing is lost: any later sync takes these in.
                progress.log.debug(f"Verdicts are stored, and will be searchable later: {error}")
                return
            with self._changing:
                del self._unsynced[:count]


def backlog() -> Backlog:
    own: Backlog = current_app.extensions["backlog"]
    return own


def show_curators_their_verdicts() -> None:
    if request.endpoint not in _NEED_NO_SYNC and curator():
        backlog().settle()
