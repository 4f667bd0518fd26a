import os
import socket
import subprocess
import sys
import time

import psutil
import pytest

from indexer.errors import BusyError
from indexer.library import Library
from indexer.store import locks


def held_by(library, **holder):
    usual = {"host": socket.gethostname(), "started": 0, "token": "theirs", "since": "2024-01-01T00:00:00"}
    lock = library.context.store.run_lock
    lock.put(usual | holder, lock.read())
    return lock


def test_a_second_taker_is_told_who_holds_it(library):
    other = Library(library.folder).context.store.run_lock
    refused = pytest.raises(BusyError, match=f"process {os.getpid()} on")
    with library.context.store.run_lock.hold(0, "Busy") as first, refused, other.hold(0, "Busy"):
        pass
    with other.hold(0, "Busy") as second:
        assert second.sequence > first.sequence and not second.inherited


def test_a_dead_holder_on_this_host_is_replaced_at_once(library):
    gone = subprocess.Popen([sys.executable, "-c", ""])
    gone.wait()
    for pid in (gone.pid, os.getpid()):  # The second is a pid that has since gone to another process.
        with held_by(library, pid=pid).hold(0, "Busy") as hold:
            assert hold.inherited
    assert held_by(library, pid=os.getpid(), started=psutil.Process().create_time()).holder()


def test_a_holder_elsewhere_is_replaced_after_its_silence(library, monkeypatch):
    lock = held_by(library, host="elsewhere", pid=1)
    with pytest.raises(BusyError, match="elsewhere"), lock.hold(0, "Busy"):
        pass
    monkeypatch.setattr(locks, "SILENCE_SECONDS", 0.2)
    time.sleep(0.3)
    with lock.hold(0, "Busy") as hold:
        assert hold.inherited


def test_a_holder_that_was_replaced_finds_out_and_frees_nothing(library):
    with library.context.store.run_lock.hold(0, "Busy") as hold:
        lock = held_by(library, host="elsewhere", pid=1)
        with pytest.raises(BusyError, match="took over"):
            hold.renew()
    assert lock.holder()["host"] == "elsewhere"
