"""The one way by which a change to the truth reaches a generation: adding, labelling, publishing and rollback."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import batched

from indexer.entry import Entry
from indexer.live.findings import classify, in_added_clusters, place
from indexer.live.view import Context, View
from indexer.store.connection import Json
from indexer.store.covers import IndexCovers
from indexer.store.documents import (
    CLUSTER_FIELDS,
    Findings,
    abbreviation_fields,
    cluster_fields,
    label_fields,
    roots_of,
    text_fields,
)
from indexer.store.generations import Generation
from indexer.store.locks import Hold

_BATCH = 2000


def is_behind(context: Context) -> bool:
    store = context.store
    store.refresh()
    later = {"range": {"sequence": {"gt": store.live().mark}}}
    return any(index.count(later) for index in (store.papers.index, store.decisions.index))


def sync_live(context: Context, hold: Hold, written: Mapping[str, Entry] | None = None) -> None:
    sync(context, context.store.live(), hold, written)


def sync(context: Context, generation: Generation, hold: Hold, written: Mapping[str, Entry] | None = None) -> None:
    """Applies every change past the generation's mark. `written` spares reading back what this hold just stored."""
    store, written = context.store, written or {}
    if generation.blocked:
        store.generations.unblock(generation)
    store.refresh()
    decisions = list(store.decisions.changed_since(generation.mark))
    ids = set(store.papers.changed_since(generation.mark))
    ids |= store.papers.ids_with_keys({each["paper"] for each in decisions if each["kind"] == "ruling"})
    if edited := any(each["kind"] == "edit" for each in decisions):
        generation.edited = hold.sequence
    view = View(context, generation)

    def rewrite(changed: Sequence[str]) -> None:
        for batch in batched(changed, _BATCH):
            entries = store.papers.get(id for id in batch if id not in written)
            view.index.write(_documents(view, [written.get(id) or entries[id] for id in batch]))
        if changed:
            view.index.refresh()

    rewrite(sorted(ids))
    if edited and generation.name:
        view.index.write(_edited_documents(view))
        view.index.refresh()
    if ids or decisions:
        generation.mark = hold.sequence
        store.generations.save(generation)


def _documents(view: View, entries: list[Entry]) -> Iterator[tuple[str, Json | None]]:
    yield from ((entry.id, None) for entry in entries if entry.state != "active")
    entries = [entry for entry in entries if entry.state == "active"]
    verdicts = view.store.decisions.verdicts_on(entries)
    if not view.generation.name:
        for entry in entries:
            yield entry.id, text_fields(entry) | label_fields(Findings(), verdicts[entry.id], ())
        return

    # A paper whose text is as it was keeps the run's own findings, which are out-of-fold if it was labelled.
    stored = view.index.get([entry.id for entry in entries], [*Findings.FIELDS, "sequence", "cluster_path"])
    kept = {e.id: stored[e.id] for e in entries if e.id in stored and stored[e.id]["sequence"] == e.sequence}
    findings = {id: Findings.from_document(document) for id, document in kept.items()}
    findings |= classify([entry.paper for entry in entries if entry.id not in kept], view.models)
    labels = {id: label_fields(each, verdicts[id], view.models.schemes) for id, each in findings.items()}
    new_roots = {
        id: set(roots_of(fields.get("categories", ()), view.taxonomy)) - set(kept.get(id, {}).get("cluster_path", ()))
        for id, fields in labels.items()
    }
    placed = place([entry.paper for entry in entries if new_roots[entry.id]], new_roots, view.models, view.taxonomy)
    for entry in entries:
        found, fields = findings[entry.id], labels[entry.id]
        nodes = found.placed + placed.get(entry.id, [])
        fields |= cluster_fields(entry.ids, nodes, fields.get("categories", ()), view.taxonomy)
        yield entry.id, text_fields(entry) | abbreviation_fields(found.abbreviations) | fields


def _edited_documents(view: View) -> Iterator[tuple[str, Json]]:
    """The documents whose clusters differ under the curators' edits as they now stand."""
    taxonomy = view.taxonomy
    added = in_added_clusters(taxonomy, IndexCovers(view.index))
    changed: dict[str, Json] = {}
    for document in view.index.scan(fields=["id", "keys", "categories", *CLUSTER_FIELDS], size=5000):
        ids = [key.removeprefix("paper:") for key in document["keys"] if key.startswith("paper:")]
        learned = [node for node in document.get("placed", ()) if node not in taxonomy.added]
        fields = cluster_fields(ids, added.get(document["id"], []) + learned, document.get("categories", ()), taxonomy)
        if any(fields.get(name) != document.get(name) for name in CLUSTER_FIELDS):
            changed[document["id"]] = fields
    for batch in batched(changed, 500):
        for id, document in view.index.get(batch).items():
            yield id, {name: value for name, value in document.items() if name not in CLUSTER_FIELDS} | changed[id]
