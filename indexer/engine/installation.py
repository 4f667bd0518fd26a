"""Installs OpenSearch and Java from conda-forge, once per user, and builds our launcher against them."""

import hashlib
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import filelock
import platformdirs

from indexer import progress
from indexer.engine.node import JAVA_OPTIONS, Installation
from indexer.errors import EngineError

PACKAGES = {"opensearch": "3.5.0", "openjdk": "25.0.2"}
SOURCES = Path(__file__).parent / "java"


def cache_folder() -> Path:
    """Root's engines run as another user, who can't see into root's home."""
    return (platformdirs.site_cache_path if os.geteuid() == 0 else platformdirs.user_cache_path)("litgrove")


def install(cache: Path | None = None) -> Installation:
    """The installed server. Whatever an earlier call left undone is done first."""
    cache = cache or cache_folder()
    prefix = cache / "-".join(name + version for name, version in PACKAGES.items())
    recipe = b"".join(path.read_bytes() for path in sorted(SOURCES.iterdir())) + str(JAVA_OPTIONS).encode()
    installation = Installation(prefix, prefix / f"litgrove-{hashlib.sha256(recipe).hexdigest()[:12]}")
    built = installation.build / "complete"
    if built.exists():
        return installation
    umask = os.umask(0o022)
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(cache / "install.lock"):
            if not built.exists():
                _complete(installation, cache)
                built.touch()
    except OSError as error:
        raise EngineError(f"The search engine can't be installed in {cache}: {error.strerror}.") from error
    finally:
        os.umask(umask)
    return installation


def _complete(installation: Installation, cache: Path) -> None:
    from indexer.engine.download import download
    from indexer.engine.rehearsal import rehearse

    downloaded = installation.prefix / "complete"
    if not downloaded.exists():
        download(PACKAGES, installation.prefix, cache / "downloads")
        downloaded.touch()
    progress.step("Preparing the search engine (under a minute, once only)")
    _compile(installation)
    rehearse(installation)


def _compile(installation: Installation) -> None:
    shutil.rmtree(installation.build, ignore_errors=True)
    classes = installation.build / "classes"
    classes.mkdir(parents=True)
    javac = [installation.java_home / "bin/javac", "-cp", installation.class_path, "-d", classes]
    command = [*map(str, javac), *map(str, SOURCES.glob("*.java"))]
    compiled = subprocess.run(command, env={"LC_ALL": "C.UTF-8"}, capture_output=True, errors="replace", check=False)
    if compiled.returncode:
        cause = compiled.stderr.partition("\n")[0]
        raise EngineError(f"The search engine can't be prepared ({cause}): delete {installation.prefix} and try again.")
    with zipfile.ZipFile(installation.jar, "w") as jar:
        jar.writestr("log4j2.properties", (SOURCES / "log4j2.properties").read_bytes())
        for path in classes.rglob("*.class"):
            jar.write(path, path.relative_to(classes))
    shutil.rmtree(classes)
