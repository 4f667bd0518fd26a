"""Choosing which generation is live."""

from dataclasses import replace

from indexer import progress
from indexer.errors import EngineError, NotFoundError
from indexer.live.sync import sync
from indexer.live.view import Context
from indexer.store.generations import Generation
from indexer.store.locks import Hold
from indexer.store.store import Store


def publish(context: Context, generation: Generation) -> None:
    with context.store.writing() as hold:
        _swap(context, generation, hold)


def promote(context: Context) -> Generation:
    """Makes live the newest generation, whether it was held back or rolled back from."""
    with context.store.writing() as hold:
        if (generation := waiting(context.store)) is None:
            raise NotFoundError("No newer generation is waiting: the live one is the newest.")
        _swap(context, generation, hold)
    return generation


def rollback(context: Context) -> Generation:
    with context.store.writing() as hold:
        if (generation := earlier(context.store)) is None:
            raise NotFoundError("There is no earlier generation to go back to.")
        _swap(context, generation, hold, going_back=True)
    return generation


def waiting(store: Store) -> Generation | None:
    live = store.live()
    newer = [each for each in store.generations.all() if each.complete and each.created > live.created]
    return newer[-1] if newer else None


def earlier(store: Store) -> Generation | None:
    generation = store.generations.get(store.live().replaced)
    return generation if generation and generation.name else None


def clear_old(store: Store) -> None:
    """Call under the run lock. Requests may still be reading the generation before the live one."""
    with store.writing():
        live = store.live()
        store.generations.keep_only([live, *filter(None, (store.generations.get(live.replaced), waiting(store)))])


def reindex(context: Context) -> None:
    """Rebuilds the live generation's index from the truth, after a change of mappings or shards."""
    store = context.store
    with store.writing() as hold:
        live = store.live()
        if store.generations.is_current(live):
            return
        progress.step("The search index has a new layout. Rebuilding it…")
        copy = replace(live, index=store.generations.index_name(hold.sequence), mark=-1, blocked=False)
        tags = [scheme.tag(name) for scheme in context.models(live).schemes for name in scheme.categories]
        store.generations.create(copy, tags)
        _swap(context, copy, hold, going_back=True)


def _swap(context: Context, generation: Generation, hold: Hold, going_back: bool = False) -> None:
    store = context.store
    live = store.live()
    sync(context, generation, hold)
    indexed, stored = store.generations.index(generation).count(), store.papers.count()
    if indexed != stored:
        raise EngineError(f"The generation has {indexed:,} of the library's {stored:,} papers, so it was not used.")
    generation.complete = True
    generation.replaced = generation.replaced if going_back else live.index
    store.generations.save(generation)
    hold.renew()
    store.generations.make_live(generation, live)
