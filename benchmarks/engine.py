"""Starting the embedded engine, against the same OpenSearch as it comes. Each start recovers one small index."""

import os
import pwd
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx

from benchmarks.ratio import Ratio, seconds
from indexer.engine.embedded import EmbeddedEngine
from indexer.engine.installation import install

STARTS = 3


def run(data: Path) -> Iterator[Ratio]:
    installation = install()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        stock = _stock_copy(installation.opensearch_home, folder / "stock")
        pairs = [(_ours(folder / "library"), _untuned(stock, installation.java_home)) for _ in range(STARTS + 1)]
    ours, theirs = map(statistics.median, zip(*pairs[1:], strict=True))  # The first pair makes the index.
    yield Ratio("starting the embedded engine", ours, "the untuned server", theirs)


def _ours(library: Path) -> float:
    engine = EmbeddedEngine(library)
    try:
        elapsed = seconds(engine.start)
        address = engine.start()
        httpx.put(f"{address.url}/papers", headers={"Authorization": address.authorization}, trust_env=False)
        return elapsed
    finally:
        engine.stop()


def _stock_copy(home: Path, copy: Path) -> Path:
    """The stock server writes inside its own folder."""
    shutil.copytree(home, copy)
    (copy / "plugins").mkdir(exist_ok=True)
    (copy / "tmp").mkdir()
    for path in (copy, *copy.rglob("*")):
        os.chown(path, _user(), -1)
    return copy


def _user() -> int:
    return os.geteuid() or pwd.getpwnam("nobody").pw_uid


def _untuned(home: Path, java_home: Path) -> float:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as client:
        started = time.perf_counter()
        server = subprocess.Popen(
            [home / "bin/opensearch", f"-Ehttp.port={port}", "-Etransport.port=0", "-Ediscovery.type=single-node"],
            cwd=home,
            env={"PATH": os.defpath, "OPENSEARCH_JAVA_HOME": str(java_home), "OPENSEARCH_TMPDIR": str(home / "tmp")},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            user=_user(),
        )
        try:
            while not _serves(client):
                if server.poll() is not None:
                    raise RuntimeError("The untuned server failed to start.")
                time.sleep(0.02)
            elapsed = time.perf_counter() - started
            client.put("/papers")
            return elapsed
        finally:
            server.terminate()
            server.wait()


def _serves(client: httpx.Client) -> bool:
    try:
        return client.get("/_cluster/health", params={"wait_for_status": "yellow"}).is_success
    except httpx.TransportError:
        return False
