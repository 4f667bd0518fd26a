"""A library's `engine` folder, and what it tells of the engine.

The engine inherits a lock on its home, which the system frees however it dies. That lock, never a pid, says
whether it is alive; and a copy of the folder has a lock of its own.
"""

import fcntl
import os
import socket
from pathlib import Path
from typing import NamedTuple

PING_SECONDS = 10


class Address(NamedTuple):
    url: str
    authorization: str
    pid: int


class EngineFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.secret = path / "secret"
        self.home = path / "node"
        self.announcement = self.home / "address"

    def occupied(self) -> bool:
        """Whether an engine is starting, serving or closing here."""
        try:
            home = os.open(self.home, os.O_RDONLY)
        except FileNotFoundError:
            return False
        try:
            fcntl.flock(home, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        finally:
            os.close(home)
        return False

    def address(self) -> Address | None:
        """Where the engine answers, if it does. One that is closing, or was just killed, still holds its lock."""
        try:
            if not self.occupied():
                return None
            port, pid = map(int, self.announcement.read_text().split())
            authorization = self.secret.read_text()
            with socket.socket() as connection:
                connection.settimeout(PING_SECONDS)
                connection.connect(("127.0.0.1", port))
                connection.sendall(f"HEAD / HTTP/1.0\r\nAuthorization: {authorization}\r\n\r\n".encode())
                answered = b" 200 " in connection.recv(1024)
        except OSError:
            return None
        return Address(f"http://127.0.0.1:{port}", authorization, pid) if answered else None
