"""Runs a node that answers only to the secret in its folder."""

import base64
import fcntl
import hashlib
import os
import secrets
import shutil
import threading
import time

import psutil

from indexer.engine import node
from indexer.engine.folder import Address, EngineFolder
from indexer.errors import EngineError

IDLE_SECONDS = 30 * 60
START_SECONDS = 300
POLL_SECONDS = 0.02


def start(folder: EngineFolder, installation: node.Installation, *java_options: str) -> Address:
    """The caller makes sure that the folder is vacant."""
    folder.home.mkdir(exist_ok=True)
    folder.home.chmod(0o700)
    folder.announcement.unlink(missing_ok=True)
    shutil.rmtree(folder.home / "tmp", ignore_errors=True)
    _renew_secret(folder)
    options = [_digest_option(folder), f"-Dlitgrove.idle={IDLE_SECONDS}", *java_options]
    home = os.open(folder.home, os.O_RDONLY)
    try:
        fcntl.flock(home, fcntl.LOCK_EX)
        process = node.launch(installation, folder.home, java_options=options, keep_open=[home])
    finally:
        os.close(home)
    threading.Thread(target=process.wait, daemon=True).start()  # Leave no zombie in a starter that lives long.
    if address := await_address(folder):
        return address
    printed = node.console_log(folder.home).read_text(errors="replace").strip()
    cause = printed.rpartition("\n")[2][:300] or "it was killed"
    raise EngineError(f"The search engine failed to start ({cause}): see the logs in {folder.path}.")


def await_address(folder: EngineFolder) -> Address | None:
    """None once there is no engine to wait for."""
    deadline = time.monotonic() + START_SECONDS
    while folder.occupied():
        if address := folder.address():
            return address
        if time.monotonic() > deadline:
            raise EngineError("The search engine does not answer: run `litgrove stop` and try again.")
        time.sleep(POLL_SECONDS)
    return None


def await_exit(folder: EngineFolder, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while folder.occupied() and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return not folder.occupied()


def processes(folder: EngineFolder) -> list[psutil.Process]:
    """The engine, known by the digest of its secret, which is new at each start."""
    option = _digest_option(folder)
    return [process for process in psutil.process_iter(["cmdline"]) if option in (process.info["cmdline"] or ())]


def _renew_secret(folder: EngineFolder) -> None:
    folder.secret.unlink(missing_ok=True)
    with open(folder.secret, "xb", opener=lambda path, flags: os.open(path, flags, 0o600)) as secret:
        if os.geteuid() == 0:
            os.fchown(secret.fileno(), folder.path.stat().st_uid, -1)
        secret.write(b"Basic " + base64.b64encode(f"litgrove:{secrets.token_urlsafe()}".encode()))


def _digest_option(folder: EngineFolder) -> str:
    return f"-Dlitgrove.digest={hashlib.sha256(folder.secret.read_bytes()).hexdigest()}"
