"""The files in folders and archives. All is unpacked in memory: nothing is ever written."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, cast

from isal import igzip, isal_zlib

from indexer.errors import InputError, LimitError
from indexer.paper import Problem
from indexer.readers import limits
from indexer.readers.content import Allowance, Content

_COMPRESSED: dict[bytes, Callable[[Any], io.BufferedIOBase]] = {
    b"\x1f\x8b": igzip.open,  # Three times as fast as gzip.
    b"BZh91AY": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
_HIDDEN = re.compile(r"(?:^|/)(?:\.(?!\.?/)|~\$|__MACOSX(?:/|$)|Thumbs\.db$|desktop\.ini$)")
_DAMAGE: tuple[Any, ...] = (
    EOFError,
    zlib.error,
    isal_zlib.error,
    lzma.LZMAError,
    gzip.BadGzipFile,
    zipfile.BadZipFile,
    tarfile.TarError,
)

Found = Iterator[Content | Problem]


def contents(path: Path) -> Found:
    """Each Content is open until the next is asked for."""
    return _guarded(str(path), _on_disk(path, frozenset()))


def problem(name: str, error: Exception) -> Problem:
    if isinstance(error, InputError):
        return Problem(name, str(error))
    if isinstance(error, _DAMAGE):
        return Problem(name, f"It is damaged or cut short ({error}), and was read only that far. Get it again.")
    if isinstance(error, FileNotFoundError):
        return Problem(name, "There is no such file or folder.")
    cause = error.strerror if isinstance(error, OSError) and error.strerror else f"{type(error).__name__}: {error}"
    return Problem(name, f"It could not be read ({cause[:200]}).")


def _guarded(name: str, found: Found) -> Found:
    try:
        yield from found
    except Exception as error:  # Whatever is wrong with one file, the others are still read.
        yield problem(name, error)


def _on_disk(path: Path, above: frozenset[Path]) -> Found:
    if path.is_dir():
        if (real := path.resolve()) in above:  # A link back up, to files that are being read anyway.
            return
        children = sorted(child for child in path.iterdir() if not _HIDDEN.search(child.name))
        if not children and not above:
            raise InputError("The folder is empty.")
        for child in children:
            yield from _guarded(str(child), _on_disk(child, above | {real}))
        return
    size = path.stat().st_size
    if above and not path.is_file():
        raise InputError("It is not an ordinary file.")
    if size > limits.FILE_SIZE:
        raise limits.too_large("The file", limits.FILE_SIZE)
    with path.open("rb") as file:
        allowance = Allowance(size if file.seekable() else limits.FILE_SIZE)
        yield from _unpacked(Content(str(path), file), allowance, 0, file if file.seekable() else None)


def _unpacked(content: Content, allowance: Allowance, depth: int, file: io.BufferedIOBase | None = None) -> Found:
    if depth > limits.ARCHIVE_DEPTH:
        raise LimitError(f"It is packed more than {limits.ARCHIVE_DEPTH} levels deep. Unpack it yourself.")
    head = content.head
    if opener := next((opener for magic, opener in _COMPRESSED.items() if head.startswith(magic)), None):
        with opener(content) as stream:
            yield from _unpacked(Content(content.name, stream, allowance), allowance, depth + 1)
    elif head.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _zip(content.name, file or io.BytesIO(content.whole(limits.WHOLE_FILE_SIZE)), allowance, depth)
    elif head[257:263] in (b"ustar\0", b"ustar "):
        yield from _tar(content, allowance, depth)
    else:
        yield content


def _zip(name: str, file: io.BufferedIOBase, allowance: Allowance, depth: int) -> Found:
    with zipfile.ZipFile(file) as archive:
        members = {each.filename: each for each in archive.infolist()}
        size = sum(each.file_size for each in archive.infolist())  # zipfile gives no more than a member declares.
        allowance.spend(size)
        if "xl/workbook.xml" in members:
            if size > 4 * limits.WHOLE_FILE_SIZE:
                raise limits.too_large("The unpacked workbook", 4 * limits.WHOLE_FILE_SIZE)
            file.seek(0)
            yield Content(name, file)
            return
        if "[Content_Types].xml" in members or "mimetype" in members:
            raise InputError("It is an office document of a kind that is not read. Save it as PDF, text, CSV or xlsx.")
        files = [each for each in archive.infolist() if not each.is_dir() and not _HIDDEN.search(each.filename)]
        if not files:
            raise InputError("The archive is empty.")
        for member in sorted(files, key=lambda each: each.filename):
            inner = f"{name}/{member.filename}"
            yield from _guarded(inner, _zip_member(inner, archive, member, allowance, depth))
            if allowance.left < 0:
                raise LimitError("The rest of it was not read, as it unpacks to more than the limit.")


def _zip_member(
    name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo, allowance: Allowance, depth: int
) -> Found:
    if member.flag_bits & 1:
        raise InputError("It is protected by a password. Unpack it yourself.")
    with archive.open(member) as stream:
        yield from _unpacked(Content(name, cast(io.BufferedIOBase, stream)), allowance, depth + 1)


def _tar(content: Content, allowance: Allowance, depth: int) -> Found:
    with tarfile.open(fileobj=content, mode="r|") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # Or it keeps every header.
            if member.isdir() or _HIDDEN.search(member.name):
                continue
            name = f"{content.name}/{member.name}"
            if member.isfile():
                stream = cast(io.BufferedIOBase, archive.extractfile(member))
                limited = allowance if member.issparse() else None  # Only a sparse member is larger than its bytes.
                yield from _guarded(name, _unpacked(Content(name, stream, limited), allowance, depth + 1))
            else:
                yield Problem(name, "It is a link or a device, which is not followed in an archive.")
