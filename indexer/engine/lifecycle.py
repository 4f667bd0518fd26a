"""Starts and stops a library's engine, one command at a time."""

import base64
import contextlib
import fcntl
import hashlib
import os
import secrets
import shutil
import threading
import time
from collections.abc import Iterator

import filelock
import psutil

from indexer import progress
from indexer.engine import node
from indexer.engine.folder import Address, EngineFolder
from indexer.engine.installation import install
from indexer.errors import EngineError

IDLE_SECONDS = 30 * 60
START_SECONDS = 300
STOP_SECONDS = 30
POLL_SECONDS = 0.02


def start(folder: EngineFolder) -> Address:
    with _turn(folder):
        # One may be here already: started by a rival or an interrupted command, or on its way out.
        if address := _await_address(folder):
            return address
        installation = install()
        progress.step("Starting the search engine")
        _launch(folder, installation)
        if address := _await_address(folder):
            return address
        raise EngineError(_failure(folder))


def stop(folder: EngineFolder) -> None:
    if not folder.home.exists():
        return
    with _turn(folder):
        if not folder.occupied():
            return
        engines = _processes(folder)
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for engine in engines:
                with contextlib.suppress(psutil.Error):
                    end(engine)
            deadline = time.monotonic() + STOP_SECONDS
            while engines and time.monotonic() < deadline:
                if not folder.occupied():
                    return
                time.sleep(POLL_SECONDS)
        if folder.occupied():
            raise EngineError("The search engine can't be stopped from here: stop it where it was started.")


@contextlib.contextmanager
def _turn(folder: EngineFolder) -> Iterator[None]:
    try:
        if not folder.path.exists():
            folder.path.mkdir(parents=True, exist_ok=True)
            folder.path.chmod(0o711)  # Root's engine, run as another user, may have to pass through.
        with filelock.FileLock(folder.path / "lock"):
            yield
    except OSError as error:
        raise EngineError(f"The search engine can't use {folder.path}: {error.strerror}.") from error


def _launch(folder: EngineFolder, installation: node.Installation) -> None:
    folder.home.mkdir(exist_ok=True)
    folder.home.chmod(0o700)
    folder.announcement.unlink(missing_ok=True)
    shutil.rmtree(folder.home / "tmp", ignore_errors=True)
    authorization = "Basic " + base64.b64encode(f"litgrove:{secrets.token_urlsafe()}".encode()).decode()
    folder.secret.unlink(missing_ok=True)
    folder.secret.touch(0o600)
    folder.secret.write_text(authorization)
    options = [_digest_option(folder), f"-Dlitgrove.idle={IDLE_SECONDS}"]
    home = os.open(folder.home, os.O_RDONLY)
    try:
        fcntl.flock(home, fcntl.LOCK_EX)
        process = node.launch(installation, folder.home, java_options=options, keep_open=[home])
    finally:
        os.close(home)
    threading.Thread(target=process.wait, daemon=True).start()  # Leave no zombie in a starter that lives long.


def _await_address(folder: EngineFolder) -> Address | None:
    """None once there is no engine to wait for."""
    started = time.monotonic()
    while folder.occupied():
        if address := folder.address():
            return address
        if time.monotonic() - started > START_SECONDS:
            raise EngineError("The search engine does not answer: run `litgrove stop` and try again.")
        time.sleep(POLL_SECONDS)
    return None


def _digest_option(folder: EngineFolder) -> str:
    return f"-Dlitgrove.digest={hashlib.sha256(folder.secret.read_bytes()).hexdigest()}"


def _processes(folder: EngineFolder) -> list[psutil.Process]:
    """The engine, known by the digest of its secret, which is new at each start."""
    option = _digest_option(folder)
    return [process for process in psutil.process_iter(["cmdline"]) if option in (process.info["cmdline"] or ())]


def _failure(folder: EngineFolder) -> str:
    printed = node.console_log(folder.home).read_text(errors="replace").strip()
    cause = printed.rpartition("\n")[2][:300] or "it was killed"
    return f"The search engine failed to start ({cause}): see the logs in {folder.home / 'logs'}."
