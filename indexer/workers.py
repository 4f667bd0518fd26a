"""Jobs on all the cores, with their results in order and only a few held at a time."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

type Job[T] = Callable[[], list[T]]

WARM_UP = 0.25  # Seconds of work that are done here before any process is started.
_MOST_WORKERS = 4  # More would only wait for whoever takes the results.


def in_order[T](work: Iterable[Job[T] | T]) -> Iterator[T]:
    """Each result as it is, and for each job its results."""
    pool = _Pool()
    waiting: deque[Job[T]] = deque()
    try:
        for each in work:
            if callable(each):
                waiting.append(pool.start(each))
                while len(waiting) > pool.capacity:
                    yield from waiting.popleft()()
            else:
                while waiting:
                    yield from waiting.popleft()()
                yield each
        while waiting:
            yield from waiting.popleft()()
    finally:
        pool.close()


class _Pool:
    """Does the jobs itself until processes are worth starting and have started, so small inputs never wait."""

    def __init__(self) -> None:
        self.capacity = 0
        self._spent = 0.0
        self._tried = False
        self._size = 0
        self._executor: Any = None
        self._ready: Future[None] = Future()

    def start[T](self, job: Job[T]) -> Job[T]:
        if self._spent > WARM_UP and not self._tried:
            self._tried = True
            with suppress(OSError, NotImplementedError):  # Some containers have no semaphores.
                self._open()
        if self._ready.done():
            with suppress(RuntimeError):  # A broken pool.
                future: Future[list[T]] = self._executor.submit(job)
                self.capacity = 4 * self._size
                return lambda: job() if future.exception() else future.result()
        started = time.perf_counter()
        results = job()
        self._spent += time.perf_counter() - started
        return lambda: results

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=not self._ready.done())

    def _open(self) -> None:
        import loky  # Unlike multiprocessing, it neither forks a threaded server nor runs the caller's script again.

        self._size = min(loky.cpu_count(), _MOST_WORKERS)
        if self._size > 1:
            self._executor = loky.ProcessPoolExecutor(
                self._size, initializer=_follow, initargs=(os.getpid(),), env={"OMP_NUM_THREADS": "1"}
            )
            self._ready = self._executor.submit(os.getpid)


def _follow(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, even if that is killed."""
    import signal

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
