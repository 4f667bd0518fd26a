"""Bytes to text, for files as Unix, Windows and spreadsheets save them."""

from indexer.errors import InputError


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise InputError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    return str(match)
