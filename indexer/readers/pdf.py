"""A PDF's title, DOI, abstract and body."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from indexer.errors import InputError
from indexer.identifiers import find_doi
from indexer.readers import limits
from indexer.readers.cleaning import line as cleaned
from indexer.readers.content import Content
from indexer.readers.names import name
from indexer.readers.outline import ABSTRACT, CAPTION, HEADING, KEYWORDS, Block, outline
from indexer.readers.pdf_lines import LINE_END_HYPHEN, Line, lines_and_metadata, without_furniture
from indexer.readers.records import Record, make_paper

_BANNER = re.compile(
    r"(?:(?:original|research|review|regular|short|brief|full|open|case|rapid)\s?)*"
    r"(?:articles?|papers?|reports?|access|communications?|letters?|investigation|research|reviews?|open)?"
    r"|(?:the )?(?:\w+ )?journal of.{0,50}|.*(?:www\.|https?:|manuscript|public access|article in press).*",
    re.I,
)
_BROKEN_DOI = re.compile(r"(\b10\.(?:\d{4,9}/\S*)?(?<=[./_-])|\b10\.\d{4,9}/)\n(?=[a-z\d][\w./()-]{3}\S*\d|\d{4})")
_DATA_DOI = ("10.5061/", "10.5281/", "10.6084/", "10.17632/", "10.13039/", "10.17605/")
_YEAR = r"((?:19|20)\d\d)\b"
_YEAR_MARKS = [
    re.compile(mark, re.I)
    for mark in (
        rf"\({_YEAR}\),? ?\d+ ?[:,(]",
        rf"\d \({_YEAR}\) \d",
        rf"\b{_YEAR}[;,|] ?(?:vol\w*\.? )?\d+ ?[:(,]",
        rf"(?:published|posted)[^\n;]{{0,30}}?\b{_YEAR}",
        rf"(?:©|copyright)[^\n\d]{{0,40}}{_YEAR}",
        rf"accepted[^\n;]{{0,25}}?\b{_YEAR}",
    )
]
_LICENCE = re.compile(
    r"(?:This (?:article|work|paper) is|open.access article,?|perpetuity\. It is)(?: made available| published)? ?"
    r"(?:licensed|distributed)? under (?:the terms (?:and conditions )?of )?(?:the |a ?)?"
    r"((?:Creative Commons|CC[ -]BY)(?:[^,.(]|\.\d){0,80})",
    re.I,
)
_HYPHENATED = re.compile(rf"(?<![^\W_])([^\W_]+){LINE_END_HYPHEN} ?(?=([^\W_]+))")


def read(content: Content) -> Iterator[Record]:
    everything, metadata = lines_and_metadata(content.whole(limits.WHOLE_FILE_SIZE))
    lines = without_furniture(everything) if everything else []
    words = sum(len(re.findall(r"[^\W\d]{3,}", line.text)) for line in lines)
    if not lines or words < min(3 * (everything[-1].page + 1), 200):
        raise InputError("The PDF is a scan with no text. Run it through text recognition (OCR), and add it again.")
    mend = _Hyphens(lines).mended
    title, after = _title(lines, cleaned(metadata["Title"]))
    title = mend(title)
    blocks = [block._replace(text=cleaned(mend(block.text))) for block in _blocks(lines[after:])]
    parts = outline(blocks)
    text = "\n".join(line.text for line in everything).replace(LINE_END_HYPHEN, "-")
    front = _front(everything)
    licence = _LICENCE.search(mend(" ".join(line.text for line in everything)))
    yield make_paper(
        "pdf",
        title=title,
        abstract=parts.abstract,
        doi=find_doi(f"{metadata['doi']} {metadata['Subject']}") or _own_doi(front, text, title),
        authors=_authors(blocks),
        date=_year(f"{metadata['Subject']}\n{front}", everything),
        keywords=parts.keywords,
        licence=licence[1] if licence else "",
        body=parts.body,
        references=parts.references,
    )


class _Hyphens:
    """A line-end hyphen stays in daf-2 and wild-type, and goes from repro-ducible. The paper's own use decides."""

    def __init__(self, lines: list[Line]) -> None:
        text = _HYPHENATED.sub("_", _joined(lines).lower())
        self._words = set(re.findall(r"\w+", text))
        self._pairs = set(re.findall(r"\b(\w+)-(?=(\w+))", text))

    def mended(self, text: str) -> str:
        return _HYPHENATED.sub(self._joint, text).replace(LINE_END_HYPHEN, "-")

    def _joint(self, match: re.Match[str]) -> str:
        head, tail = match[1], match[2]
        pair = (head.lower(), tail.lower())
        if tail in ("and", "or") and "".join(pair) not in self._words:
            return f"{head}- "
        if not (head[-1].isalpha() and tail[0].isalpha()) or pair in self._pairs:
            return f"{head}-"
        if "".join(pair) in self._words:
            return head
        both_words = len(head) > 2 and len(tail) > 3 and self._words.issuperset(pair)
        return f"{head}-" if both_words or len(head) == 1 or head[-1].isupper() != tail[0].isupper() else head


