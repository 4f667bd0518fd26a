"""What kind of section a heading starts."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from indexer.paper import Passage, SectionKind

_KINDS: dict[SectionKind, re.Pattern[str]] = {
    "results": re.compile(r"\b(?:results?|findings|case (?:report|presentation))\b", re.I),
    "methods": re.compile(r"method|\bmaterials?\b(?<!ry material)(?<!ry materials)|experimental|^reagents", re.I),
    "discussion": re.compile(r"\b(?:discuss|conclu|concl\b)", re.I),
    "introduction": re.compile(r"\b(?:intro|background)", re.I),
}


def kind_of(heading: str, inherited: SectionKind = "other") -> SectionKind:
    """A subsection keeps its section's kind, whatever it is called."""
    if inherited != "other" or len(heading) > 60:
        return inherited
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(heading)), "other")


def gathered(pieces: Iterable[Passage]) -> Iterator[Passage]:
    """One passage for each run of paragraphs under the same heading."""
    for (kind, heading), run in groupby((piece for piece in pieces if piece.text), lambda piece: piece[:2]):
        yield Passage(kind, heading, "\n".join(piece.text for piece in run))
