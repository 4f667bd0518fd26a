"""Abstract, sections and references, from text that has only its wording and type to show them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from indexer.paper import Passage, Reference, SectionKind
from indexer.readers.sections import gathered, kind_of

_NUMBER = r"(?:#+ |\d{1,2}(?:\.[01])?\.? ?\|? |[IVX]{1,4}\. )?"
_REFERENCES = r"references?(?: and notes| cited)?|literature cited|bibliography|works cited"
_BACK = r"acknowledge?ments?|author contributions|funding|competing interests|conflicts? of interest|data availability"
HEADING = re.compile(
    rf"{_NUMBER}(abstract|summary|introduction|background|(?:materials? (?:and|&) |online |star.?)?methods?"
    r"(?: and materials)?|experimental(?: procedures| section)?|results(?: and discussion)?|discussion|conclusions?"
    rf"|description|reagents|appendix(?: \w)?|figure legends|supp\w+ (?:information|materials?)"
    rf"|{_BACK}|{_REFERENCES})[:.]?",
    re.I,
)
ABSTRACT = re.compile(
    r"(?:#+ )?(?:A ?B ?S ?T ?R ?A ?C ?T|A ?b ?s ?t ?r ?a ?c ?t|SUMMARY|Summary)"
    r"(?: \(\d+(?: words)?\))?(?:\s*[:.—–|-]\s*|\s+(?=[A-Z])|$)"
)
KEYWORDS = re.compile(r"key ?words?\b\s*(?:\(\d+\))?[:.—–-]?\s*", re.I)
CAPTION = re.compile(r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE) ?S?\d+(?: ?[.:|] | (?=[A-Z]))")
_NUMBERED = re.compile(r"\d{1,2}\.? ([A-Z][a-z].*)")
_IS_REFERENCES = re.compile(_REFERENCES, re.I)
_IMPRINT = re.compile(
    r"©|copyright|creative commons|^citation:|^received|^doi\b|correspondence|all rights reserved|^please cite"
    r"|^this is a pdf file",
    re.I,
)
_ENTRY = re.compile(r"(?:^|(?<=\s))\[?\d{1,3}[.\]] (?=[^\W\d])|\n")
_CITED = re.compile(r"\b(?:19|20)\d\d[a-z]?[).;,]")


class Block(NamedTuple):
    """A paragraph or a heading."""

    text: str
    size: float = 0
    is_heading: bool = False


class Outline(NamedTuple):
    abstract: str
    keywords: list[str]
    body: list[Passage]
    references: list[Reference]


def outline(blocks: list[Block]) -> Outline:
    """From what follows the title."""
    start, end = _abstract_span(blocks)
    parts = [f"{block.text.rstrip(':')}: " if _is_label(block) else f"{block.text}\n" for block in blocks[start:end]]
    if parts and (match := ABSTRACT.match(blocks[start].text)):
        parts[0] = parts[0][match.end() :].lstrip(": ")
    words = next((block.text[m.end() :] for block in blocks[: end + 8] if (m := KEYWORDS.match(block.text))), "")
    rest = [block for block in blocks[:start] if _is_prose(block.text)] + blocks[end:]
    cited: list[str] = []
    body = list(gathered(_passages(rest, cited)))
    references = [Reference(entry[:500]) for entry in _ENTRY.split("\n".join(cited)) if len(entry) > 30]
    return Outline("".join(parts).strip(), re.split(r"[;,·•|]", words) if len(words) < 400 else [], body, references)


def _abstract_span(blocks: list[Block]) -> tuple[int, int]:
    start = next((at for at, block in enumerate(blocks[:80]) if ABSTRACT.match(block.text)), None)
    before = blocks[: start or 0]
    if start is None or any(_kind(block) in ("results", "methods") for block in before):
        for at, block in enumerate(blocks[:40]):  # With no heading, it is the first real paragraph.
            if _kind(block) != "other":
                break
            if _is_prose(block.text) and len(block.text) < 3500 and len(blocks) > at + 1:
                return at, at + 1
        return 0, 0
    end, length, size = start, 0, None
    for at, block in enumerate(blocks[start : start + 20], start):
        if at > start and length > 100:
            is_structured = _is_label(blocks[start + 1]) and _kind(block) != "introduction"
            if KEYWORDS.match(block.text) or _IMPRINT.search(block.text[:40]) or CAPTION.match(block.text):
                break
            if (not is_structured) if _is_label(block) else (size and abs(block.size - size) > 0.3):
                break
        if not _is_label(block):
            if length and length + len(block.text) > 3500:
                break
            end, length, size = at + 1, length + len(block.text), block.size if size is None else size
    return start, end


def _is_label(block: Block) -> bool:
    return block.is_heading or bool(HEADING.fullmatch(block.text))


def _kind(block: Block) -> SectionKind:
    return kind_of(block.text) if HEADING.fullmatch(block.text) else "other"


def _is_prose(text: str) -> bool:
    """As opposed to authors, addresses and small print."""
    words = text.split()
    return len(words) > 35 and sum(word[0].islower() for word in words) > 0.6 * len(words) and not _IMPRINT.search(text)


def _passages(blocks: list[Block], cited: list[str]) -> Iterator[Passage]:
    """The body. The references are put in `cited` instead."""
    kind: SectionKind = "other"
    heading, in_references = "", False
    captions = []
    for at, block in enumerate(blocks):
        text = block.text
        if match := HEADING.fullmatch(text):
            kind, heading = kind_of(match[1]), match[1]
            # In a table of contents, no citations follow it.
            in_references = bool(_IS_REFERENCES.fullmatch(heading)) and any(
                _CITED.search(each.text[:600]) for each in blocks[at + 1 : at + 3]
            )
        elif block.is_heading and not in_references and (match := _NUMBERED.fullmatch(text)):
            kind, heading = kind_of(match[1]), match[1]
        elif CAPTION.match(text):
            captions.append(Passage("caption", "", text))
        elif (in_references and not _is_appended(text)) or _is_list(text):
            cited.append(text)
        else:
            yield Passage(kind, heading, text)
    yield from captions


def _is_appended(text: str) -> bool:
    """A paragraph that follows the references under no heading that is known."""
    return len(text) > 600 and _is_prose(text) and not _CITED.search(text)


def _is_list(text: str) -> bool:
    """Numbered references, which some journals print under no heading."""
    initials = len(re.findall(r"\b[A-Z]{1,2}[.,]", text))
    return bool(_ENTRY.match(text) and _CITED.search(text)) and initials > max(1, len(text) / 150)
