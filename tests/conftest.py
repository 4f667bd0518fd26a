"""Libraries on the real engine: one engine for the whole run, and a prefix of its own for each library.

LITGROVE_TEST_URL runs the same tests on another server, with LITGROVE_API_KEY, or with LITGROVE_ENGINE_USERNAME and
LITGROVE_PASSWORD.
"""

import base64
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from indexer.engine.embedded import EmbeddedEngine
from indexer.library import Library
from tests import samples


@pytest.fixture(scope="session")
def engine_settings():
    """The lines for a library's [engine] table."""
    if url := os.environ.get("LITGROVE_TEST_URL"):
        yield f'url = "{url}"\n'
        return
    folder = Path(tempfile.mkdtemp(prefix="litgrove-test-"))
    folder.chmod(0o755)
    engine = EmbeddedEngine(folder)
    address = engine.start()
    username, _, password = base64.b64decode(address.authorization.removeprefix("Basic ")).decode().partition(":")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LITGROVE_PASSWORD", password)
        yield f'url = "{address.url}"\nusername = "{username}"\n'
    engine.stop()
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def new_library(engine_settings, tmp_path_factory):
    """A context manager that gives an empty library. `settings` is TOML for the tables other than [engine]."""

    @contextmanager
    def make(settings=""):
        folder, prefix = tmp_path_factory.mktemp("library"), f"test{secrets.token_hex(4)}"
        (folder / "litgrove.toml").write_text(f'[engine]\n{engine_settings}prefix = "{prefix}"\n{settings}')
        library = Library.create(folder)
        layout = library.context.store.layout
        try:
            yield library
        finally:
            layout.connection.request("DELETE", "/" + ",".join(layout.survey()))

    return make


@pytest.fixture
def library(new_library):
    with new_library() as library:
        yield library


@pytest.fixture
def sorted_library(library):
    """The sample papers and scheme, trained, for a test that changes them."""
    return samples.fill(library)


@pytest.fixture(scope="session")
def trained(new_library):
    """The same, shared by the tests that only read."""
    with new_library() as library:
        yield samples.fill(library)


@pytest.fixture(scope="session")
def litgrove():
    """Runs the command in a library or a folder."""

    def run(where, *arguments, status=0):
        command = [sys.executable, "-m", "litgrove", "-C", getattr(where, "folder", where), *arguments]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done

    return run
