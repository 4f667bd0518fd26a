"""Giving, undoing and listing verdicts."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import batched

from indexer.curation.standing import SavedSearch
from indexer.errors import InputError, LimitError, NotFoundError
from indexer.keys import id_key
from indexer.live.sync import sync_live
from indexer.live.view import Context
from indexer.scheme import Scheme
from indexer.store.decisions import new_id
from indexer.store.store import Store
from indexer.times import now
from indexer.toml_files import did_you_mean
from indexer.verdicts import Answer, Ruling, Verdict, Via, verdicts_of

MAX_NOTE = 5000
TABLE_HEADER = ("paper", "doi", "pmid", "title", "scheme", "category", "verdict", "author", "time", "note", "via")


def category_named(scheme: Scheme, name: str) -> str:
    for category in scheme.categories:
        if category.casefold() == " ".join(name.split()).casefold():
            return category
    raise NotFoundError(f'{scheme.title} has no category "{name}".{did_you_mean(name, scheme.categories)}')


def checked_note(note: str) -> str:
    if len(note := note.replace("\r\n", "\n").strip()) > MAX_NOTE:
        raise LimitError(f"A note can have at most {MAX_NOTE:,} characters.")
    return note


def judge(
    context: Context,
    papers: Sequence[str],
    scheme_name: str,
    answers: Mapping[str, Answer],
    author: str,
    note: str = "",
    via: Via = "site",
    wait: bool = True,
    ticket: str = "",
) -> list[str]:
    """Gives the ids by which to undo it. Without `wait` it is safe on disk, but not in searches until a sync.

    A `ticket` is the author's own name for this act: sent twice it is stored once, and `undo_ticket` takes it back.
    """
    scheme, store = context.schemes.get(scheme_name), context.store
    answers = {category_named(scheme, name): answer for name, answer in answers.items()}
    if not set(answers.values()) <= {"yes", "no", "unsure"}:
        raise InputError("A verdict is yes, no or unsure.")
    note = checked_note(note)
    ids = [_digest(author, ticket) + _digest(paper, scheme.name) if ticket else new_id() for paper in papers]
    rulings = [
        Ruling(id_key(paper), scheme.name, answers, author, now(), note, via, id)
        for paper, id in zip(papers, ids, strict=True)
    ]
    with store.writing() as hold:
        store.decisions.put_rulings(rulings, hold.sequence)
        if wait:
            sync_live(context, hold)
    return ids


def undo(context: Context, ruling_ids: Sequence[str]) -> int:
    with context.store.writing() as hold:
        undone = context.store.decisions.undo("ruling", ruling_ids, hold.sequence)
        sync_live(context, hold)
    return undone


def undo_ticket(context: Context, author: str, ticket: str) -> int:
    decisions = context.store.decisions.index
    decisions.refresh()
    return undo(context, list(decisions.ids({"prefix": {"id": _digest(author, ticket)}})))


def current_ids(context: Context, ids: Sequence[str]) -> list[str]:
    """For ids from a page that may be old: since then, a paper can have been merged into another."""
    papers = context.store.papers
    states = papers.index.get([id[:500] or " " for id in ids], ["state"])
    gone = {id_key(id): id for id in ids if states.get(id, {}).get("state", "merged") == "merged"}
    owners = papers.owners(gone)
    for key in gone.keys() - owners.keys():
        raise NotFoundError(f'The library has no paper "{gone[key][:120]}".')
    return list(dict.fromkeys(owners[id_key(id)][0] if id_key(id) in gone else id for id in ids))


def rename_category(context: Context, scheme_name: str, old: str, new: str) -> None:
    """In the scheme file, unless that has been done by hand, and in every verdict, saved search and edit."""
    with context.store.writing() as hold:
        scheme, new = context.schemes.get(scheme_name), " ".join(new.split())
        if old in scheme.categories:
            if new in scheme.categories:
                raise InputError(f'{scheme.title} has a category "{new}" already.')
            categories = {new if name == old else name: seeds for name, seeds in scheme.categories.items()}
            recall = {new if name == old else name: share for name, share in scheme.recall.items()}
            context.schemes.save(replace(scheme, categories=categories, recall=recall))
        else:
            new = category_named(scheme, new)
        moved = [
            each for each in context.store.decisions.rulings() if each.scheme == scheme.name and old in each.answers
        ]
        for ruling in moved:
            ruling.answers.setdefault(new, ruling.answers.pop(old))
        context.store.decisions.put_rulings(moved, hold.sequence)
        _retag(context.store, scheme.tag(old), scheme.tag(new), hold.sequence)
        sync_live(context, hold)


def all_verdicts(store: Store) -> tuple[dict[str, list[Verdict]], dict[str, list[Verdict]]]:
    """By paper id; and by key, those that wait for their paper."""
    rulings = store.decisions.rulings()
    owners = store.papers.owners({ruling.paper for ruling in rulings})
    known: dict[str, list[Ruling]] = {}
    waiting: dict[str, list[Ruling]] = {}
    for ruling in rulings:
        for id in owners.get(ruling.paper, ()):
            known.setdefault(id, []).append(ruling)
        if ruling.paper not in owners:
            waiting.setdefault(ruling.paper, []).append(ruling)
    by_paper, by_key = ({name: verdicts_of(each) for name, each in part.items()} for part in (known, waiting))
    return by_paper, by_key


def verdict_table(store: Store) -> Iterator[list[str]]:
    """Every verdict ever given and not undone, under TABLE_HEADER."""
    known, waiting = all_verdicts(store)
    for ids in batched(sorted(known), 500):
        for id, entry in store.papers.get(ids).items():
            yield from ([id, entry.paper.doi, entry.paper.pmid, entry.paper.title, *each] for each in known[id])
    for key, verdicts in waiting.items():
        yield from ([key.partition(":")[2], "", "", "", *each] for each in verdicts)


def _retag(store: Store, old: str, new: str, sequence: int) -> None:
    searches = [SavedSearch(**each) for each in store.decisions.all("saved_search")]
    searches = [each for each in searches if any(value == old for _, value in each.parameters)]
    for search in searches:
        search.parameters = [[name, new if value == old else value] for name, value in search.parameters]
    store.decisions.put("saved_search", map(asdict, searches), sequence)
    edits = [edit._replace(target=new) for edit in store.decisions.edits() if edit.target == old]
    store.decisions.put("edit", (edit._asdict() for edit in edits), sequence)


def _digest(*parts: str) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()
