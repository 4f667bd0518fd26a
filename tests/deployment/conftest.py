import os
from contextlib import ExitStack

import pytest

from indexer.library import Library
from indexer.store import connection
from tests.deployment.relay import Relay


@pytest.fixture
def relay_to(library, monkeypatch):
    """Starts relays to the engine of `library`, and clears the login that the test run was given."""
    upstream = connection.server_endpoint(library.settings.engine, library.folder)
    with ExitStack() as relays:
        for name in [name for name in os.environ if name.startswith("LITGROVE_")]:
            monkeypatch.delenv(name)
        yield lambda product, **options: relays.enter_context(Relay(upstream, product, **options))


@pytest.fixture
def opened_at(library, tmp_path):
    """`library` again, in another folder and through other engine settings."""

    def open(url, **settings):
        settings |= {"url": url, "prefix": library.settings.engine.prefix}
        lines = [f"{name} = '{value}'" for name, value in settings.items()]
        (tmp_path / "litgrove.toml").write_text("\n".join(["[engine]", *lines]))
        return Library.create(tmp_path)

    return open
