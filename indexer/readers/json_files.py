"""JSON lines, and JSON documents that hold a list of records."""

import json
from collections.abc import Iterator
from typing import Any

import orjson

from indexer.errors import InputError
from indexer.identifiers import is_public
from indexer.paper import Problem, Wanted
from indexer.readers import limits, objects
from indexer.readers.content import Content
from indexer.readers.records import Record, checked

_HOLDERS = (
    *("documents", "PubTator3", "resultList", "result", "results", "message", "items"),
    *("collection", "data", "papers", "records", "articles"),
)


def read(content: Content) -> Iterator[Record]:
    if _is_lines(content):
        for number, line in enumerate(content.lines(), 1):
            if text := line.strip():
                try:
                    value = _parsed(text)
                except InputError as error:
                    yield Problem("", f"Line {number} was left out. {error}")
                else:
                    yield from (_record(each, f"Line {number}") for each in _unwrapped(value))
    else:
        value = _parsed(content.text(limits.WHOLE_FILE_SIZE))
        yield from (_record(each, f"Record {number}") for number, each in enumerate(_unwrapped(value), 1))


def _is_lines(content: Content) -> bool:
    """Unless it is an array, an indented object, or one line that is longer than any record."""
    first, *others = content.sample.strip().split("\n", 20)
    if not others:
        return first.startswith("{") and not any(f'"{key}"' in first[:2000] for key in _HOLDERS[:5])
    return not first.startswith("[") and (first.rstrip().endswith("}") or any(each[:2] == '{"' for each in others))


def _parsed(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        try:
            return json.loads(text, parse_constant=lambda _: None, strict=False)  # Python and R write NaN.
        except RecursionError:
            raise InputError(f"It is nested more than {limits.RECORD_DEPTH} levels deep.") from None
        except ValueError as error:
            raise InputError(f"It is not valid JSON ({str(error).replace('line 1 ', '')}).") from None


def _unwrapped(value: Any, depth: int = 0) -> Iterator[Any]:
    """The records in a service's reply or a collection."""
    inner = value
    if isinstance(value, dict) and not {"title", "abstract", "passages"} & value.keys():
        inner = next((value[key] for key in _HOLDERS if isinstance(value.get(key), list | dict)), value)
    if depth > limits.RECORD_DEPTH or (inner is value and not isinstance(value, list)):
        yield value
    else:
        for each in inner if isinstance(inner, list) else [inner]:
            yield from _unwrapped(each, depth + 1)


def _record(value: Any, where: str) -> Record:
    if isinstance(value, str | int) and is_public(str(value)):
        return Wanted(str(value))
    try:
        return checked(objects.paper(value), where)
    except InputError as error:
        return Problem("", f"{where} was left out. {error}")
    except TypeError, AttributeError:
        return Problem("", f"{where} was left out. One of its fields holds the wrong type of value.")
