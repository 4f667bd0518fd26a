"""Whatever happens to a run, the site answers from one whole generation, and the next run needs no repair."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import orjson
import pytest

from indexer.curation.judging import judge
from indexer.errors import EngineError
from indexer.library import Library
from indexer.training import schedule
from tests import samples
from webui.app import create_app

LONG_AGO = "2024-03-20T12:00:00+00:00"
# Each is the request at which the run is killed, before the engine gets it.
MOMENTS = [
    r"POST /\S+/_clone/",
    *(f'"doing":"{step}' for step in ("Reading", "Sorting", "Growing", "Indexing", "Checking")),
    r"POST /_aliases",
    r'"outcome":"promoted"',
]


@contextmanager
def intercepted(library, monkeypatch, intercept):
    """Libraries opened meanwhile, in any process, reach the engine through `intercept`, which may answer for it."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
            reply = intercept(f"{self.command} {self.path} {body.decode()}") or engine.request(
                self.command, self.path, content=body, headers=headers
            )
            self.send_response(reply.status_code)
            for name in {"content-type", "x-elastic-product"}.intersection(reply.headers):
                self.send_header(name, reply.headers[name])
            self.end_headers()
            self.wfile.write(reply.content)

        do_GET = do_POST = do_PUT = do_DELETE = relay

        def log_message(self, *_):
            pass

    with (
        httpx.Client(base_url=library.settings.engine.url, trust_env=False, timeout=60) as engine,
        ThreadingHTTPServer(("127.0.0.1", 0), Relay) as server,
        monkeypatch.context() as patch,
    ):
        server.handle_error = lambda *_: None  # A killed client can't take its reply.
        threading.Thread(target=server.serve_forever, daemon=True).start()
        patch.setenv("LITGROVE_ENGINE_URL", f"http://127.0.0.1:{server.server_port}")
        yield
        server.shutdown()


@contextmanager
def scheduler_with_a_missed_run(library):
    store = library.context.store
    store.state("library").put("created", {"time": LONG_AGO})
    store.layout.index("runs").write((run.id, None) for run in store.runs.latest(10))
    store.layout.index("runs").refresh()
    scheduler = library.look_after(weekly=True)
    yield
    scheduler.shutdown()


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def last_outcome(library):
    return next((run.outcome for run in schedule.history(library.context.store)), None)


def add_and_label(library, number):
    library.add_records(samples.papers(1, start=number))
    judge(library.context, [f"paper-{number}"], "topic", {"Ageing": "yes"}, "ana")


def assert_whole(library, late):
    reply = create_app(library).test_client().get("/api/search").json
    assert reply["generation"] and reply["total"] == 240 + len(late)
    papers = list(library.export())
    assert all(paper["categories"]["topic"] for paper in papers)
    labelled = {paper["id"] for paper in papers if paper["categories"]["topic"][0]["source"] == "curator"}
    assert labelled == {f"paper-{number}" for number in late}


def test_a_scheduled_run_killed_at_each_step(sorted_library, monkeypatch):
    library, late, killed = sorted_library, [], []
    for number, moment in enumerate(MOMENTS, start=900):

        def kill(request, moment=moment):
            if re.search(moment, request) and moment not in killed:
                os.kill(library.context.store.run_lock.holder()["pid"], signal.SIGKILL)
                killed.append(moment)
                return httpx.Response(500)
            return None

        with intercepted(library, monkeypatch, kill), scheduler_with_a_missed_run(library):
            wait_until(lambda: last_outcome(library) not in (None, "running"))
        assert (killed[-1:], last_outcome(library)) == ([moment], "interrupted")
        assert_whole(library, late)
        add_and_label(library, number)
        late.append(number)

    monkeypatch.setattr(schedule, "CHECK_SECONDS", 0.1)
    with scheduler_with_a_missed_run(library):
        wait_until(lambda: last_outcome(library) == "promoted" and not library.context.store.run_lock.holder())
        time.sleep(0.5)
    assert [run.trigger for run in schedule.history(library.context.store)] == ["schedule"], "once, for years missed"
    assert_whole(library, late)
    assert len(library.context.store.generations.all()) == 2


def test_bulk_requests_answered_with_429(sorted_library, monkeypatch):
    seen = set()

    def too_busy(request):
        """Each bulk of papers is refused whole, then item by item, and then taken."""
        path, _, lines = request.removeprefix("POST ").partition(" ")
        if not re.search(r"-(g\d+|papers|decisions)/_bulk", path):
            return None
        refusal = {"status": 429, "error": {"type": "rejected_execution_exception", "reason": "The queue is full."}}
        items = [{"index": refusal}] * len(re.findall(r'(?m)^{"(?:index|delete)"', lines))
        for status, reply in ((429, refusal), (200, {"errors": True, "items": items})):
            if (request, status) not in seen:
                seen.add((request, status))
                return httpx.Response(status, json=reply, headers={"x-elastic-product": "Elasticsearch"})
        return None

    with intercepted(sorted_library, monkeypatch, too_busy):
        library = Library(sorted_library.folder)
        add_and_label(library, 900)
        assert library.train(afresh=True).outcome == "promoted"
    assert len(seen) >= 8
    assert_whole(sorted_library, [900])


def test_writes_blocked_in_mid_run_as_by_a_full_disk(sorted_library, monkeypatch, tmp_path):
    layout = sorted_library.context.store.layout

    def block(value):
        settings = {"index.blocks.read_only": value}  # The engine would lift its own disk block, as there is room.
        layout.connection.request("PUT", f"/{layout.settings.prefix}-*/_settings", settings)

    with intercepted(sorted_library, monkeypatch, lambda request: block(True) if '"doing":"Index' in request else None):
        command = [sys.executable, "-m", "litgrove", "-C", sorted_library.folder, "train"]
        failed = subprocess.run(command, capture_output=True, text=True, check=False)
    try:
        assert failed.returncode == 1 and "Free some space" in failed.stderr and "Traceback" not in failed.stderr
        with pytest.raises(EngineError, match="takes no writes"):
            add_and_label(sorted_library, 900)
        assert_whole(sorted_library, [])
        assert sorted_library.backup(tmp_path / "backup")["paper"] == 240
    finally:
        block(None)
    assert sorted_library.train().outcome == "promoted"


def test_two_runs_at_once(sorted_library, monkeypatch, litgrove):
    refused = []

    def start_another(request):
        if '"doing":"Sorting' in request and not refused:
            refused.append(litgrove(sorted_library, "train", status=1).stderr)

    with intercepted(sorted_library, monkeypatch, start_another):
        assert orjson.loads(litgrove(sorted_library, "train", "--json").stdout)["promoted"]
    assert "under way already (process" in refused[0]
    assert_whole(sorted_library, [])


def test_the_engine_killed_in_mid_write(tmp_path):
    library = Library.create(tmp_path)
    try:
        samples.fill(library)
        add_and_label(library, 900)
        site = Library(tmp_path)
        site.look_after(weekly=False).shutdown()
        client, pid = create_app(site).test_client(), library.status()["engine"]["pid"]

        def cut_off():
            yield from samples.papers(2100, start=1000)  # The first batch is being stored by now.
            os.kill(pid, signal.SIGKILL)
            assert client.get("/health").status_code == client.get("/search").status_code == 503
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            library.add_records(cut_off())
        assert library.train().outcome == "promoted"
        library.remove(*(f"paper-{number}" for number in range(1000, 3100)))
        assert_whole(site, [900])
    finally:
        library.stop()
