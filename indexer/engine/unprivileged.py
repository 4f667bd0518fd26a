"""Lets root run a node as an ordinary user, even in a folder that this user can't reach."""

import ctypes
import os
import pwd
import stat
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import Popen

from indexer.errors import EngineError

CLONE_NEWNS, MS_BIND, MS_REC, MS_SLAVE = 0x20000, 0x1000, 0x4000, 0x80000


def run(spawn: Callable[[Path, int, int], Popen[bytes]], home: Path, mount_point: Path) -> Popen[bytes]:
    """Hand `home` over, and call `spawn` with a path by which the user reaches it, their uid and their gid."""
    owner, nobody = home.parent.stat(), pwd.getpwnam("nobody")
    # A library that belongs to an ordinary user must still be theirs after root has run a command in it.
    user = (owner.st_uid, owner.st_gid) if owner.st_uid else (nobody.pw_uid, nobody.pw_gid)
    _require_reachable(mount_point.parent, user[0])
    mount_point.mkdir(exist_ok=True)
    os.chown(home, *user, follow_symlinks=False)
    for _, folders, files, parent in os.fwalk(home):
        for name in folders + files:
            os.chown(name, *user, dir_fd=parent, follow_symlinks=False)

    def spawn_within_reach() -> Popen[bytes]:
        if _mount_privately(home, mount_point):
            return spawn(mount_point, *user)
        _require_reachable(home.resolve().parent, user[0])
        return spawn(home, *user)

    # A mount namespace belongs to a thread and its children, so a throwaway thread leaves ours as it was.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(spawn_within_reach).result()


def _mount_privately(folder: Path, mount_point: Path) -> bool:
    """Only Linux can, and most containers forbid it."""
    libc = ctypes.CDLL(None)
    return bool(
        sys.platform == "linux"
        and libc.unshare(CLONE_NEWNS) == 0
        and libc.mount(None, b"/", None, ctypes.c_ulong(MS_REC | MS_SLAVE), None) == 0
        and libc.mount(bytes(folder), bytes(mount_point), None, ctypes.c_ulong(MS_BIND), None) == 0
    )


def _require_reachable(folder: Path, uid: int) -> None:
    for each in (*reversed(folder.parents), folder):
        status = each.stat()
        if status.st_uid != uid and not status.st_mode & stat.S_IXOTH:
            raise EngineError(
                f"The search engine won't run as root, and other users can't enter {each}: "
                "work outside that folder, or as an ordinary user."
            )
