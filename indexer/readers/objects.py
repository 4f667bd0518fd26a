"""One JSON object to a Paper: litgrove's own, or those of Europe PMC, OpenAlex, Crossref, CSL and the like."""

from typing import Any, get_args

from indexer.errors import InputError, LimitError
from indexer.paper import Paper, Passage, Reference, SectionKind
from indexer.readers import bioc, limits
from indexer.readers.cleaning import BREAK, line, paragraphs
from indexer.readers.fields import Fields, Values
from indexer.readers.names import join_name
from indexer.readers.records import is_open
from indexer.readers.vocabulary import WORDS, key_of

ORIGINS = (
    *("pubmed", "medline", "europepmc", "jats", "tei", "bioc", "pubtator"),
    *("ris", "bibtex", "wos", "table", "json", "pdf", "text"),
)
_NOT_FIELDS = ("sections", "references", "reference", "categories", "clusters", "abstract_inverted_index")
_NAME_PARTS = (("family", "given"), ("lastName", "firstName"), ("last_name", "first_name"), ("last", "first"))


def paper(record: Any, origin: str = "json") -> Paper:
    if not isinstance(record, dict):
        raise InputError("It is not an object with a title or an abstract.")
    if isinstance(record.get("passages"), list):
        return bioc.from_json(record)
    values: Values = {}
    _flatten({key: value for key, value in record.items() if key not in _NOT_FIELDS}, "", values, 0)
    if isinstance(index := record.get("abstract_inverted_index"), dict):
        words = sorted((at, word) for word, places in index.items() for at in places)
        values.setdefault("abstract", [" ".join(word for _, word in words)])
    if "source" in values and ("pubyear" in values or "authorstring" in values):
        return _from_europe_pmc(values)
    values.pop("source", None)  # In JSON it is seldom a journal.
    is_own = record.get("origin") in ORIGINS
    own_id = "" if _is_foreign(values) or "id" not in values else values.pop("id")[0].strip()
    result = Fields(values, WORDS).paper(record["origin"] if is_own else origin, is_own=is_own)
    result.id = own_id
    _add_structure(result, record)
    result.open_access = record.get("open_access") is True or is_open(result)
    return result


def _flatten(value: Any, path: str, values: Values, depth: int) -> None:
    if depth > limits.RECORD_DEPTH:
        raise LimitError(f"It is nested more than {limits.RECORD_DEPTH} levels deep.")
    if isinstance(value, dict) and not (depth and (value := _name(value) or value) and isinstance(value, str)):
        for key, inner in value.items():
            _flatten(inner, path + key_of(key), values, depth + 1)
    elif isinstance(value, list):
        for inner in ["-".join(map(str, value))] if path.endswith("dateparts") and depth > 2 else value:
            _flatten(inner, path, values, depth + 1)
    elif value is not None:
        values.setdefault(path, []).append(str(value))


def _name(person: dict[str, Any]) -> str:
    for family, given in _NAME_PARTS:
        if isinstance(person.get(family), str):
            whole = f"{person.get('non-dropping-particle') or ''} {person[family]}"
            return join_name(whole, str(person.get(given) or person.get("initials") or ""))
    return str(person.get("collectiveName") or person.get("literal") or "")


def _is_foreign(values: Values) -> bool:
    """Whether its `id` is another program's key: an address, or a reference manager's."""
    return values.get("id", [""])[0].startswith("https://openalex.org/") or any(
        key in values for key in ("issueddateparts", "containertitle")
    )


def _from_europe_pmc(values: Values) -> Paper:
    del values["source"]
    result = Fields(values, WORDS).paper("europepmc")
    notes = values.get("commentcorrectionlistcommentcorrectiontype", [])
    result.retracted = result.retracted or "retraction in" in map(str.lower, notes)
    return result


def _add_structure(result: Paper, record: dict[str, Any]) -> None:
    body, sections, references = record.get("body"), record.get("sections"), record.get("references")
    if isinstance(references, list):
        result.references = [
            Reference(line(each["title"]), line(str(each.get("journal") or "")))
            for each in references
            if isinstance(each, dict) and isinstance(each.get("title"), str)
        ]
    if not (isinstance(body, str) and isinstance(sections, list) and sections):
        return
    starts: list[Any] = [each.get("start") if isinstance(each, dict) else None for each in sections]
    if all(isinstance(start, int) for start in starts) and starts[0] == 0 and starts == sorted(starts):
        result.set_body(
            Passage(
                each["kind"] if each.get("kind") in get_args(SectionKind) else "other",
                line(str(each.get("heading") or "")),
                paragraphs(body[start:end].replace("\n", BREAK)),
            )
            for each, start, end in zip(sections, starts, [*starts[1:], None], strict=True)
        )
