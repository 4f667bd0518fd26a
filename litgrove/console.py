"""What commands share: the library that -C names, and the two streams."""

import logging
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from indexer import progress

if TYPE_CHECKING:
    from indexer.library import Library

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)

_LOG_BYTES = 2**20
# Papers' text must not be able to steer the terminal.
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "\ufffd")


class ProgressLines(logging.Handler):
    """On a terminal a count overwrites the one before. Elsewhere one is printed every few seconds."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self._last_count = time.monotonic()
        self._count_is_shown = False

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().translate(_CONTROLS)
        if not getattr(record, "transient", False):
            self.clear()
            click.echo(message, err=True)
        elif time.monotonic() - self._last_count > (0.1 if sys.stderr.isatty() else 3):
            self._last_count, self._count_is_shown = time.monotonic(), sys.stderr.isatty()
            click.echo(f"\r\x1b[K{message}" if self._count_is_shown else message, err=True, nl=not self._count_is_shown)

    def clear(self) -> None:
        if self._count_is_shown:
            click.echo("\r\x1b[K", err=True, nl=False)
            self._count_is_shown = False


progress_lines = ProgressLines()


def open_library(log: bool = False) -> Library:
    from indexer.library import Library

    library = Library(click.get_current_context().find_root().params["folder"])
    if log:
        _log_to(library.folder / "logs")
    return library


def _log_to(folder: Path) -> None:
    from logging.handlers import WatchedFileHandler

    class BoundedLog(WatchedFileHandler):
        """The site and a run share the file, so each must notice when the other has rotated it."""

        def emit(self, record: logging.LogRecord) -> None:
            super().emit(record)
            if self.stream and self.stream.tell() > _LOG_BYTES:
                path.replace(folder / "litgrove.old.log")

    folder.mkdir(exist_ok=True)
    handler = BoundedLog(path := folder / "litgrove.log", encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(process)d %(levelname)s %(message)s"))
    handler.addFilter(lambda record: not getattr(record, "transient", False))
    logging.raiseExceptions = False  # A full disk must not add a traceback to each message.
    progress.log.addHandler(handler)


def show(text: object = "") -> None:
    progress_lines.clear()
    click.echo(str(text).translate(_CONTROLS))


def show_json(value: object) -> None:
    import orjson

    progress_lines.clear()
    sys.stdout.buffer.write(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column is text, and the others are figures."""
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for first, *others in lines:
        show("  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:], strict=True)]))


def stream(chunks: Iterable[str], path: Path | None = None) -> None:
    from contextlib import nullcontext

    from indexer.files import replacing

    with replacing(path) if path else nullcontext(sys.stdout.buffer) as file:
        file.writelines(chunk.encode() for chunk in chunks)


def finish(problems: Iterable[str]) -> None:
    """Ends the command as partly failed, if there are any."""
    if problems := list(problems):
        for problem in problems:
            progress.log.warning(problem)
        raise click.exceptions.Exit(1)


def some(names: Sequence[str], most: int = 20) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
