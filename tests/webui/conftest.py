"""The site of a library: through a test client, and in Chromium."""

import os
import shutil
import threading
from contextlib import ExitStack, contextmanager

import pytest
import waitress

from tests import samples
from tests.webui import oddities
from webui.app import create_app
from webui.tokens import Tokens


@pytest.fixture(scope="session")
def client_of():
    """A test client for a library. With a name, it is signed in, and sends the CSRF token with each request."""

    def make(library, name=""):
        client = create_app(library).test_client()
        if name:
            with client.session_transaction() as session:
                session["grant"] = Tokens(library.folder).grant_for_link(name)
                session["csrf"] = client.environ_base["HTTP_X_CSRF_TOKEN"] = "test-token"
        return client

    return make


@pytest.fixture
def client(client_of, trained):
    """A reader of the shared library."""
    return client_of(trained)


@pytest.fixture(scope="session")
def awkward(new_library):
    """The sample library with the papers of `oddities`. Tests may change it, each in a corner of its own."""
    with new_library() as library:
        library.add_records(oddities.papers())
        yield samples.fill(library)


@contextmanager
def _serving(library):
    server = waitress.create_server(create_app(library), host="127.0.0.1", port=0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{server.effective_port}"
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(lambda: waitress.wasyncore.close_all(server._map))
    thread.join(5)


@pytest.fixture
def serve():
    """Serves a library until the test ends, and gives its address."""
    with ExitStack() as servers:
        yield lambda library: servers.enter_context(_serving(library))


@pytest.fixture(scope="session")
def browser():
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := os.environ.get("LITGROVE_TEST_CHROMIUM") or next(on_path, None)):
        pytest.skip("There is no Chromium on PATH. LITGROVE_TEST_CHROMIUM can name one.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, serve):
    """A page on a library's site: `visit(library, name="Ada", java_script_enabled=False)`, then `page.goto("/")`.

    The test fails if a script throws, or if the browser refuses anything under the Content-Security-Policy.
    """
    addresses, contexts, faults = {}, [], []

    def open_page(library, name="", **options):
        if library not in addresses:
            addresses[library] = serve(library)
        contexts.append(browser.new_context(base_url=addresses[library], **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        if name:
            page.goto("/sign-in")
            page.get_by_label("Your token").fill(Tokens(library.folder).add(name))
            page.get_by_role("button", name="Sign in").click()
            page.wait_for_url("/")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(visit, trained):
    """A reader's page on the shared library."""
    return visit(trained)
