"""How much the readers take. docs/formats.md states these."""

from indexer.errors import LimitError

MB = 1 << 20
FILE_SIZE = 20_000 * MB  # On disk, and again once unpacked.
UNPACKING_RATIO = 300  # Real exports reach about 12.
ALWAYS_UNPACKED = 256 * MB  # What any file may unpack to, whatever the ratio.
WHOLE_FILE_SIZE = 500 * MB  # For what can't be streamed: a PDF, a workbook, a JSON document, a zip in an archive.
RECORD_SIZE = 50 * MB
PDF_PAGES = 3000
ARCHIVE_DEPTH = 5
RECORD_DEPTH = 100
PROBLEMS = 10_000  # Unreadable records in a row.


def too_large(what: str, limit: int) -> LimitError:
    return LimitError(f"{what} is over the limit of {limit // MB:,} MB. Split the file, or leave that part out.")
