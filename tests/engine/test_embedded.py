import contextlib
import os
import pwd
import shutil
import signal
import subprocess
import sys
import time

import httpx
import psutil
import pytest

from indexer.engine import lifecycle, locked, node, unprivileged
from indexer.engine.embedded import EmbeddedEngine
from indexer.engine.folder import EngineFolder
from indexer.engine.installation import install
from indexer.errors import EngineError

START = """
import pathlib, sys
from indexer.engine.embedded import EmbeddedEngine
print(EmbeddedEngine(pathlib.Path(sys.argv[1])).start().pid, *sys.modules)
"""
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root changes user")


@contextlib.contextmanager
def engine_in(library):
    engine = EmbeddedEngine(library)
    try:
        yield engine
    finally:
        engine.stop()


@pytest.fixture
def library(tmp_path):
    return tmp_path / "Müller's ${lab} 100%"


@pytest.fixture
def engine(library):
    with engine_in(library) as engine:
        yield engine


@pytest.fixture(scope="module")
def shared_library(tmp_path_factory):
    library = tmp_path_factory.mktemp("library")
    with engine_in(library) as engine:
        store_paper(engine.start())
        yield library


@pytest.fixture
def address(shared_library):
    return EmbeddedEngine(shared_library).start()


def ask(address, method, path, **options):
    headers = {"Authorization": address.authorization}
    return httpx.request(method, address.url + path, headers=headers, timeout=60, trust_env=False, **options)


def store_paper(address):
    ask(address, "PUT", "/papers").raise_for_status()
    ask(address, "PUT", "/papers/_doc/1", json={"title": "Dauer"}).raise_for_status()


def has_paper(address):
    return ask(address, "GET", "/papers/_doc/1").json()["_source"] == {"title": "Dauer"}


def starter(library):
    return subprocess.Popen([sys.executable, "-c", START, library], stdout=subprocess.PIPE, text=True)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Basic d3Jvbmc="}])
@pytest.mark.parametrize(("method", "path"), [("GET", "/"), ("GET", "/papers/_search"), ("DELETE", "/papers")])
def test_requests_without_the_secret_are_refused(address, headers, method, path):
    assert httpx.request(method, address.url + path, headers=headers, trust_env=False).status_code == 401
    assert has_paper(address)


def test_another_node_is_refused(address, tmp_path):
    (details,) = ask(address, "GET", "/_nodes/transport").json()["nodes"].values()
    settings = {
        "discovery.type": "zen",
        "discovery.seed_hosts": details["transport_address"],
        "logger.org.opensearch.discovery": "debug",
    }
    log = tmp_path / "other/logs/engine.log"
    other = node.launch(install(), tmp_path / "other", settings)
    try:
        wait_until(lambda: log.exists() and "speaks to no other node" in log.read_text())
    finally:
        other.kill()
        other.wait()
    assert ask(address, "GET", "/_cluster/health").json()["number_of_nodes"] == 1


