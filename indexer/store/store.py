"""All that one library keeps in the engine."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from indexer.errors import EngineError
from indexer.settings import EngineSettings
from indexer.store.connection import Connection
from indexer.store.decisions import Decisions
from indexer.store.generations import Generation, Generations
from indexer.store.layout import Layout
from indexer.store.locks import Hold, Lock
from indexer.store.papers import Papers
from indexer.store.runs import Runs
from indexer.store.state import State
from indexer.times import now

WRITE_WAIT_SECONDS = 600


class Store:
    def __init__(self, connection: Connection, settings: EngineSettings) -> None:
        self.layout = Layout(connection, settings)
        self.papers = Papers(self.layout.index("papers"))
        self.decisions = Decisions(self.layout.index("decisions"))
        self.runs = Runs(self.layout.index("runs"))
        self.generations = Generations(self.layout)
        self.run_lock = Lock(self.layout.index("state"), "run")
        self._write_lock = Lock(self.layout.index("state"), "write")

    def state(self, kind: str) -> State:
        return State(self.layout.index("state"), kind)

    def open(self) -> Generation:
        """Makes whatever a new library lacks."""
        self.layout.prepare()
        if live := self.generations.live():
            return live
        with self.writing() as hold:
            if not (live := self.generations.live()):
                self.state("library").put("created", {"time": now()})
                live = Generation(self.generations.index_name(hold.sequence), created=now(), complete=True)
                self.generations.create(live, tags=())
                self.generations.make_live(live, None)
            return live

    def live(self) -> Generation:
        if live := self.generations.live():
            return live
        raise EngineError(f"The alias {self.layout.alias} is gone from the engine. Restart litgrove to rebuild it.")

    @contextmanager
    def writing(self) -> Iterator[Hold]:
        """The short lock under which the truth changes. What is written takes the hold's sequence number."""
        with self._write_lock.hold(WRITE_WAIT_SECONDS, "Another process is writing to the library") as hold:
            if hold.inherited:
                time.sleep(1)  # The dead holder's last request may still be landing.
            yield hold

    def refresh(self) -> None:
        """Makes all of the truth searchable."""
        self.papers.index.refresh()
        self.decisions.index.refresh()
