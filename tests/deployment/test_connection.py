"""A server of the user's, through each client."""

import socket
import ssl
import subprocess
import sys
from base64 import b64encode
from datetime import UTC, datetime

import pytest
import trustme

from indexer.errors import EngineError
from indexer.settings import EngineSettings
from indexer.store import connection
from indexer.store.connection import Connection, RefusedError, server_endpoint
from tests import samples
from tests.deployment.relay import GREETINGS, Loopback, refusal

SECRET = "pässword: s3cret"
BASIC = f"Basic {b64encode(f'ann:{SECRET}'.encode()).decode()}"
KEY = b64encode(b"an-id:s3cret").decode()

each_product = pytest.mark.parametrize("product", GREETINGS)


@pytest.fixture(scope="module")
def library(new_library):
    """Shared by this module, with three papers."""
    with new_library() as library:
        library.add_records(samples.papers(3))
        yield library


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(connection, "RETRY_WAITS", (0,) * len(connection.RETRY_WAITS))
    monkeypatch.setattr(connection, "_RECONNECT_WAITS", (0,) * len(connection._RECONNECT_WAITS))


@pytest.fixture
def closed_url():
    """The port stays ours, and nothing listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def certified(tmp_path):
    """Gives a server's context, signed by the authority in ca.pem."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def certify(name="127.0.0.1", **validity):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name, **validity).configure_cert(context)
        return context

    return certify


def failure(library):
    with pytest.raises(EngineError) as raised:
        library.status()
    return str(raised.value)


@each_product
def test_tls_with_a_ca_file_and_a_password_under_a_path(product, relay_to, opened_at, certified, monkeypatch):
    relay = relay_to(product, authorization=BASIC, tls=certified(), root="/search")
    monkeypatch.setenv("LITGROVE_PASSWORD", SECRET)
    library = opened_at(f"{relay.url}/", username="ann", ca_file="ca.pem")
    assert library.add_records(samples.papers(3)).unchanged == 3
    assert relay.seen[-1].headers["user-agent"].startswith("elasticsearch-py") == (product == "elasticsearch")
    assert not any("x-elastic-product" in request.headers for request in relay.seen)


@pytest.mark.parametrize(
    ("product", "key"), [("opensearch", KEY), ("elasticsearch", f"ApiKey {KEY}\n"), ("elasticsearch", "an-id:s3cret")]
)
def test_an_api_key_as_people_paste_it(product, key, relay_to, opened_at, monkeypatch):
    relay = relay_to(product, authorization=f"ApiKey {KEY}")
    monkeypatch.setenv("LITGROVE_API_KEY", key)
    assert opened_at(relay.url, username="ignored").status()["papers"] == 3


@each_product
def test_the_next_host_takes_over(product, relay_to, opened_at, closed_url):
    busy, first, second = (relay_to(product) for _ in range(3))
    busy.faults = [(502, "<h1>Bad gateway</h1>")] * 100
    library = opened_at(", ".join([closed_url, busy.url, first.url, second.url]))
    assert library.status()["papers"] == 3 and busy.seen and not second.seen
    first.server_close()
    assert library.status()["papers"] == 3 and second.seen


@each_product
def test_passing_faults_are_tried_again_and_others_are_not(product, relay_to, opened_at):
    relay = relay_to(product)
    papers = opened_at(relay.url).context.store.papers
    relay.faults = [
        refusal(429, "es_rejected_execution_exception"),
        refusal(500, "node_disconnected_exception"),
        None,
        refusal(503, "master_not_discovered_exception"),
        (504, "<h1>Gateway timeout</h1>"),
    ]
    assert papers.count() == 3 and not relay.faults
    for fault, words in [
        (refusal(403, "security_exception", "action [indices:data/read/search] is unauthorized"), "lacks a privilege"),
        (refusal(429, "cluster_block_exception"), "disk is nearly full"),
        ((413, ""), "too large"),
        ((200, "<h1>Sign in to the campus network</h1>"), "other than the engine"),
        ((400, f"<h1>Bad header {BASIC}</h1>"), "status 400: no reason given"),
    ]:
        relay.faults = [fault]
        with pytest.raises(RefusedError, match=words):
            papers.count()
    relay.faults = [refusal(429, "es_rejected_execution_exception", "queue is full")] * 100
    with pytest.raises(RefusedError, match="queue is full"):
        papers.count()


