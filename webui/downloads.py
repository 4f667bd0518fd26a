"""Papers as files: a whole result set, or one paper to cite."""

from collections.abc import Iterable, Iterator
from itertools import batched, chain

from flask import Blueprint, Response, request

from indexer.errors import InputError
from indexer.search.records import records
from indexer.writers.formats import FORMATS, Exported, write
from webui.access import curator
from webui.current import given_id, search_request, view
from webui.papers import details_for_reader

pages = Blueprint("downloads", __name__)

_PIECES_PER_CHUNK = 100


@pages.get("/download")
def download() -> Response:
    return _file_of(records(view(), search_request("format"), with_closed_bodies=bool(curator())), "papers")


@pages.get("/cite")
def cite() -> Response:
    return _file_of([details_for_reader(given_id("")).paper.to_json()], "paper")


def attachment(pieces: Iterator[str], name: str, media_type: str) -> Response:
    chunks = map("".join, batched(pieces, _PIECES_PER_CHUNK))
    first = next(chunks, "")  # Now, while a failure can still get its status and its page.
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(chain([first], chunks), mimetype=media_type, headers=headers)


def _file_of(papers: Iterable[Exported], stem: str) -> Response:
    name = request.args.get("format", "csv").lower()
    if name not in FORMATS:
        raise InputError(f"There is no format called “{name[:40]}”. Use one of {', '.join(FORMATS)}.")
    return attachment(write(papers, name), stem + FORMATS[name].suffix, FORMATS[name].media_type)
