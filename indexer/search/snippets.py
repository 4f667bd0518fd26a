"""The sentences that show why a paper matched. They are short and few, as they may come from a closed text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from indexer.entry import Entry
from indexer.paper import Paper
from indexer.search.marking import FOREIGN_LETTER, Marked, Marker, Span
from indexer.search.shapes import Piece, Snippet
from indexer.store.connection import Json
from indexer.store.documents import COVERED_FIELDS, text_fields

MAX_LENGTH = 300
MAX_SNIPPETS = 2
_LEAD = 80
_COMPARED = 3  # Of the sentences that hold all the terms, so many are read, to find one that has them side by side.
SECTIONS = {
    "abstract": "Abstract",
    "results": "Results",
    "body": "Text",
    "captions": "Caption",
    "methods": "Methods",
    "keywords": "Keywords",
    "mesh": "MeSH",
    "authors": "Authors",
}


class _Sentence(NamedTuple):
    field: str
    text: str
    marked: Marked


def pieces(text: str, spans: Iterable[Span]) -> list[Piece]:
    found, position = [], 0
    for start, end in spans:
        found += [Piece(text[position:start], False), Piece(text[start:end], True)]
        position = end
    return [piece for piece in (*found, Piece(text[position:], False)) if piece.text]


def excerpt(section: str, text: str, spans: Sequence[Span]) -> Snippet:
    """The text; or if it is long, the stretch of it with most hits."""
    text = text.rstrip()
    if len(text) <= MAX_LENGTH:
        return Snippet(section, pieces(text, spans))
    starts = [0, *(min(max(0, start - _LEAD), len(text) - MAX_LENGTH) for start, _ in spans[:20])]
    start = max(starts, key=lambda at: sum(at <= first and last <= at + MAX_LENGTH for first, last in spans))
    end = start + MAX_LENGTH
    if start:
        start = text.find(" ", start, start + _LEAD // 2) + 1 or start
    if end < len(text):
        end = max(text.rfind(" ", end - _LEAD // 2, end + 1), 0) or end
    before, after = "… " * (start > 0), " …" * (end < len(text))
    shift = len(before) - start
    inside = [(max(a, start) + shift, min(b, end) + shift) for a, b in spans if b > start and a < end]
    return Snippet(section, pieces(before + text[start:end] + after, inside))


def membership(paper: Paper, phrases: Iterable[str]) -> Snippet | None:
    """The sentence that puts a paper in a cluster with these phrases. It needs no engine."""
    return sentence_with(text_fields(Entry(paper.id, [paper], "")), Marker.of_phrases(phrases))


def sentence_with(document: Json, marker: Marker) -> Snippet | None:
    """From the abstract; failing that the title, and only then the rest."""
    title = document.get("title", "")
    in_title, markers = marker.mark(title), {field: marker for field in SECTIONS if field in COVERED_FIELDS}
    if found := snippets_of(document, markers, bool, in_title.found, together=False):
        return found[0]
    return excerpt("Title", title, in_title.spans) if in_title.found else None


def snippets_of(
    document: Json, markers: Mapping[str, Marker], is_enough: Callable[[int], bool], in_title: int, together: bool
) -> list[Snippet]:
    """From the abstract, and from further fields until the terms that were found are enough.

    With `together`, they must be enough in one sentence.
    """
    candidates: list[_Sentence] = []
    found = in_title
    explained = is_enough(found)
    for thorough in (False, True):
        for field, marker in markers.items():
            if (texts := document.get(field)) and not (explained and (thorough or field != "abstract")):
                for sentence in _best(field, texts, marker, is_enough, thorough):
                    candidates.append(sentence)
                    found |= sentence.marked.found
                    explained = explained or is_enough(sentence.marked.found if together else found)
    return [excerpt(SECTIONS[each.field], each.text, each.marked.spans) for each in _chosen(candidates)]


def _best(
    field: str, texts: Sequence[str], marker: Marker, is_enough: Callable[[int], bool], thorough: bool
) -> Iterator[_Sentence]:
    """For each set of terms, the first few sentences that hold it; sets that add nothing are passed over."""
    if thorough:
        foreign = (at for at, text in enumerate(texts) if not text.isascii() and FOREIGN_LETTER.search(text))
        likely = dict.fromkeys(foreign, -1)
    else:
        likely = marker.likely(texts)
    seen: list[int] = []
    covered: set[int] = set()
    for at in sorted(likely, key=lambda at: (-likely[at].bit_count(), at)):
        if (bits := likely[at]) in covered:
            continue
        if sum(bits & each == bits for each in seen) >= (_COMPARED if bits & (bits - 1) and is_enough(bits) else 1):
            covered.add(bits)
        elif (marked := marker.mark(texts[at])).found:
            seen.append(marked.found)
            yield _Sentence(field, texts[at], marked)


def _chosen(candidates: list[_Sentence]) -> Iterator[_Sentence]:
    shown = 0

    def merit(sentence: _Sentence) -> tuple[int, int]:
        phrase = max(sentence.text.count(" ", start, end) for start, end in sentence.marked.spans)
        return (sentence.marked.found & ~shown).bit_count(), phrase

    for _ in range(MAX_SNIPPETS):
        if not (candidates := [each for each in candidates if each.marked.found & ~shown]):
            return
        best = max(candidates, key=merit) if candidates[1:] else candidates[0]
        shown |= best.marked.found
        yield best
