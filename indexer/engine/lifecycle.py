"""Starts and stops a library's engine, one command at a time."""

import contextlib
import fcntl
import os
import shutil
from collections.abc import Iterator

import psutil

from indexer import progress
from indexer.engine import locked
from indexer.engine.folder import Address, EngineFolder
from indexer.engine.installation import install
from indexer.errors import EngineError

STOP_SECONDS = 30
NEEDED_BYTES = 20 * 10**6


def start(folder: EngineFolder) -> Address:
    with _turn(folder):
        # One may be here already: started by a rival or an interrupted command, or on its way out.
        if address := locked.await_address(folder):
            return address
        if shutil.disk_usage(folder.path).free < NEEDED_BYTES:
            raise EngineError(f"The disk that holds {folder.path.parent} is full: free some space and try again.")
        installation = install()
        progress.step("Starting the search engine")
        return locked.start(folder, installation)


def stop(folder: EngineFolder) -> None:
    if not folder.path.exists():
        return
    with _turn(folder):
        if not folder.occupied():
            return
        engines = locked.processes(folder)
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for engine in engines:
                with contextlib.suppress(psutil.Error):
                    end(engine)
            if locked.await_exit(folder, STOP_SECONDS):
                psutil.wait_procs(engines, timeout=0.5)  # The lock is freed a moment before the pid is.
                return
        raise EngineError("The search engine can't be stopped from here: stop it where it was started.")


@contextlib.contextmanager
def _turn(folder: EngineFolder) -> Iterator[None]:
    try:
        _make(folder)
        lock = os.open(folder.path, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        finally:
            os.close(lock)
    except OSError as error:
        raise EngineError(f"The search engine can't use {folder.path}: {error.strerror}.") from error


def _make(folder: EngineFolder) -> None:
    with contextlib.suppress(FileExistsError):
        folder.path.mkdir(parents=True)
        if os.geteuid() == 0:
            library = folder.path.parent.stat()
            os.chown(folder.path, library.st_uid, library.st_gid, follow_symlinks=False)
            folder.path.chmod(0o711)  # The engine runs as another user, who may have to pass through.
