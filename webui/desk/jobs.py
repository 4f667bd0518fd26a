"""Work that takes longer than a request should. A page starts it, and then asks how it is going."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from flask import current_app

from indexer import progress
from indexer.errors import LitgroveError
from indexer.times import now
from indexer.training.schedule import start_command
from webui.current import library

_KEPT = 50


@dataclass
class Job:
    started: str = field(default_factory=now)
    doing: str = ""
    result: Any = None
    error: str = ""
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        return not self.ended.is_set()


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._changing = threading.Lock()

    def get(self, name: str) -> Job | None:
        return self._jobs.get(name)

    def start(self, name: str, work: Callable[[Job], object]) -> Job:
        """If one of that name is still going, gives that one."""
        with self._changing:
            if (job := self._jobs.get(name)) and job.running:
                return job
            for old in [old for old, each in self._jobs.items() if not each.running][:-_KEPT]:
                del self._jobs[old]
            job = self._jobs[name] = Job()
        threading.Thread(target=_do, args=(job, work), daemon=True).start()
        return job


def jobs() -> Jobs:
    own: Jobs = current_app.extensions["jobs"]
    return own


def start_litgrove(*arguments: str) -> None:
    """As a job named for the arguments, in a process of its own. Its result is the exit status."""
    folder = library().folder
    jobs().start(" ".join(arguments), lambda _: start_command(folder, *arguments).wait())


def _do(job: Job, work: Callable[[Job], object]) -> None:
    try:
        job.result = work(job)
    except LitgroveError as error:
        job.error = str(error)
    except Exception as error:  # No request is there to report it.
        progress.log.error(f"A job of the site failed: {error!r}", exc_info=error)
        job.error = "This broke off unexpectedly. The details are in the library’s logs folder."
    finally:
        job.ended.set()
