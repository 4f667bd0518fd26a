"""Text as papers hold it: NFC, single spaces, no markup, and a line break only between paragraphs."""

import html.entities
import re
import unicodedata
from itertools import pairwise

BREAK = "\u2029"  # A paragraph's end that a reader is sure of, unlike a line break, which may be a wrap.

_BLOCKS = {"p", "div", "sec", "li", "ul", "ol", "list", "list-item", "tr", "abstract", "abstracttext", "para"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "title"}
_INLINE = {
    *("a", "b", "i", "u", "em", "strong", "sub", "sup", "inf", "span", "font", "small", "tt", "it", "sc", "scp"),
    *("italic", "bold", "underline", "monospace", "ext-link", "xref", "uri", "named-content", "styled-content"),
    *("inline-formula", "math", "mi", "mo", "mn", "mrow", "msub", "msup", "msubsup", "mtext", "mover"),
}
_TAG = re.compile(r"<(/?)(?:(jats|mml|ce|ns\d):)?([a-z][a-z0-9-]{0,20})(?:\s+[\w:-]+=[^<>]{0,500})?\s?(/?)>", re.I)
_ENTITY = re.compile(r"&(?:amp;){0,5}(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u2060-\u2064\ufeff\ufffe\uffff\ud800-\udfff]"
)
_LABEL = re.compile(r"[A-Z][A-Za-z ,/&]{2,40}: ")
_WIDEST_WRAP = 135


def line(text: str) -> str:
    """A title, a name, or any other text of one paragraph."""
    if "<" in text or "&" in text:
        text = _without_markup(text)
    return _spaced(text)


def paragraphs(text: str) -> str:
    """Text whose paragraphs end at BREAK or at a tag. Its line breaks are only spaces."""
    if "<" in text or "&" in text:
        text = _without_markup(text)
    return "\n".join(filter(None, map(_spaced, text.split(BREAK))))


def prose(text: str) -> str:
    """Text in which a line break may end a paragraph, or only wrap a line."""
    lines = text.splitlines()
    if len(lines) < 2:
        return paragraphs(text)
    wrapped = max(map(len, lines)) <= _WIDEST_WRAP and any(_runs_on(*pair) for pair in pairwise(lines))
    pieces = [lines[0]]
    for before, after in pairwise(lines):
        joined = _continues(before, after) if wrapped else _runs_on(before, after)
        in_word = before[-1:] == "-" and before[-2:-1].isalnum() and not after.startswith(("and ", "or ", "to "))
        pieces += (("" if in_word else " "), after.lstrip()) if joined else (BREAK, after)
    return paragraphs("".join(pieces))


def _runs_on(before: str, after: str) -> bool:
    end, start = before.rstrip()[-1:], after.lstrip()[:1]
    return bool(end) and end not in ".?!:" and (start.islower() or (end in "-," and bool(start)))


def _continues(before: str, after: str) -> bool:
    if not before.strip() or not after.strip():
        return False
    indented = after[0].isspace() and not before[0].isspace()
    return not (before.rstrip()[-1] in '.?!"”)' and (indented or _LABEL.match(after.lstrip())))


def _spaced(text: str) -> str:
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    return text.strip() if text.isascii() else unicodedata.normalize("NFC", text.strip())


def _without_markup(text: str) -> str:
    """Only the tags of formatting go, and only those that are closed: `<CH>` and `<B>` alone are text."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if ">" not in text:
        return text
    closed = {match[3].lower() for match in _TAG.finditer(text) if match[1] or match[4]}

    def replacement(match: re.Match[str]) -> str:
        name = match[3].lower()
        if name == "br" or (name in closed and name in _BLOCKS):
            return BREAK
        if name in closed and name in _HEADINGS:
            return "\0" if match[1] else BREAK
        return "" if match[2] or (name in closed and name in _INLINE) else match[0]

    return re.sub(r":?\0\s*", ": ", _TAG.sub(replacement, text))  # A heading leads its paragraph.


def _character(match: re.Match[str]) -> str:
    name = match[1]
    return html.unescape(f"&{name};") if name[0] == "#" else html.entities.html5.get(f"{name};", f"&{name};")
