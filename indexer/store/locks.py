"""Locks that hold across processes and machines, as documents in the engine."""

import os
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from indexer.errors import BusyError, EngineError
from indexer.store.connection import Json, RefusedError
from indexer.store.index import Index
from indexer.times import now

HEARTBEAT_SECONDS = 10
SILENCE_SECONDS = 60


@cache
def _this_process(pid: int) -> Json:
    import psutil

    return {"host": socket.gethostname(), "pid": pid, "started": psutil.Process(pid).create_time()}


def _is_dead(holder: Json) -> bool:
    import psutil

    if time.time() - holder["heartbeat"] > SILENCE_SECONDS:
        return True
    if holder["host"] != socket.gethostname():
        return False
    try:
        process = psutil.Process(holder["pid"])
        return process.status() == psutil.STATUS_ZOMBIE or abs(process.create_time() - holder["started"]) > 2
    except psutil.NoSuchProcess:
        return True


class Hold:
    """One holding of a lock. `sequence` is larger than that of every hold before it."""

    def __init__(self, lock: Lock, holder: Json, version: Json, inherited: bool) -> None:
        self.sequence: int = version["_seq_no"]
        self.inherited = inherited
        self._lock, self._holder, self._version = lock, holder, version
        self._renewing = threading.Lock()
        self._done = threading.Event()
        threading.Thread(target=self._beat, daemon=True).start()

    def renew(self) -> None:
        """Raises if another process has taken the lock, as it may after this machine slept."""
        with self._renewing:
            found = self._lock.read()
            version = found and self._owns(found) and self._lock.put(self._holder, found)
            if not version:
                raise BusyError("Another process took over while this one was held up. Try again.")
            self._version = version

    def release(self) -> None:
        with suppress(EngineError):
            self._delete()
            self._version = {}
        self._done.set()

    def _owns(self, found: Json) -> bool:
        return bool(found["_source"]["content"]["token"] == self._holder["token"])

    def _delete(self) -> None:
        with self._renewing:
            if not self._lock.delete(self._version) and (found := self._lock.read()) and self._owns(found):
                self._lock.delete(found)

    def _beat(self) -> None:
        while not self._done.wait(HEARTBEAT_SECONDS):
            with suppress(EngineError, BusyError):
                self.renew()
        # If the engine was down at the release, others should not have to wait out the silence.
        for _ in range(SILENCE_SECONDS if self._version else 0):
            with suppress(EngineError):
                return self._delete()
            time.sleep(1)
        return None


class Lock:
    def __init__(self, state: Index, name: str) -> None:
        self._state = state
        self._id = f"lock:{name}"
        self._threads = threading.Lock()

    @contextmanager
    def hold(self, wait: float, busy: str) -> Iterator[Hold]:
        deadline = time.monotonic() + wait
        if not self._threads.acquire(timeout=wait):
            raise self._busy(busy)
        try:
            while (hold := self._try()) is None:
                if time.monotonic() > deadline:
                    raise self._busy(busy)
                time.sleep(0.015)
            try:
                yield hold
            finally:
                hold.release()
        finally:
            self._threads.release()

    def holder(self) -> Json | None:
        found = self.read()
        holder: Json | None = found and found["_source"]["content"]
        return holder if holder and not _is_dead(holder) else None

    def _busy(self, message: str) -> BusyError:
        holder = self.holder()
        who = f" (process {holder['pid']} on {holder['host']}, since {holder['since'][:19]} UTC)" if holder else ""
        return BusyError(f"{message}{who}. Try again when it has finished.")

    def _try(self) -> Hold | None:
        holder = _this_process(os.getpid()) | {"token": secrets.token_hex(8), "since": now()}
        if version := self.put(holder, None):
            return Hold(self, holder, version, inherited=False)
        if (found := self.read()) is None:
            return None
        # A retried request can find its own first attempt.
        if found["_source"]["content"]["token"] == holder["token"]:
            return Hold(self, holder, found, inherited=False)
        if _is_dead(found["_source"]["content"]) and (version := self.put(holder, found)):
            return Hold(self, holder, version, inherited=True)
        return None

    def read(self) -> Json | None:
        return self._unless_beaten("GET", None)

    def put(self, holder: Json, version: Json | None) -> Json | None:
        document = {"id": self._id, "kind": "lock", "content": holder | {"heartbeat": time.time()}}
        return self._unless_beaten("PUT", document, **(_if_still(version) if version else {"op_type": "create"}))

    def delete(self, version: Json) -> Json | None:
        return self._unless_beaten("DELETE", None, **_if_still(version))

    def _unless_beaten(self, method: str, body: Json | None, **params: object) -> Json | None:
        try:
            reply: Json = self._state.connection.request(method, self._state.path(self._id), body, **params)
        except RefusedError as refusal:
            if refusal.status in (404, 409) and refusal.kind != "index_not_found_exception":
                return None
            raise
        return reply


def _if_still(version: Json) -> dict[str, object]:
    return {"if_seq_no": version["_seq_no"], "if_primary_term": version["_primary_term"]}
