"""A typed query, cut into words, phrases, operators, brackets and field names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Ours first, then PubMed's and Europe PMC's.
_SPELLINGS = {
    "": "all, all fields, tw, text word, text",
    "title": "title, ti",
    "abstract": "abstract, ab",
    "tiab": "tiab, title/abstract, title_abs",
    "body": "body, fulltext",
    "results": "results, result",
    "methods": "methods, method",
    "caption": "caption, captions, fig, figure, table",
    "keyword": "keyword, keywords, kw, ot, other term",
    "mesh": "mesh, mh, majr, mesh terms, mesh major topic",
    "author": "author, authors, au, auth, fau, author name, full author name",
    "journal": "journal, ta, jour",
    "year": "year, dp, pdat, pub_year, publication date, date - publication",
    "type": "type, pt, publication type, pub_type",
    "id": "id, pmid, pmcid, doi, uid, aid, lid, ext_id",
}
FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}

_QUOTES = str.maketrans("“”„‟«»＂（）", '"""""""()')
_TAG = r"\[[A-Za-z][A-Za-z /-]{1,30}(?::[~\w]{1,8})?\](?!\w)"
_DATE, _DATE_TAG = r'"?([0-9]{4})[0-9/]{0,6}"?', r"\[(?i:dp|pdat|date\ -\ publication|publication\ date)\]"
_TOKEN = re.compile(
    rf"""(?P<dates>{_DATE}(?:{_DATE_TAG})?\ ?:\ ?{_DATE}{_DATE_TAG})
    |(?P<operator>(?:AND|OR|NOT|&&?)(?=[\s()"]|$)|\|\|?)
    |(?P<minus>(?<![^\s(])-(?=[^\W\d_]|["(]))
    |(?P<bracket>[()])
    |(?P<phrase>"[^"]*"?\*?)
    |(?P<tag>{_TAG})
    |(?P<range>\[[0-9*]{{1,4}}\ (?i:to)\ [0-9*]{{1,4}}\])
    |(?P<field>[A-Za-z_]{{2,12}}:(?![:/]))""",
    re.X,
)
# Brackets that touch a word belong to it, as in daf-2(e1370) and poly(A).
_WORD = re.compile(rf"""(?:[^\s()"\[|,;]|[,;](?![A-Za-z])|(?!{_TAG})\[|(?<=[^\s(])\([^\s()"]{{0,40}}\))+""")
_NOT_SPACE = re.compile(r"\S")
_OPERATORS = {"&": "AND", "|": "OR"}


class Token(NamedTuple):
    kind: str  # "word", "phrase", "field" (before), "tag" (after), "AND", "OR", "NOT", "-", "(" or ")".
    text: str
    start: int
    end: int


def tokens(query: str, notes: list[str]) -> Iterator[Token]:
    query, position = query.translate(_QUOTES), 0
    while following := _NOT_SPACE.search(query, position):
        start = following.start()
        match = _TOKEN.match(query, start)
        if match and (found := _special(match, query, notes)) is not None:
            position = match.end()
            yield from (Token(kind, text, start, position) for kind, text in found)
        elif word := _WORD.match(query, start):
            position = word.end()
            yield Token("word", word[0], start, position)
        else:
            position = start + 1


def _special(match: re.Match[str], query: str, notes: list[str]) -> list[tuple[str, str]] | None:
    """The kinds and texts of its tokens; or None if it only looks special, and is a word."""
    text = match[0]
    match match.lastgroup:
        case "dates":
            return [("field", "year"), ("word", f"{match[2]}-{match[3]}")]
        case "operator":
            return [(_OPERATORS.get(text[0], text), text)]
        case "phrase":
            if text.count('"') == 1:
                notes.append("A quotation mark was not closed, so the phrase runs to the end.")
            return [("phrase", text.replace('"', ""))]
        case "range":
            return [("word", text)]
        case "tag":
            return _tag(text, query[: match.start()], notes)
        case "field":
            return _field(text[:-1], query[match.end() : match.end() + 1], notes)
    return [(text, text)]


def _tag(text: str, before: str, notes: list[str]) -> list[tuple[str, str]]:
    name, _, option = text[1:-1].lower().partition(":")
    if name.strip() in FIELDS:
        if option.startswith("~"):
            notes.append(f"Ignored “{option}”: the words must follow each other. Try the same-sentence switch.")
        return [("tag", FIELDS[name.strip()])]
    if not before[-1:].strip():
        return [("phrase", text[1:-1])]
    notes.append(f"Ignored “{text}”, which is not a field.")
    return []


def _field(name: str, following: str, notes: list[str]) -> list[tuple[str, str]] | None:
    """Not every colon makes a field: "Methods: a review", "GO:0006915", "DNA:RNA"."""
    field = FIELDS.get(name.lower())
    if field is not None and following and (following.strip() or name.islower() or field == "id"):
        return [("field", field)]
    if field is None and name.islower() and (following.isalpha() or following in ('"', "(")):
        notes.append(f"Ignored “{name}:”, which is not a field.")
        return []
    return None