def _joined(lines: list[Line]) -> str:
    return " ".join(re.sub(r"(?<=\w)-$", LINE_END_HYPHEN, line.text) for line in lines)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _title(lines: list[Line], stated: str) -> tuple[str, int]:
    """The title, and the line after it: the file's own if a first page bears it out, or else the largest type."""
    runs, at = [], 0
    for (page, _), group in groupby(lines[:300], lambda line: (line.page, round(line.size))):
        run = list(group)
        at += len(run)
        while run and _BANNER.fullmatch(run[0].text):
            del run[0]
        if run and page <= lines[0].page + 1:
            start = at - len(run)
            if len(run) > 6:  # In type no larger than the text's.
                run = list(next(groupby(run[:4], lambda line: line.is_bold))[1]) if run[0].is_bold else run[:1]
            runs.append((run, start + len(run)))
    if len(wanted := _letters(stated)) > 15 and " " in stated:
        for start, line in enumerate(lines[:300]):
            for end in range(start + 1, start + 8) if wanted.startswith(_letters(line.text)[:15] or " ") else ():
                if _letters(_joined(lines[start:end])) == wanted and not _BANNER.fullmatch(stated):
                    return stated, end

    def rank(candidate: tuple[list[Line], int]) -> tuple[bool, float]:
        run = candidate[0]
        words = len(re.findall(r"[^\W\d]{2,}", _joined(run)))
        fits = 2 <= words <= 60 and not HEADING.fullmatch(run[0].text)
        return fits, run[0].size * (1 if words > 4 else 0.6) * (1 if run[0].page == lines[0].page else 0.7)

    run, end = max(runs, key=rank, default=(lines[:1], 1))
    return _joined(run).rstrip("*∗†‡ "), end if run[0].page > lines[0].page or end < 25 else 0


def _blocks(lines: list[Line]) -> Iterator[Block]:
    if not lines:
        return
    usual = median(len(line.text) for line in lines)
    gaps = [gap for a, b in pairwise(lines) if 0 < (gap := a.height - b.height) < 40]
    leading = median(gaps) if gaps else 12
    run = [lines[0]]
    for last, line in pairwise(lines):
        if _parts(last, line, usual, leading):
            yield _block(run)
            run = []
        run.append(line)
    yield _block(run)


def _block(lines: list[Line]) -> Block:
    text = _joined(lines)
    is_heading = all(line.is_bold for line in lines) and len(text) < 100 and not text.endswith(".")
    return Block(text, median(line.size for line in lines), is_heading)


def _parts(last: Line, line: Line, usual: float, leading: float) -> bool:
    """Whether a paragraph ends between two lines."""
    ended = last.text.rstrip("0123456789,–)”")[-1:] in (".", "?", "!")
    if _is_heading(last) or (_is_heading(line) and (ended or line.is_bold or not line.text.endswith("."))):
        return True
    if abs(line.size - last.size) > 0.6:
        return ended or not line.text[0].islower()
    if line.text[0].islower():
        return False
    apart = last.page == line.page and last.height - line.height > 1.5 * max(leading, line.size * 1.2)
    marked = ABSTRACT.match(line.text) or KEYWORDS.match(line.text) or (CAPTION.match(line.text) and (ended or apart))
    return bool(apart or marked or line.is_bold != last.is_bold or (ended and len(last.text) < 0.8 * usual))


def _is_heading(line: Line) -> bool:
    return not line.text[0].islower() and bool(HEADING.fullmatch(line.text))


def _front(lines: list[Line]) -> str:
    """The first page as far as any references, and the margins of the next."""
    page = "\n".join(line.text for line in lines if line.page == lines[0].page)
    page = re.split(r"(?im)^(?:references?|literature cited)$", page)[0]
    margins = [line.text for line in lines if line.in_margin and line.page <= lines[0].page + 1 and line.size < 10]
    return "\n".join([page, *margins]).replace(LINE_END_HYPHEN, "-")


def _own_doi(front: str, text: str, title: str) -> str:
    """One on the first page, or else one in a citation of the paper itself. Never one from its references."""
    flat = " ".join(_BROKEN_DOI.sub(r"\1", text).lower().split())
    found = Counter(doi for word in _BROKEN_DOI.sub(r"\1", front).split() if (doi := find_doi(word)))
    if own := [doi for doi in found if not doi.startswith(_DATA_DOI)]:
        return max(own[:20], key=lambda doi: (found[doi], flat.count(doi)))
    at = flat.rfind(ending := title.lower()[-40:])
    return find_doi(flat[at + len(ending) :][:200]) if at > flat.find(ending) and len(ending) > 20 else ""


def _year(front: str, lines: list[Line]) -> str:
    if match := next(filter(None, (mark.search(front) for mark in _YEAR_MARKS)), None):
        return match[1]
    margins = " ".join(line.text for line in lines if line.in_margin and len(line.text) < 120)
    years = Counter(re.findall(rf"(?<![\w.-]){_YEAR}", margins)).most_common(1)
    return years[0][0] if years and years[0][1] > lines[-1].page / 3 else ""


def _authors(blocks: list[Block]) -> list[str]:
    """The names under the title, if nothing but names stands there."""
    text = re.sub(r"[\d*∗†‡§¶#✉☯]+|\b[a-z]\b", ",", blocks[0].text) if blocks else ""
    names = [each.strip() for each in re.split(r"[,&·;]|\band\b", text) if each.strip()]
    are_names = all(1 < len(each.split()) < 6 and each[0].isupper() and each.split()[-1][0].isupper() for each in names)
    people = list(map(name, names))
    return people if are_names and all("," in each for each in people) else []
