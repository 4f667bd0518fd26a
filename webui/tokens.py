"""Who may sign in. Only a hash of each token is kept, in a file that only the library's owner can read."""

import hashlib
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from indexer.errors import InputError, NotFoundError
from indexer.files import replacing
from indexer.times import now

MAX_NAME_LENGTH = 60


class Grant(NamedTuple):
    name: str
    created: str
    by_link: bool  # Made for the sign-in links that `serve` prints. Nobody knows its token.


def digest(token: str) -> str:
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()


class Tokens:
    def __init__(self, library_folder: Path) -> None:
        self._path = library_folder / "access" / "tokens.json"

    def grants(self) -> dict[str, Grant]:
        """By digest. Read afresh each time, so that a removal holds at once."""
        return {key: Grant(*each) for key, each in self._read()["grants"].items()}

    def add(self, name: str) -> str:
        name, token = " ".join(name.split()), f"lg_{secrets.token_hex(20)}"
        if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
            raise InputError(f"A curator's name must have 1 to {MAX_NAME_LENGTH} printable characters.")
        with self._changing() as stored:
            if any(each.name.casefold() == name.casefold() and not each.by_link for each in self.grants().values()):
                raise InputError(f"{name} has a token already. To replace it, first run `litgrove token remove`.")
            stored["grants"][digest(token)] = Grant(name, now(), by_link=False)
        return token

    def grant_for_link(self, name: str) -> str:
        """The digest that a session opened by a sign-in link stands on."""
        with self._changing() as stored:
            known = (key for key, each in self.grants().items() if each.by_link and each.name == name)
            key = next(known, secrets.token_hex(32))
            stored["grants"].setdefault(key, Grant(name, now(), by_link=True))
        return key

    def remove(self, name: str) -> None:
        with self._changing() as stored:
            wanted = " ".join(name.split()).casefold()
            if not (keys := [key for key, each in self.grants().items() if each.name.casefold() == wanted]):
                raise NotFoundError(f"{name} has no token. `litgrove token list` shows who has.")
            for key in keys:
                del stored["grants"][key]

    def cookie_key(self) -> str:
        """Kept, so that curators stay signed in when the site restarts."""
        with self._changing() as stored:
            key: str = stored.setdefault("cookie_key", secrets.token_hex(32))
        return key

    def _read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self._path.read_bytes()))
        except FileNotFoundError:
            return {"grants": {}}
        except ValueError:
            raise InputError(f"{self._path} is damaged. Delete it, and add the tokens again.") from None

    @contextmanager
    def _changing(self) -> Iterator[dict[str, Any]]:
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self._path.with_suffix(".lock")):
            stored = self._read()
            before = json.dumps(stored)
            yield stored
            if (after := json.dumps(stored)) != before:  # The site must be able to start on a full disk.
                with replacing(self._path) as file:
                    Path(file.name).chmod(0o600)
                    file.write(after.encode())
