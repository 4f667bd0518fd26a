"""Fetches conda-forge packages into a prefix. Rattler would begin an interrupted file afresh, so we fetch them."""

import asyncio
import hashlib
import shutil
from collections.abc import Coroutine, Iterator
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import httpx
import rattler
from rattler.exceptions import GatewayError, InstallerError, SolverError

from indexer import progress
from indexer.errors import EngineError

CHANNEL = "conda-forge"
NEEDED_BYTES = 2 * 10**9
INDEX_SECONDS = 300
STALL_SECONDS = 60


def download(packages: dict[str, str], prefix: Path, downloads: Path) -> None:
    """What has arrived stays in `downloads` until all is installed, so a second try fetches only the rest."""
    unpacked = downloads / "unpacked"
    for leftover in (prefix, unpacked):
        shutil.rmtree(leftover, ignore_errors=True)
    downloads.mkdir(exist_ok=True)
    if shutil.disk_usage(downloads).free < NEEDED_BYTES:
        raise EngineError(
            f"The search engine needs {NEEDED_BYTES / 1e9:.0f} GB of disk space in {prefix.parent}: "
            "free some and try again."
        )
    progress.step("Downloading the search engine (about 350 MB, once only)")
    try:
        records = _awaited(_solve(packages, downloads / "index"))
        _fetch_all(records, downloads)
        _awaited(rattler.install(records, prefix, unpacked, execute_link_scripts=False, show_progress=False))
    except SolverError as error:
        raise EngineError(
            "The search engine has no build for this kind of computer: set engine.url to a server of your own."
        ) from error
    except (GatewayError, TimeoutError, httpx.HTTPError) as error:
        raise EngineError(
            "The search engine can't be downloaded from conda-forge: check the internet connection and try again."
        ) from error
    except InstallerError as error:
        cause = str(error).rpartition("Caused by: ")[2].strip()
        raise EngineError(f"The search engine can't be unpacked in {prefix.parent}: {cause}.") from error
    shutil.rmtree(downloads, ignore_errors=True)


def _awaited[T](job: Coroutine[Any, Any, T]) -> T:
    """In a thread of its own: a notebook already runs an event loop in the caller's."""
    with ThreadPool(1) as thread:  # Unlike an executor, it does not hold up Ctrl-C.
        return thread.apply(lambda: asyncio.run(job))


async def _solve(packages: dict[str, str], index: Path) -> list[rattler.RepoDataRecord]:
    async with asyncio.timeout(INDEX_SECONDS):
        return await rattler.solve(
            [CHANNEL],
            [f"{name}=={version}" for name, version in packages.items()],
            gateway=rattler.Gateway(index),
            virtual_packages=rattler.VirtualPackage.detect(),
        )


def _fetch_all(records: list[rattler.RepoDataRecord], downloads: Path) -> None:
    """Each record then points at its file."""
    done, total = 0, sum(record.size or 0 for record in records)
    with httpx.Client(follow_redirects=True, timeout=STALL_SECONDS) as client:
        for record in records:
            archive = downloads / record.file_name
            for size in _fetch(client, record, archive):
                progress.tick(f"Downloaded {(done + size) / 1e6:.0f} of {total / 1e6:.0f} MB")
            _verify(record, archive)
            done += archive.stat().st_size
            record.url = archive.as_uri()


def _fetch(client: httpx.Client, record: rattler.RepoDataRecord, archive: Path) -> Iterator[int]:
    """Add what the file lacks, and yield its size as it grows."""
    with archive.open("ab") as file:
        if file.tell() >= (record.size or float("inf")):
            return
        headers = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
        with client.stream("GET", record.url, headers=headers) as response:
            if response.raise_for_status().status_code != httpx.codes.PARTIAL_CONTENT:
                file.seek(file.truncate(0))
            for chunk in response.iter_bytes():
                file.write(chunk)
                yield file.tell()


def _verify(record: rattler.RepoDataRecord, archive: Path) -> None:
    with archive.open("rb") as file:
        if hashlib.file_digest(file, "sha256").digest() != record.sha256:
            archive.unlink()
            raise EngineError(f"The download of {archive.name} arrived damaged: try again.")
