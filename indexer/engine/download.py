"""Fetches conda-forge packages into a prefix."""

import asyncio
import shutil
import time
from pathlib import Path

import rattler
from rattler.exceptions import GatewayError, InstallerError, SolverError

from indexer import progress
from indexer.errors import EngineError

CHANNEL = "conda-forge"
NEEDED_BYTES = 2 * 10**9
STALL_SECONDS = 180


def download(packages: dict[str, str], prefix: Path, downloads: Path) -> None:
    """Packages that arrived whole stay in `downloads`, so a second try fetches only the rest."""
    shutil.rmtree(prefix, ignore_errors=True)
    _require_space(prefix.parent, NEEDED_BYTES)
    progress.step("Downloading the search engine (about 350 MB, once only)")
    try:
        asyncio.run(_fetch_unless_stalled(packages, prefix, downloads))
    except SolverError as error:
        raise EngineError(
            "The search engine has no build for this kind of computer: set engine.url to a server of your own."
        ) from error
    except (GatewayError, InstallerError, TimeoutError) as error:
        _require_space(prefix.parent, NEEDED_BYTES // 10)
        raise EngineError(
            "The search engine can't be downloaded from conda-forge: check the internet connection and try again."
        ) from error


def _require_space(folder: Path, least_bytes: int) -> None:
    if shutil.disk_usage(folder).free < least_bytes:
        raise EngineError(
            f"The search engine needs {NEEDED_BYTES / 1e9:.0f} GB of disk space in {folder}: free some and try again."
        )


async def _fetch_unless_stalled(packages: dict[str, str], prefix: Path, downloads: Path) -> None:
    """A limit on the whole download would shut out slow connections."""
    reporter = _Reporter()
    fetching = asyncio.create_task(_fetch(packages, prefix, downloads, reporter))
    while not fetching.done():
        if time.monotonic() - reporter.last_sign > STALL_SECONDS:
            raise TimeoutError
        await asyncio.wait([fetching], timeout=1)
    fetching.result()


async def _fetch(packages: dict[str, str], prefix: Path, downloads: Path, reporter: "_Reporter") -> None:
    client = rattler.Client.default_client()
    records = await rattler.solve(
        [CHANNEL],
        [f"{name}=={version}" for name, version in packages.items()],
        gateway=rattler.Gateway(downloads / "repodata", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    reporter.total_bytes = sum(record.size or 0 for record in records)
    await rattler.install(
        records, prefix, downloads / "packages", execute_link_scripts=False, client=client, reporter=reporter
    )


class _Reporter(rattler.InstallerReporter):
    def __init__(self) -> None:
        self.total_bytes = 0
        self.last_sign = time.monotonic()
        self._bytes: dict[int, int] = {}

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_link_complete(self, index: int) -> None:
        self.last_sign = time.monotonic()

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress_bytes: int, total: int | None) -> None:
        self.last_sign = time.monotonic()
        self._bytes[download_idx] = progress_bytes
        progress.tick(f"Downloaded {sum(self._bytes.values()) / 1e6:.0f} of {self.total_bytes / 1e6:.0f} MB")
