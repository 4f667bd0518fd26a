"""How much the readers take. docs/formats.md states these."""

from indexer.errors import LimitError

MB = 1 << 20
FILE_SIZE = 20_000 * MB  # On disk, and again once unpacked.
UNPACKING_RATIO = 200  # Real exports reach about 12.
ALWAYS_UNPACKED = 64 * MB  # The ratio is not held against a file until it has given this much.
WHOLE_FILE_SIZE = 500 * MB  # For what can't be streamed: a PDF, a workbook, a JSON document, an archive in an archive.
RECORD_SIZE = 50 * MB
PDF_PAGES = 3000
ARCHIVE_DEPTH = 4
ARCHIVE_MEMBERS = 1_000_000


def too_large(what: str, limit: int) -> LimitError:
    return LimitError(f"{what} is over the limit of {limit // MB:,} MB. Split the file, or leave that part out.")
