"""Taking papers out of the library, and bringing them back."""

from collections.abc import Iterable
from typing import NamedTuple

from indexer.entry import State
from indexer.live.sync import sync_live
from indexer.live.view import Context


class Moved(NamedTuple):
    ids: list[str]
    unknown: list[str]


def set_state(context: Context, papers: Iterable[str], state: State) -> Moved:
    """Papers go by any identifier that names just one. Their verdicts stay, for when they come back."""
    store = context.store
    with store.writing() as hold:
        store.refresh()
        found = store.papers.resolve(papers)
        entries = store.papers.get({ids[0] for ids in found.values() if len(ids) == 1})
        changed = {id: entry for id, entry in entries.items() if entry.state != state}
        for entry in changed.values():
            entry.state = state
        store.papers.put(changed.values(), hold.sequence)
        sync_live(context, hold, changed)
    return Moved(list(changed), [text for text, ids in found.items() if len(ids) != 1])
