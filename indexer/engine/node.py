"""Launches one OpenSearch process."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from indexer.engine import unprivileged

JAVA_OPTIONS = (
    "-XX:+UseParallelGC",
    "-XX:InitialHeapSize=256m",
    "-XX:MaxRAMPercentage=25",
    "-XX:ErgoHeapSizeLimit=4g",
    "-XX:MetaspaceSize=192m",  # Or loading the classes sets off full collections.
    "-XX:+UseCompactObjectHeaders",
    # With the usual inlining, the compiler takes a third of the processor time in a node's first minutes.
    *("-XX:MaxInlineLevel=6", "-XX:FreqInlineSize=100", "-XX:InlineSmallCode=1000"),
    "-XX:+ExitOnOutOfMemoryError",
    "-XX:-UsePerfData",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-AOTAdapterCaching",  # Machine code would tie the class cache, perhaps in a shared home, to one processor.
    "-XX:ErrorFile=logs/crash.log",
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
    "-Djava.io.tmpdir=tmp",
    "-Djava.awt.headless=true",
    "-Djava.net.preferIPv4Stack=true",
    "-Duser.language=en",
    "-Djava.util.logging.manager=org.apache.logging.log4j.jul.LogManager",
    # The rest are what OpenSearch's own launcher sets.
    "-Dio.netty.noUnsafe=true",
    "-Dio.netty.noKeySetOptimization=true",
    "-Dio.netty.recycler.maxCapacityPerThread=0",
    "-Dio.netty.allocator.numDirectArenas=0",
    "-Dlog4j.shutdownHookEnabled=false",
    "-Dlog4j2.disable.jmx=true",
    "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
)
SETTINGS = {
    "cluster.name": "litgrove",
    "network.host": "127.0.0.1",
    "http.port": "0",
    "transport.port": "0",
    "discovery.type": "single-node",
    "action.auto_create_index": "false",
    # The usual percentages would refuse writes on a large disk with tens of gigabytes free.
    "cluster.routing.allocation.disk.watermark.low": "600mb",
    "cluster.routing.allocation.disk.watermark.high": "400mb",
    "cluster.routing.allocation.disk.watermark.flood_stage": "200mb",
    # It counts garbage as used, and the parallel collector lets garbage fill the heap.
    "indices.breaker.total.use_real_memory": "false",
}


class Installation(NamedTuple):
    prefix: Path
    build: Path

    @property
    def java_home(self) -> Path:
        return self.prefix / "lib/jvm"

    @property
    def opensearch_home(self) -> Path:
        return self.prefix / "libexec/opensearch"

    @property
    def jar(self) -> Path:
        return self.build / "litgrove.jar"

    @property
    def class_cache(self) -> Path:
        return self.build / "classes.aot"

    @property
    def class_path(self) -> str:
        folders = ("lib", "modules/transport-netty4", "modules/analysis-common")
        jars = [jar for folder in folders for jar in sorted((self.opensearch_home / folder).glob("*.jar"))]
        return os.pathsep.join(map(str, [self.jar, *jars]))


def launch(
    installation: Installation,
    home: Path,
    settings: Mapping[str, str] = {},
    java_options: Sequence[str] = (),
    keep_open: Sequence[int] = (),
) -> subprocess.Popen[bytes]:
    """Start a detached node that keeps its files in `home`, and don't wait for it. `settings` override SETTINGS."""
    for name in ("config", "logs", "tmp"):
        (home / name).mkdir(parents=True, exist_ok=True)
    command = [
        str(installation.java_home / "bin/java"),
        *JAVA_OPTIONS,
        *([f"-XX:AOTCache={installation.class_cache}"] if installation.class_cache.exists() else []),
        *java_options,
        "litgrove.Server",
        *(f"{name}={value}" for name, value in {**SETTINGS, **settings}.items()),
    ]
    console_log(home).unlink(missing_ok=True)
    with console_log(home).open("xb") as console:

        def spawn(folder: Path, user: int | None = None, group: int | None = None) -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                command,
                cwd=folder,
                env={"CLASSPATH": installation.class_path, "LC_ALL": "C.UTF-8"},
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
                pass_fds=keep_open,
                start_new_session=True,
                user=user,
                group=group,
                extra_groups=None if user is None else [],
            )

        return unprivileged.run(spawn, home, installation.prefix / "mount") if os.geteuid() == 0 else spawn(home)


def console_log(home: Path) -> Path:
    """What Java printed. It lies beside the home: root must not write where the node's user could plant a link."""
    return home.with_name(f"{home.name}.out")
