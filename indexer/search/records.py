"""Every paper that a request matches, however many. Paging in the request is ignored."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import batched

from indexer import progress
from indexer.entry import Entry
from indexer.live.view import View
from indexer.search.hits import cluster_links
from indexer.search.papers import shown
from indexer.search.plan import Plan
from indexer.search.request import SearchRequest
from indexer.store.connection import Json
from indexer.store.documents import category_fields

_LABEL_FIELDS = ("id", "categories", "probability", "curator_yes", "clusters")
_BATCH = 400


def matching_ids(view: View, request: SearchRequest) -> Iterator[str]:
    """In the order of the ids."""
    return view.index.ids(Plan(view, request).matching())


def records(view: View, request: SearchRequest, with_closed_bodies: bool = False) -> Iterator[Json]:
    """Each whole paper with its `categories`, `clusters`, `cluster_labels` and `added`, in the request's order."""
    plan = Plan(view, request)
    for note in plan.notes:
        progress.step(note)
    for document, entry in _with_entries(view, view.index.scan(plan.ranked(), _LABEL_FIELDS, plan.sort, size=2000)):
        links = cluster_links(view, document)
        yield shown(entry.paper, with_closed_bodies).to_json() | {
            "categories": category_fields(document, view.schemes),
            "clusters": [link.id for link in links],
            "cluster_labels": [link.label for link in links],
            "added": entry.added,
        }


def _with_entries(view: View, documents: Iterator[Json]) -> Iterator[tuple[Json, Entry]]:
    def fetch(batch: Sequence[Json]) -> list[tuple[Json, Entry]]:
        entries = view.store.papers.get(document["id"] for document in batch)
        pairs = ((document, entries.get(document["id"])) for document in batch)
        return [(document, entry) for document, entry in pairs if entry and entry.state == "active"]

    # The engine fetches one batch while the caller works on the one before.
    with ThreadPoolExecutor(1) as ahead:
        fetching = ahead.submit(fetch, [])
        for batch in batched(documents, _BATCH):
            fetched, fetching = fetching, ahead.submit(fetch, batch)
            yield from fetched.result()
        yield from fetching.result()
