"""The lines of a PDF, with the size and place of each."""

import ctypes
import math
import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from indexer.errors import InputError, LimitError
from indexer.readers import limits

LINE_END_HYPHEN = "\ufffe"  # How PDFium marks one, having joined the two lines.

_PDFIUM = threading.Lock()  # It is not safe in threads.
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LETTERS = _LIGATURES | str.maketrans({"\2": LINE_END_HYPHEN, "\u00ad": LINE_END_HYPHEN, "‐": "-", "‑": "-"})
_ACCENTS = {"´": "\u0301", "˜": "\u0303", "¨": "\u0308", "ˆ": "\u0302", "ˇ": "\u030c", "¸": "\u0327", "˚": "\u030a"}
_LOOSE_ACCENT = re.compile(rf"([aeiouyıncszrAEIOUNCSZ])([{''.join(_ACCENTS)}])(?: (?=[a-z]))?")
_BOLD = re.compile(rb"bold|black|heavy|demi|[.-]B(?:I|d|It)?$|CMBX|Medi$", re.I)


class Line(NamedTuple):
    text: str
    size: float
    is_bold: bool
    page: int
    height: float  # Of its baseline, in points above the foot of the page.
    in_margin: bool


def lines_and_metadata(data: bytes) -> tuple[list[Line], dict[str, str]]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise InputError("The PDF is protected by a password. Save a copy without one.") from None
            raise InputError("The PDF is damaged or cut short. Get it again.") from None
        with closing(document):
            if len(document) > limits.PDF_PAGES:
                raise LimitError(f"The PDF is over the limit of {limits.PDF_PAGES:,} pages. Split it.")
            lines: list[Line] = []
            room = limits.RECORD_SIZE
            for number in range(len(document)):
                with closing(document[number]) as page, closing(page.get_textpage()) as text:
                    if (room := room - text.count_chars()) < 0:
                        raise limits.too_large("The PDF's text", limits.RECORD_SIZE)
                    lines += _rejoined(_lines(text, number, page.get_bbox()))
            return lines, {key: _metadata(document, key) for key in ("Title", "Subject", "doi")}


def _metadata(document: Any, key: str) -> str:
    try:
        return str(document.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""


def _lines(page: Any, number: int, box: tuple[float, ...]) -> Iterator[Line]:
    matrix, font = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    for match in re.finditer(r"[^\r\n]+", page.get_text_range()):
        letters = [at for at, char in enumerate(match[0][:90]) if char.isalnum()] or [0]
        styles = []
        for at in (letters[len(letters) // 6], letters[len(letters) // 2], letters[-len(letters) // 6]):
            index = raw.FPDFText_GetCharIndexFromTextIndex(page, match.start() + at)
            raw.FPDFText_GetMatrix(page, index, matrix)
            raw.FPDFText_GetCharOrigin(page, index, x, y)
            raw.FPDFText_GetFontInfo(page, index, font, len(font), None)
            size = raw.FPDFText_GetFontSize(page, index) * math.hypot(matrix.c, matrix.d)
            is_bold = raw.FPDFText_GetFontWeight(page, index) >= 600 or bool(_BOLD.search(font.value))
            styles.append((round(abs(size), 1), y.value, is_bold))
        size, height, _ = max(styles, key=lambda style: style[0])
        if abs(matrix.b) > abs(matrix.a) and number == 0:  # A stamp up the side.
            size = 1
        share = (height - box[1]) / ((box[3] - box[1]) or 1)
        is_askew = min(abs(matrix.a), abs(matrix.b)) > 0.4 * max(abs(matrix.a), abs(matrix.b))  # A watermark.
        if text := _mended(match[0]):
            in_margin = is_askew or size > 40 or not 0.09 < share < 0.91
            yield Line(text, size, all(style[2] for style in styles), number, height, in_margin)


def _mended(text: str) -> str:
    text = " ".join(text.translate(_LETTERS).split())
    return _LOOSE_ACCENT.sub(lambda match: match[1].replace("ı", "i") + _ACCENTS[match[2]], text)


def _rejoined(lines: Iterator[Line]) -> list[Line]:
    """PDFium starts a new line after a superscript."""
    whole: list[Line] = []
    for line in lines:
        last = whole[-1] if whole else None
        if last and (line.text[0] in ",.;)" or abs(line.height - last.height) < 0.55 * max(line.size, last.size)):
            text = last.text + ("" if line.text[0] in ",.;:)-" else " ") + line.text
            if len(text) < 2000:
                whole[-1] = max(last, line, key=lambda each: len(each.text))._replace(text=text)
                continue
        whole.append(line)
    return whole


def without_furniture(lines: list[Line]) -> list[Line]:
    """Without running heads, watermarks, page numbers, and a manuscript's line numbers."""
    pages = lines[-1].page + 1
    shapes = [re.sub(r"[\W\d]", "", line.text) if line.in_margin else None for line in lines]
    seen = Counter(shape for shape, _ in {(shape, line.page) for shape, line in zip(shapes, lines, strict=True)})
    kept = [
        line
        for line, shape in zip(lines, shapes, strict=True)
        if shape is None or (shape and (seen[shape] < max(2, pages // 3) or (line.page == 0 and line.size > 13)))
    ]
    for pattern in (re.compile(r"^(\d{1,4})(?: |$)"), re.compile(r"(?:^| )(\d{1,4})$")):
        numbers = [int(match[1]) for line in kept if (match := pattern.search(line.text))]
        if sum(b == a + 1 for a, b in pairwise(numbers)) > max(10, len(kept) / 2):
            kept = [line._replace(text=text) for line in kept if (text := pattern.sub("", line.text))]
    return kept
