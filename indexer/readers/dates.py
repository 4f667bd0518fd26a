"""Dates, however they are spelt."""

import re

_MONTHS = {name: n for n, name in enumerate(re.findall("...", "janfebmaraprmayjunjulaugsepoctnovdec"), 1)}
_MONTH = rf"\b({'|'.join(_MONTHS)})[a-z]*"
_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:(?!\d)|(?=[01]\d[0-3]\d(?!\d)))")
_AFTER_YEAR = re.compile(rf"(?:[-/. ](\d\d?)|[-/ ]+{_MONTH})(?:[-/. ]+(\d\d?))?(?!\d)")
_BEFORE_YEAR = re.compile(rf"(?:\b(\d\d?)[-. ]+)?{_MONTH}[-. ]*(?:(\d\d?)[, ]+)?$")
_NUMBERS_BEFORE_YEAR = re.compile(r"\b(\d\d?)[-/.](\d\d?)[-/.]$")


def year_and_date(text: str) -> tuple[int | None, str]:
    """The first year, and YYYY-MM-DD or YYYY-MM where that is beyond doubt: 01/02/2024 gives only the year."""
    text = text[:200].lower()
    if not (found := _YEAR.search(text)):
        return None, ""
    year, month, day = int(found[1]), 0, 0
    if match := _AFTER_YEAR.match(text, found.end()):
        month, day = _MONTHS.get(match[2]) or int(match[1]), int(match[3] or 0)
    elif match := _BEFORE_YEAR.search(text, 0, found.start()):
        month, day = _MONTHS[match[2]], int(match[1] or match[3] or 0)
    elif match := _NUMBERS_BEFORE_YEAR.search(text, 0, found.start()):
        low, high = sorted(map(int, match.groups()))
        month, day = (low, high) if high > 12 or low == high else (0, 0)
    if not 1 <= month <= 12:
        return year, ""
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    days = 28 + leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31
    return year, f"{year}-{month:02}-{day:02}" if 1 <= day <= days else f"{year}-{month:02}"