@each_product
def test_an_index_whose_answer_was_lost_is_made_once(product, relay_to, opened_at):
    relay = relay_to(product)
    layout = opened_at(relay.url).context.store.layout
    relay.faults = [lambda request: relay.forward(request) and None]
    layout.create(layout.index(product), {}, {})
    assert layout.index(product).count() == 0
    with pytest.raises(RefusedError, match="already exists"):
        layout.create(layout.index(product), {}, {})


def test_each_failure_is_one_line_without_the_secret(relay_to, opened_at, certified, closed_url, litgrove, monkeypatch):
    monkeypatch.setenv("LITGROVE_PASSWORD", SECRET)
    for url, words in [
        (closed_url, f"Nothing answers at {closed_url}."),
        (relay_to("elasticsearch", authorization="Basic other").url, "refused the login"),
        (relay_to("elasticsearch", tls=certified()).url, "is not trusted (unable to get local issuer certificate)"),
    ]:
        done = litgrove(opened_at(url, username="ann"), "status", status=1)
        assert words in done.stderr and done.stderr.count("\n") == 1 and not done.stdout
        assert "s3cret" not in done.stderr and BASIC.split()[1] not in done.stderr


def test_a_bad_certificate_is_named_and_gets_no_request(relay_to, opened_at, certified, closed_url):
    expired = certified(not_after=datetime(2020, 1, 1, tzinfo=UTC))
    for tls, words in [(expired, "has expired"), (certified("search.example"), "mismatch")]:
        relay = relay_to("elasticsearch", tls=tls)
        assert words in failure(opened_at(f"{closed_url},{relay.url}", ca_file="ca.pem"))
        assert not relay.seen


def test_mistaken_settings_are_named(relay_to, opened_at, certified, monkeypatch):
    plain, secure = relay_to("elasticsearch"), relay_to("elasticsearch", tls=certified())
    assert "http or https" in failure(opened_at(secure.url.replace("https", "http")))
    assert "http or https" in failure(opened_at(plain.url.replace("http", "https"), ca_file="ca.pem"))
    assert "No such file" in failure(opened_at(secure.url, ca_file="missing.pem"))
    assert "no certificate" in failure(opened_at(secure.url, ca_file="litgrove.toml"))
    plain.greeting = GREETINGS["elasticsearch"] | {"version": {"number": "7.17.9"}}
    assert "needs 8.19 or later" in failure(opened_at(plain.url))
    monkeypatch.setenv("LITGROVE_API_KEY", "s3c\nret")
    assert "s3c" not in (message := failure(opened_at(plain.url))) and "LITGROVE_API_KEY" in message


def test_another_kind_of_server_is_named_and_its_redirect_is_not_followed(tmp_path):
    with Loopback(lambda request: (302, "", {"location": "/login"})) as kibana:
        engine = Connection(lambda: server_endpoint(EngineSettings(url=kibana.url), tmp_path))
        with pytest.raises(EngineError, match="not as Elasticsearch or OpenSearch"):
            engine.request("GET", "/papers")
    assert [request.target for request in kibana.seen] == ["/"]


def test_addresses_get_a_port_or_a_refusal(tmp_path):
    urls = server_endpoint(EngineSettings(url="http://A.example/es/, http://[::1]:9200,"), tmp_path).urls
    assert urls == ["http://a.example:80/es", "http://[::1]:9200"]
    for url in ("http://a.example:port", "http://:9200", "http://a..example", "http://[::1", "http://<host>:9200"):
        with pytest.raises(EngineError, match="is not an address"):
            server_endpoint(EngineSettings(url=url), tmp_path)


def test_opensearch_is_reached_without_loading_the_other_client(relay_to, opened_at):
    folder = opened_at(relay_to("opensearch").url).folder
    script = "import sys, indexer.library as l; l.Library(sys.argv[1]).status(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, folder], text=True).split()
    assert "urllib3" in loaded and not {"elasticsearch", "httpx"} & set(loaded)
