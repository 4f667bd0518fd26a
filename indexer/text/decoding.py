"""Bytes to text, for files as Unix, Windows and spreadsheets save them."""

from indexer.errors import InputError


def decode(data: bytes) -> str:
    return _decoded(data)[0].removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    return _decoded(data)[1]


def _decoded(data: bytes) -> tuple[str, str]:
    from ftfy import guess_bytes

    try:
        return guess_bytes(data)
    except UnicodeDecodeError:
        raise InputError("Its text is damaged or cut short. Save it again as UTF-8.") from None
