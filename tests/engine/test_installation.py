import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from indexer.engine import download
from indexer.engine.installation import install
from indexer.errors import EngineError


class HangUp(BaseHTTPRequestHandler):
    def handle(self):
        pass


def test_a_broken_connection_is_named_each_time(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), HangUp) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(download, "CHANNEL", f"http://127.0.0.1:{server.server_port}/channel")
        for _ in range(2):
            with pytest.raises(EngineError, match="check the internet connection"):
                install(tmp_path)
        server.shutdown()


def test_a_stalled_download_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(download, "STALL_SECONDS", 0.5)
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
