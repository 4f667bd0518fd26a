"""Fetches conda-forge packages into a prefix."""

import asyncio
import shutil
from pathlib import Path

import rattler
from rattler.exceptions import GatewayError, InstallerError, SolverError

from indexer import progress
from indexer.errors import EngineError

CHANNEL = "conda-forge"
NEEDED_BYTES = 2 * 10**9


def download(packages: dict[str, str], prefix: Path, downloads: Path) -> None:
    """Packages that arrived whole stay in `downloads`, so a second try fetches only the rest."""
    shutil.rmtree(prefix, ignore_errors=True)
    if shutil.disk_usage(prefix.parent).free < NEEDED_BYTES:
        raise EngineError(
            f"The search engine needs {NEEDED_BYTES / 1e9:.0f} GB of disk space in {prefix.parent}: "
            "free some and try again."
        )
    progress.step("Downloading the search engine (about 350 MB, once only)")
    try:
        asyncio.run(_fetch(packages, prefix, downloads))
    except SolverError as error:
        raise EngineError(
            "The search engine has no build for this kind of computer: set engine.url to a server of your own."
        ) from error
    except (GatewayError, InstallerError) as error:
        raise EngineError(
            "The search engine can't be downloaded from conda-forge: check the internet connection and try again."
        ) from error


async def _fetch(packages: dict[str, str], prefix: Path, downloads: Path) -> None:
    client = rattler.Client.default_client()
    records = await rattler.solve(
        [CHANNEL],
        [f"{name}=={version}" for name, version in packages.items()],
        gateway=rattler.Gateway(downloads / "repodata", client=client),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    reporter = _Reporter(sum(record.size or 0 for record in records))
    await rattler.install(
        records, prefix, downloads / "packages", execute_link_scripts=False, client=client, reporter=reporter
    )


class _Reporter(rattler.InstallerReporter):
    def __init__(self, total_bytes: int) -> None:
        self._total_bytes = total_bytes
        self._bytes: dict[int, int] = {}

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress_bytes: int, total: int | None) -> None:
        self._bytes[download_idx] = progress_bytes
        progress.tick(f"Downloaded {sum(self._bytes.values()) / 1e6:.0f} of {self._total_bytes / 1e6:.0f} MB")
