"""Bytes to text, for files as Unix, Windows and spreadsheets save them."""

from indexer.errors import InputError


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data)).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False).best()
    if match is None:
        raise InputError("It is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    return match.encoding
