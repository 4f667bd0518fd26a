"""A library's own search engine. Every command comes through here, so what only starts or stops it loads late."""

from pathlib import Path

from indexer.engine.folder import Address, EngineFolder

__all__ = ["Address", "EmbeddedEngine"]


class EmbeddedEngine:
    def __init__(self, library_folder: Path) -> None:
        self._folder = EngineFolder(library_folder.absolute() / "engine")

    def start(self) -> Address:
        """Install and start the engine if need be. Port and secret are new after each start."""
        if address := self.running():
            return address
        from indexer.engine import lifecycle

        return lifecycle.start(self._folder)

    def running(self) -> Address | None:
        """The address, if the engine answers. Asking counts as use, so it won't go away just afterwards."""
        return self._folder.address()

    def stop(self) -> None:
        """Return once the engine has exited."""
        from indexer.engine import lifecycle

        lifecycle.stop(self._folder)
