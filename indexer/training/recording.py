"""A run's record, kept up to date while it goes, so that any process can show its progress."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from indexer import progress
from indexer.errors import EngineError, LitgroveError
from indexer.store.runs import Run, Runs

_SAVE_EVERY_SECONDS = 2


class Recorder(logging.Handler):
    def __init__(self, runs: Runs, run: Run) -> None:
        super().__init__(logging.INFO)
        self.run = run
        self._runs = runs
        self._saved = 0.0

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        self._saved, started = 0, time.monotonic()
        progress.step(f"{name}…")
        try:
            yield
        finally:
            self.run.steps.append({"name": name, "seconds": round(time.monotonic() - started, 2)})

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """One part's failure is reported, and does not stop the others."""
        try:
            yield
        except (LitgroveError, OSError) as error:
            self.run.errors += [] if str(error) in self.run.errors else [str(error)]
        except Exception as error:
            progress.log.debug("A run met an unexpected error.", exc_info=True)
            self.run.errors.append(f"The run met an unexpected {type(error).__name__}. logs/litgrove.log has details.")

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.INFO and time.monotonic() - self._saved > _SAVE_EVERY_SECONDS:
            self.run.doing, self._saved = record.getMessage(), time.monotonic()
            with suppress(EngineError):  # The run's own next request will say so.
                self._runs.save(self.run)
