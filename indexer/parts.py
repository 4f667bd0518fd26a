"""A learned model as it is stored: JSON and arrays, never a pickle."""

import io
from typing import Any, NamedTuple, Self

import numpy as np
import orjson
from numpy.typing import NDArray


class Parts(NamedTuple):
    facts: dict[str, Any]
    arrays: dict[str, NDArray[Any]]

    def to_bytes(self) -> bytes:
        facts = np.frombuffer(orjson.dumps(self.facts, option=orjson.OPT_SERIALIZE_NUMPY), dtype=np.uint8)
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, facts=facts, **self.arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as stored:
            arrays = dict(stored)
        return cls(orjson.loads(arrays.pop("facts").tobytes()), arrays)
