"""Three real OpenSearch nodes on loopback."""

import shutil
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import urllib3

from indexer.engine import installation, node

NAMES = ("a", "b", "c")
SETTINGS = {
    "discovery.type": "zen",
    # Each node takes free ports and writes them down. The others read them from a file, once all are known.
    "node.portsfile": "true",
    "discovery.seed_providers": "file",
    "discovery.initial_state_timeout": "0s",
    "discovery.find_peers_interval": "200ms",
    "cluster.initial_cluster_manager_nodes": ",".join(NAMES),
}
JAVA_OPTIONS = ("-Xms256m", "-Xmx384m", "-XX:TieredStopAtLevel=1")


class Member(NamedTuple):
    url: str
    process: object


@contextmanager
def three_nodes():
    """The members, the elected manager first."""
    installed, folder, processes = installation.install(), Path(tempfile.mkdtemp(prefix="litgrove-test-")), {}
    folder.chmod(0o755)
    try:
        for name in NAMES:
            processes[name] = node.launch(installed, folder / name, SETTINGS | {"node.name": name}, JAVA_OPTIONS)
        urls = {name: f"http://{_address(folder / name, 'http', processes[name])}" for name in NAMES}
        seeds = "\n".join(_address(folder / name, "transport", processes[name]) for name in NAMES)
        for name in NAMES:
            (hosts := folder / name / "config/unicast_hosts.txt").write_text(seeds)
            hosts.chmod(0o644)
        await_health(urls["a"], "wait_for_nodes=3")
        (manager,) = urllib3.request("GET", f"{urls['a']}/_cat/cluster_manager?format=json", timeout=300).json()
        yield [Member(urls[name], processes[name]) for name in sorted(NAMES, key=lambda name: name != manager["node"])]
    finally:
        for process in processes.values():
            process.kill()
            process.wait()
        shutil.rmtree(folder)


def await_health(url, condition):
    target = f"{url}/_cluster/health?{condition}&timeout=300s&cluster_manager_timeout=300s"
    assert urllib3.request("GET", target, timeout=None).status == 200


def _address(home, kind, process):
    while not (ports := home / f"logs/{kind}.ports").exists():
        assert process.poll() is None, node.console_log(home).read_text()
        time.sleep(0.05)
    return ports.read_text().split()[0]
