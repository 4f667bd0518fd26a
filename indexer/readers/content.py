"""A file's bytes, whose start can be looked at before they are read."""

import io
from collections.abc import Iterator
from functools import cached_property

from indexer.errors import InputError, LimitError
from indexer.readers import limits
from indexer.text.decoding import encoding_of

HEAD_SIZE = 2 * limits.MB
_BLOCK = 1 << 18


class Allowance:
    """How many more bytes may come out of one file on disk, over all the archives in it."""

    def __init__(self, size: int) -> None:
        self.total = self.left = min(limits.FILE_SIZE, max(limits.ALWAYS_UNPACKED, size * limits.UNPACKING_RATIO))

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise LimitError(
                f"It unpacks to more than {self.total // limits.MB:,} MB, the limit for a file of its size. "
                "Unpack it yourself, and add what is in it."
            )


class Content(io.RawIOBase):
    """A stream that breaks off gives all the bytes before the break, and then its error."""

    def __init__(self, name: str, stream: io.BufferedIOBase, allowance: Allowance | None = None) -> None:
        self.name, self._stream, self._allowance = name, stream, allowance
        self._fault: Exception | None = None
        self.is_whole = False  # The head is all there is.
        head = bytearray()
        try:
            while len(head) < HEAD_SIZE and not self.is_whole:
                head += (block := self._more(_BLOCK))
                self.is_whole = not block
        except Exception as fault:  # Each decompressor has errors of its own.
            if not head:
                raise
            self._fault = fault
        self.head = bytes(head)
        self._unread = memoryview(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if self._unread:
            block: bytes | memoryview = self._unread[: len(buffer)]
            self._unread = self._unread[len(block) :]
        elif self._fault:
            raise self._fault
        else:
            block = self._more(len(buffer))
        buffer[: len(block)] = block
        return len(block)

    def blocks(self) -> Iterator[bytes]:
        while block := self.read(_BLOCK):
            yield block

    def whole(self, limit: int) -> bytes:
        data = io.BytesIO()
        for block in self.blocks():
            if data.tell() + data.write(block) > limit:
                raise limits.too_large("A file of this kind", limit)
        return data.getvalue()

    @cached_property
    def encoding(self) -> str:
        if self.is_whole:
            return encoding_of(self.head)
        ends = range((len(self.head) - 1) & ~1, 0, -2)  # The head must not end inside a character.
        return encoding_of(self.head[: next((end for end in ends if self.head[end] < 0x80), 0)])

    @cached_property
    def sample(self) -> str:
        """The first lines."""
        text = self.head[: 1 << 18].decode(self.encoding, "ignore")
        return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """Each with a plain line end, and without the byte-order marks that joined files have in the middle."""
        text = io.TextIOWrapper(io.BufferedReader(self, _BLOCK), self.encoding)
        try:
            while line := text.readline(limits.RECORD_SIZE + 1):
                if len(line) > limits.RECORD_SIZE:
                    raise limits.too_large("A line", limits.RECORD_SIZE)
                yield line.removeprefix("\ufeff")
        except UnicodeDecodeError:
            raise InputError("Its encoding changes part way, and it was read that far. Save it as UTF-8.") from None

    def text(self, limit: int) -> str:
        return self.whole(limit).decode(self.encoding).removeprefix("\ufeff")

    def _more(self, size: int) -> bytes:
        block = self._stream.read1(size)
        if self._allowance:
            self._allowance.spend(len(block))
        return block