def test_the_engine_is_private_and_detached(address, shared_library):
    process = psutil.Process(address.pid)
    listening = [each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"] * 2
    assert process.uids().effective != 0
    assert os.getsid(address.pid) == address.pid
    assert address.authorization.split()[1] not in f"{process.cmdline()} {process.environ()}"
    assert all((shared_library / "engine" / name).stat().st_mode & 0o077 == 0 for name in ("secret", "node"))


def test_a_write_never_creates_an_index(address):
    assert ask(address, "PUT", "/typo/_doc/1", json={}).status_code == 404


def test_finding_a_running_engine_loads_nothing_heavy(address, shared_library):
    pid, *modules = starter(shared_library).communicate()[0].split()
    assert int(pid) == address.pid
    assert not {"httpx", "psutil", "rattler", "filelock", "subprocess"} & set(modules)


def test_a_copy_neither_adopts_nor_stops_the_original(address, shared_library, engine, library):
    shutil.copytree(shared_library, library)
    assert engine.running() is None
    engine.stop()
    copy = engine.start()
    assert copy.pid != address.pid
    assert ask(copy._replace(url=address.url), "GET", "/").status_code == 401
    engine.stop()
    assert EmbeddedEngine(shared_library).running() == address


def test_racing_commands_get_one_engine_that_outlives_them(engine, library):
    commands = [starter(library) for _ in range(3)]
    assert {int(command.communicate()[0].split()[0]) for command in commands} == {engine.running().pid}


def test_the_engine_of_an_interrupted_command_is_taken_over(engine, library):
    folder = EngineFolder(library / "engine")
    with starter(library) as command:
        wait_until(lambda: folder.occupied() and locked.processes(folder))
        command.kill()
    assert [process.pid for process in locked.processes(folder)] == [engine.start().pid]


def test_writes_survive_a_kill_and_a_move(engine, library, tmp_path):
    first = engine.start()
    store_paper(first)
    os.kill(first.pid, signal.SIGKILL)
    assert engine.running() is None
    second = engine.start()
    assert has_paper(second)
    engine.stop()
    assert not psutil.pid_exists(second.pid)
    with engine_in(library.rename(tmp_path / "moved")) as moved:
        assert has_paper(moved.start())


def test_a_hung_engine_is_stopped_and_a_stale_pid_is_spared(engine, library, monkeypatch):
    monkeypatch.setattr(lifecycle, "STOP_SECONDS", 2)
    address = engine.start()
    os.kill(address.pid, signal.SIGSTOP)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        EngineFolder(library / "engine").announcement.write_text(f"{httpx.URL(address.url).port} {bystander.pid}")
        engine.stop()
        engine.stop()
        assert bystander.poll() is None
    assert not psutil.pid_exists(address.pid)


def test_only_requests_with_the_secret_keep_the_engine_up(engine, monkeypatch):
    monkeypatch.setattr(locked, "IDLE_SECONDS", 3)
    address = engine.start()
    for _ in range(10):
        time.sleep(0.5)
        assert engine.running() == address

    def gone():
        with contextlib.suppress(httpx.TransportError):
            ask(address._replace(authorization="wrong"), "GET", "/")
        return not psutil.pid_exists(address.pid)

    wait_until(gone)


def test_the_engine_goes_with_its_library(engine, library):
    address = engine.start()
    shutil.rmtree(library)
    wait_until(lambda: not psutil.pid_exists(address.pid))
    assert not library.exists()


def test_a_failed_start_gives_its_cause(engine, monkeypatch):
    monkeypatch.setitem(node.SETTINGS, "no.such", "1")
    with pytest.raises(EngineError, match=r"failed to start .*unknown setting \[no.such\]"):
        engine.start()
    assert engine.running() is None


def test_a_full_disk_is_named(engine, monkeypatch):
    monkeypatch.setattr(lifecycle, "NEEDED_BYTES", 10**18)
    with pytest.raises(EngineError, match="is full"):
        engine.start()


def test_stopping_a_library_that_never_ran_leaves_no_trace(engine, library):
    engine.stop()
    assert engine.running() is None
    assert not library.exists()


@as_root
def test_without_private_mounts_the_folder_in_the_way_is_named(engine, monkeypatch):
    install()
    monkeypatch.setattr(unprivileged, "_mount_privately", lambda *_: False)
    with pytest.raises(EngineError, match=r"can't enter /\S*pytest"):
        engine.start()


@as_root
def test_root_leaves_a_users_library_theirs(engine, library):
    user = pwd.getpwnam("daemon")
    library.mkdir()
    os.chown(library, user.pw_uid, user.pw_gid)
    assert psutil.Process(engine.start().pid).uids().effective == user.pw_uid
    assert {path.stat().st_uid for path in library.rglob("*") if path.name != "node.out"} == {user.pw_uid}
