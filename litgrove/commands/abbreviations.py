"""Finding abbreviations in files, learning to, and listing a library's."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from indexer.errors import InputError, NotFoundError
from litgrove.console import existing_file, finish, open_library, show, show_json, stream

if TYPE_CHECKING:
    from indexer.abbreviations.learning import Example
    from indexer.readers.content import Content

_BATCH_CHARACTERS = 2_000_000
_new_file = click.Path(dir_okay=False, path_type=Path)

Text = tuple[object, str]  # With its id first.


@click.group()
def abbreviations() -> None:
    """Find abbreviations and their long forms, or list the library's."""


@abbreviations.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--model", type=existing_file, help="From `abbreviations train`. Default: the one that litgrove ships.")
def find(paths: tuple[Path, ...], model: Path | None) -> None:
    """Print the abbreviations that each text defines, as JSON lines. Needs no library.

    A FILE is plain text, JSON lines with "id" and "text", or anything that `litgrove read` takes.
    """
    from indexer.abbreviations.recogniser import Recogniser
    from indexer.batches import batches

    recogniser = Recogniser.load(model)
    problems: list[str] = []
    for batch in batches(_texts(paths, problems), lambda text: len(text[1]) + 100, _BATCH_CHARACTERS):
        for (id, _), pairs in zip(batch, recogniser.find_all([text for _, text in batch]), strict=True):
            show_json({"id": id, "pairs": [pair._asdict() for pair in pairs]})
    finish(problems)


@abbreviations.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=Path)
@click.option("--output", "-o", required=True, type=_new_file, help="Where to write the model.")
def train(paths: tuple[Path, ...], output: Path) -> None:
    """Learn a model for `find --model`. Needs no library.

    Each line of a FILE is a text with all that it defines: {"text": "…", "pairs": [["short", "long"]]}
    """
    from indexer.abbreviations import learning

    if output.exists() and any(path.exists() and path.samefile(output) for path in paths):
        raise click.UsageError(f"The model would overwrite {output}, which it is to learn from. Name another file.")
    examples = [example for path in paths for example in _examples(path)]
    learning.train(examples).save(output)
    show(f"Learned from {sum(len(pairs) for _, pairs in examples):,} pairs in {len(examples):,} texts. Wrote {output}.")


@abbreviations.command("list")
@click.argument("text", default="")
@click.option("--output", "-o", type=_new_file, help="Write to this file.")
def list_(text: str, output: Path | None) -> None:
    """Print the library's dictionary as TSV: all of it, or what matches TEXT in either form."""
    from indexer.writers.table import write_table

    if (dictionary := open_library().view().models.dictionary) is None:
        raise NotFoundError("The library has no dictionary yet. `litgrove train` builds it.")
    rows = dictionary.rows(text)
    stream(write_table(next(rows), rows, "\t"), output)


def _texts(paths: Iterable[Path], problems: list[str]) -> Iterator[Text]:
    from indexer.paper import Problem
    from indexer.readers import unpacking

    for found in (each for path in paths for each in unpacking.contents(path)):
        if isinstance(found, Problem):
            problems.append(f"{found.file}: {found.reason}")
            continue
        try:
            yield from _texts_in(found, problems)
        except Exception as error:  # Whatever is wrong with one file, the others are still read.
            problems.append(f"{found.name}: {unpacking.problem(found.name, error).reason}")


def _texts_in(content: Content, problems: list[str]) -> Iterator[Text]:
    """Bare texts pass by the readers, which would tidy them, so that the offsets hold for them as they were given."""
    from indexer.abbreviations.dictionary import text_of
    from indexer.paper import Paper, Problem, Wanted
    from indexer.readers import detection, json_files, limits, plain_text

    reader = detection.reader_for(content)
    first_lines = content.sample.strip().split("\n", 20)[:20] if reader in (json_files.read, plain_text.read) else []
    if any(map(_is_bare_text, first_lines)):
        for number, record in _json_lines(content):
            if isinstance(record.get("text"), str):
                yield record.get("id", number), record["text"]
            else:
                problems.append(f'{content.name}: Line {number} was left out. It is not a JSON object with a "text".')
    elif reader is plain_text.read:
        yield content.name, content.text(limits.RECORD_SIZE)
    else:
        for item in reader(content):
            if isinstance(item, Paper):
                yield item.id or item.doi or item.pmid or item.pmcid or item.title or content.name, text_of(item)
            elif isinstance(item, Problem):
                problems.append(f"{content.name}: {item.reason}")
            elif isinstance(item, Wanted):
                raise InputError("It lists identifiers, and has no text. `litgrove add` fetches their papers.")


def _is_bare_text(line: str) -> bool:
    record = _object(line)
    return "text" in record and not record.keys() & {"title", "abstract"}


def _json_lines(content: Content) -> Iterator[tuple[int, dict[str, Any]]]:
    return ((number, _object(line)) for number, line in enumerate(content.lines(), 1) if line.strip())


def _object(line: str) -> dict[str, Any]:
    """Empty for what is not one."""
    import orjson

    try:
        value = orjson.loads(line)
    except orjson.JSONDecodeError:
        return {}
    return {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}


def _examples(path: Path) -> Iterator[Example]:
    from indexer.paper import Problem
    from indexer.readers import unpacking

    for found in unpacking.contents(path):
        if isinstance(found, Problem):
            raise InputError(f"{found.file}: {found.reason}")
        try:
            yield from (_example(number, record) for number, record in _json_lines(found))
        except Exception as error:  # Each decompressor has errors of its own.
            raise InputError(f"{found.name}: {unpacking.problem(found.name, error).reason}") from error


def _example(number: int, record: dict[str, Any]) -> Example:
    match record:
        case {"text": str(text), "pairs": list(pairs)} if all(map(_is_pair, pairs)):
            return text, [(short, long) for short, long in pairs]
    raise InputError(f'Line {number} is not like {{"text": "…", "pairs": [["short form", "long form"]]}}.')


def _is_pair(pair: object) -> bool:
    return isinstance(pair, list) and len(pair) == 2 and all(isinstance(form, str) for form in pair)
