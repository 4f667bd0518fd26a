"""`serve` and `token`, as commands."""

import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx


def test_serve_signs_in_by_link_answers_sixteen_clients_and_stops_cleanly(trained):
    command = [sys.executable, "-m", "litgrove", "-C", str(trained.folder), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = next((line.strip() for line in server.stdout if "/sign-in/" in line), None)
            assert link, server.stderr.read()
            address = re.match(r"http://127\.0\.0\.1:\d+", link)[0]
            with httpx.Client(base_url=address, trust_env=False, follow_redirects=True, timeout=120) as client:
                assert "Signed in as" in client.get(link).text
                urls = ["/", "/search?q=sleep", "/paper/paper-3", "/search/clusters", "/api/search", "/health"] * 8
                with ThreadPoolExecutor(16) as clients:
                    assert {reply.status_code for reply in clients.map(client.get, urls)} == {200}
        finally:
            server.terminate()
        assert (server.communicate()[1], server.returncode) == ("", 0)
    assert not any(link.rpartition("/")[2] in log.read_text() for log in (trained.folder / "logs").iterdir())


def test_a_port_in_use_gets_one_sentence(trained, litgrove):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (line,) = litgrove(trained, "serve", "--port", port, status=1).stderr.splitlines()
    assert line.startswith(f"Port {port} is in use")


def test_tokens_are_added_listed_and_removed_and_never_stored(litgrove, tmp_path):
    (tmp_path / "litgrove.toml").touch()
    token = litgrove(tmp_path, "token", "add", "Ada", "Lovelace").stdout.strip()
    stored = tmp_path / "access" / "tokens.json"
    assert token not in stored.read_text() and stored.stat().st_mode & 0o077 == 0
    assert litgrove(tmp_path, "token", "list").stdout.startswith("Ada Lovelace\t")
    litgrove(tmp_path, "token", "remove", "ada lovelace")
    assert "has no token" in litgrove(tmp_path, "token", "remove", "Ada Lovelace", status=1).stderr
