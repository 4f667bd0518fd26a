"""One paper as plain text, with its title on the first line."""

import re
from collections.abc import Iterator

from indexer.errors import InputError
from indexer.readers import limits
from indexer.readers.cleaning import prose
from indexer.readers.content import Content
from indexer.readers.outline import HEADING, Block, outline
from indexer.readers.records import Record, make_paper

_OWN_DOI = re.compile(r"^\W*(?:doi\b|https?://(?:dx\.)?doi\.org/).*", re.I | re.M)
_RECORD_MARK = re.compile(r"^abstract(?::|$)", re.I | re.M)
_LONGEST_TITLE = 300


def read(content: Content) -> Iterator[Record]:
    _check(content.sample.strip())
    first, *lines = content.text(limits.RECORD_SIZE).strip().splitlines()
    end = next((at for at, line in enumerate(lines[:3]) if not line[:1].islower() or _OWN_DOI.match(line)), 0)
    title, lines = " ".join([first, *lines[:end]]), lines[end:]
    if len(title) > _LONGEST_TITLE:  # It starts with its text, so its first sentence stands in.
        title, lines = re.split(r"(?<=[.?!]) ", title[:_LONGEST_TITLE])[0], [title, *lines]
    text = "\n".join(f"\n{line}\n" if HEADING.fullmatch(line.strip()) else line for line in lines)
    parts = outline([Block(paragraph) for paragraph in prose(text).split("\n") if paragraph])
    doi = _OWN_DOI.search(re.split(r"(?im)^\W*references\W*$", text[:3000])[0])
    yield make_paper(
        "text",
        title=re.sub(r"^(?:#+ |title: )", "", title, flags=re.I),
        abstract=parts.abstract,
        doi=doi[0] if doi else "",
        keywords=parts.keywords,
        body=parts.body,
        references=parts.references,
    )


def _check(sample: str) -> None:
    """Whatever no other reader knows ends up here, and must not become a paper unless it reads like one."""
    lines = [line for line in sample.split("\n", 50)[:50] if line.strip()]
    for delimiter in "\t,;":
        least = lines[0].count(delimiter)
        is_header = least and max(map(len, lines[0].split(delimiter))) < 25 and f"{delimiter} " not in lines[0]
        if len(lines) > 1 and (is_header or delimiter == "\t") and all(delimiter in line for line in lines[:3]):
            raise InputError("It is a table, but no column is headed Title, Abstract, DOI or PMID. Name the columns.")
    if len(_RECORD_MARK.findall(sample)) > 2 or "\nEXPORT DATE:" in sample[:100]:
        raise InputError("It holds several papers as free text. Export them again as RIS, BibTeX or CSV.")
    words = sample[:20_000].split()
    plain = sum(word.strip(".,;:()").isalpha() for word in words)
    if len(words) < 8 or plain < len(words) / 2:
        raise InputError("It is neither a paper's text nor an export in a known format, such as RIS, BibTeX or CSV.")
