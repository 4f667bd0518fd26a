"""A learned model as it is stored: JSON and arrays, never a pickle."""

import io
from typing import Any, BinaryIO, NamedTuple, Self

import numpy as np
import orjson
from numpy.typing import NDArray


class Parts(NamedTuple):
    facts: dict[str, Any]
    arrays: dict[str, NDArray[Any]]

    def write(self, file: BinaryIO) -> None:
        facts = np.frombuffer(orjson.dumps(self.facts, option=orjson.OPT_SERIALIZE_NUMPY), dtype=np.uint8)
        np.savez(file, allow_pickle=False, facts=facts, **self.arrays)

    def to_bytes(self) -> bytes:
        self.write(buffer := io.BytesIO())
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls.read(io.BytesIO(data))

    @classmethod
    def read(cls, file: BinaryIO) -> Self:
        with np.load(file, allow_pickle=False) as stored:
            arrays = dict(stored)
        return cls(orjson.loads(arrays.pop("facts").tobytes()), arrays)
