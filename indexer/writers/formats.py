"""Papers as files for other programs, and for litgrove to read back."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import orjson

from indexer.errors import InputError
from indexer.writers.table import write_table

Exported = dict[str, Any]  # Paper.to_json(), and perhaps categories, clusters, cluster_labels and added.


class Format(NamedTuple):
    media_type: str
    suffix: str


FORMATS = {
    "jsonl": Format("application/x-ndjson", ".jsonl"),
    "csv": Format("text/csv", ".csv"),
    "ris": Format("application/x-research-info-systems", ".ris"),
    "bibtex": Format("application/x-bibtex", ".bib"),
}

_COLUMNS = (
    *("id", "title", "authors", "journal", "year", "date", "volume", "issue", "pages", "doi", "pmid", "pmcid"),
    *("other_ids", "abstract", "keywords", "mesh", "publication_types", "retracted", "categories", "clusters", "added"),
)
_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_"}
    | {"\\": r"\textbackslash{}", "{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\n": r"\par{} "}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "@": "{}@{}"}
)


def write(records: Iterable[Exported], format: str) -> Iterator[str]:
    """The file in pieces, each with its line ends, to be saved as UTF-8."""
    writers: dict[str, Callable[[Iterable[Exported]], Iterator[str]]] = {
        "jsonl": _json_lines,
        "csv": _csv,
        "ris": lambda records: map(_ris, records),
        "bibtex": _bibtex,
    }
    if format not in writers:
        raise InputError(f"There is no format called “{format}”. Use one of {', '.join(FORMATS)}.")
    return writers[format](records)


def _json_lines(records: Iterable[Exported]) -> Iterator[str]:
    return (orjson.dumps(record).decode() + "\n" for record in records)


def _csv(records: Iterable[Exported]) -> Iterator[str]:
    rows = ([flat.get(column, "") for column in _COLUMNS] for flat in map(_flat, records))
    lines = write_table(["litgrove_id", *_COLUMNS[1:]], rows)
    yield "\ufeff" + next(lines)  # Without the mark, Excel takes UTF-8 for its own code page.
    yield from lines


def _flat(record: Exported) -> dict[str, str]:
    """Each field as one string."""
    schemes = record.get("categories") or {}
    fields = record | {
        "categories": [f"{scheme}:{each['name']}" for scheme, chosen in schemes.items() for each in chosen],
        "clusters": record.get("cluster_labels") or record.get("clusters"),
        "retracted": record.get("retracted") and "yes",
    }
    return {
        key: "; ".join(map(str, value)) if isinstance(value, list) else str(value)
        for key in (*_COLUMNS, "licence")
        if (value := fields.get(key))
    }


def _ris(record: Exported) -> str:
    flat = _flat(record)
    start, _, end = flat.get("pages", "").partition("-")
    types = record.get("publication_types") or []
    marked = flat.get("retracted") and "Retracted Publication" not in types
    fields = [
        ("TY", "JOUR"),
        ("TI", flat.get("title")),
        *(("AU", author) for author in record.get("authors") or ()),
        ("T2", flat.get("journal")),
        ("PY", flat.get("year")),
        ("DA", flat.get("date", "").replace("-", "/")),
        ("VL", flat.get("volume")),
        ("IS", flat.get("issue")),
        ("SP", start),
        ("EP", end),
        ("AB", flat.get("abstract")),
        *(("KW", word) for word in record.get("keywords") or ()),
        ("DO", flat.get("doi")),
        ("AN", flat.get("pmid")),
        ("UR", "pmid" in flat and f"https://pubmed.ncbi.nlm.nih.gov/{flat['pmid']}/"),
        ("C2", flat.get("pmcid")),
        ("C8", flat.get("other_ids")),
        ("M3", "; ".join([*types, "Retracted Publication"] if marked else types)),
        *(("N1", f"{key.title()}: {flat[key]}") for key in ("categories", "clusters") if key in flat),
        ("ID", flat.get("id")),
        ("DB", "litgrove"),
    ]
    # Further paragraphs are indented, so that none can pass for a tag.
    lines = (f"{tag}  - " + "\n      ".join(str(value).splitlines()) for tag, value in fields if value)
    return "\n".join(lines) + "\nER  - \n\n"


def _bibtex(records: Iterable[Exported]) -> Iterator[str]:
    used: dict[str, int] = {}
    for record in records:
        flat, authors = _flat(record), record.get("authors") or []
        family = unicodedata.normalize("NFKD", authors[0].partition(",")[0] if authors else "")
        key = (re.sub("[^a-z]", "", family.lower())[:30] or "paper") + flat.get("year", "")
        used[key] = used.get(key, 0) + 1
        fields = {name: _latex(value) for name, value in flat.items() if name not in ("id", "authors", "issue")}
        fields |= {
            "title": f"{{{fields['title']}}}" if "title" in flat else "",  # Or styles would make DAF-2 into daf-2.
            "author": " and ".join(map(_bibtex_name, authors)),
            "number": _latex(flat.get("issue", "")),
            "pages": _latex(flat.get("pages", "")).replace("-", "--"),
            "doi": re.sub(r"[\\{}]", "", flat.get("doi", "")),
            "litgrove_id": _latex(flat.get("id", "")),
        }
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        yield f"@article{{{key}{f'-{used[key]}' if used[key] > 1 else ''},\n{lines}}}\n\n"


def _bibtex_name(name: str) -> str:
    text = re.sub(r"(?i)(?<= )and(?= )", r"{\g<0>}", _latex(name))
    return text if name.count(",") == 1 else f"{{{text}}}"


def _latex(text: str) -> str:
    return re.sub(r"([-`'])(?=\1)", r"\1{}", text.translate(_LATEX))
