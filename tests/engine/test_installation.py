import asyncio
import hashlib
import io
import json
import random
import socket
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from indexer.engine import download
from indexer.engine.installation import install
from indexer.errors import EngineError

CONTENT = random.Random(0).randbytes(200_000)
RECORD = {"name": "tool", "version": "1", "build": "0", "build_number": 0, "depends": [], "subdir": "noarch"}


def package():
    paths = {"paths_version": 1, "paths": [{"_path": "tool", "path_type": "hardlink"}]}
    files = {
        "tool": CONTENT,
        "info/index.json": json.dumps(RECORD).encode(),
        "info/paths.json": json.dumps(paths).encode(),
    }
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:bz2") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


class Channel(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if self.path.endswith("noarch/repodata.json"):
            record = {**RECORD, "size": len(server.package), "sha256": server.sha256}
            self.answer(200, json.dumps({"packages": {"tool-1-0.tar.bz2": record}}).encode())
        elif self.path.endswith(".tar.bz2"):
            offset = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            server.offsets.append(offset)
            status, body = (206, server.package[offset:]) if server.resumes else (200, server.package)
            self.answer(status, body, server.cut)
        else:
            self.answer(404, b"")

    def answer(self, status, body, cut=None):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:cut])


@pytest.fixture
def channel(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.package, server.offsets, server.resumes, server.cut = package(), [], True, None
        server.sha256 = hashlib.sha256(server.package).hexdigest()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(download, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        yield server
        server.shutdown()


def fetch_tool(cache):
    download.download({"tool": "1"}, cache / "prefix", cache / "downloads")
    return (cache / "prefix/tool").read_bytes()


@pytest.mark.parametrize("resumes", [True, False])
def test_an_interrupted_download_goes_on_where_it_stopped(channel, tmp_path, resumes):
    channel.resumes, channel.cut = resumes, 70_000
    with pytest.raises(EngineError, match="check the internet connection"):
        fetch_tool(tmp_path)
    channel.cut = None
    assert fetch_tool(tmp_path) == CONTENT
    assert channel.offsets == [0, 70_000]
    assert not (tmp_path / "downloads").exists()


def test_a_download_works_under_a_running_event_loop_as_in_a_notebook(channel, tmp_path):
    async def cell():
        return fetch_tool(tmp_path)

    with ThreadPoolExecutor(1) as notebook:
        assert notebook.submit(asyncio.run, cell()).result() == CONTENT


def test_a_damaged_download_is_refused_and_fetched_again(channel, tmp_path):
    channel.package = channel.package[::-1]
    with pytest.raises(EngineError, match="damaged"):
        fetch_tool(tmp_path)
    channel.package = channel.package[::-1]
    assert fetch_tool(tmp_path) == CONTENT


def test_a_computer_without_a_build_is_told_so(channel, tmp_path):
    with pytest.raises(EngineError, match="no build for this kind of computer"):
        install(tmp_path)


def test_a_silent_network_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "INDEX_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(download, "CHANNEL", f"http://127.0.0.1:{silent.getsockname()[1]}/channel")
        with pytest.raises(EngineError, match="check the internet connection"):
            install(tmp_path)


def test_too_little_space_is_named_before_downloading(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "NEEDED_BYTES", 10**18)
    with pytest.raises(EngineError, match=f"disk space in {tmp_path}"):
        install(tmp_path)


def test_an_unusable_cache_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(EngineError, match=r"can't be installed in .*file"):
        install(tmp_path / "file")


def test_the_installation_has_its_class_cache():
    assert install().class_cache.stat().st_size > 0
