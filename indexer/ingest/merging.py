"""Merging one batch of records into the papers that they may belong to."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from indexer.entry import Entry, fingerprint
from indexer.ingest.matching import conflict, same_work
from indexer.keys import entry_keys, id_key
from indexer.paper import Paper

Outcome = Literal["added", "updated", "unchanged", "excluded"]

# Among many papers with one title, such as "Editorial", a title proves nothing, and comparing all would be slow.
MAX_NAMESAKES = 20


def natural_id(record: Paper, keys: list[str]) -> str:
    """The id that the record's paper gets, unless another has it already."""
    return record.id or (f"pmid-{record.pmid}" if record.pmid else _hashed_id(keys))


def _hashed_id(keys: list[str]) -> str:
    return f"p{keys[0].partition(':')[2][:14]}"


class Merger:
    def __init__(self, known: Iterable[Entry], time: str, revive: bool) -> None:
        """With `revive`, a record brings a removed paper back, as a person who adds it again expects."""
        self.changed: dict[str, Entry] = {}
        self._time = time
        self._revive = revive
        self._by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in known:
            self._file(entry, entry_keys(entry))

    def with_key(self, key: str) -> list[Entry]:
        return [entry for entry in self._by_key.get(key, ()) if entry.state != "merged"]

    def merge(self, record: Paper, keys: list[str]) -> Outcome:
        if holders := self.with_key(keys[0]):
            return self._outcome(holders[0], was=holders[0].paper, record_is_new=False)
        matches = self._matches(record, keys)
        if not matches:
            id = natural_id(record, keys)
            entry = Entry(id if record.id or not self.with_key(id_key(id)) else _hashed_id(keys), [record], self._time)
            self._file(entry, [*keys, id_key(entry.id)])
            self.changed[entry.id] = entry
            return "added"
        entry, *others = sorted(matches, key=lambda each: (not _own_id(each), each.added, each.id))
        was = entry.paper
        for other in others:
            self._absorb(entry, other)
        if record.id and record.id != entry.id:
            self._retire(entry.id, entry)
            entry.rename(record.id)
        entry.take([record])
        self._file(entry, entry_keys(entry))
        self.changed[entry.id] = entry
        return self._outcome(entry, was, record_is_new=True)

    def _outcome(self, entry: Entry, was: Paper, record_is_new: bool) -> Outcome:
        if (entry.state == "removed" and self._revive) or (entry.state == "deleted" and record_is_new):
            entry.state = "active"
            self.changed[entry.id] = entry
            return "added"
        if entry.state in ("removed", "out_of_scope"):
            return "excluded"
        return "unchanged" if entry.paper == was else "updated"

    def _matches(self, record: Paper, keys: list[str]) -> list[Entry]:
        named = self.with_key(id_key(record.id)) if record.id else []
        candidates = {
            entry.id: entry
            for key in keys
            if not (key.startswith("title:") and len(self._by_key.get(key, ())) > MAX_NAMESAKES)
            for entry in self.with_key(key)
        }
        fitting = [
            entry
            for entry in candidates.values()
            if not conflict(record, _identity(entry)) and any(same_work(record, each) for each in entry.records)
        ]
        # A record that fits two different works belongs to the one that shares an identifier with it, or to neither.
        sharing = [entry for key in keys if not key.startswith("title:") for entry in self.with_key(key)]
        identified = [entry for entry in fitting if entry in sharing]
        for matches in ([*named, *(each for each in fitting if each not in named)], named or identified):
            if not any(conflict(_identity(a), _identity(b)) for a in matches for b in matches if a is not b):
                return matches
        return []

    def _absorb(self, entry: Entry, other: Entry) -> None:
        known = set(map(fingerprint, entry.records))
        entry.take([record for record in other.records if fingerprint(record) not in known])
        entry.aliases += other.ids
        entry.added = min(entry.added, other.added)
        entry.state = "active" if "active" in (entry.state, other.state) else entry.state
        other.state = "merged"
        self.changed[other.id] = other

    def _retire(self, id: str, entry: Entry) -> None:
        self.changed[id] = Entry(id, [], entry.added, "merged")

    def _file(self, entry: Entry, keys: list[str]) -> None:
        for key in keys:
            filed = self._by_key[key]
            if len(filed) > MAX_NAMESAKES and key.startswith("title:"):
                continue
            if entry not in filed:
                filed.append(entry)


def _own_id(entry: Entry) -> str:
    """A PDF dropped on a paper's page has an id only to say whose text it is."""
    return next((record.id for record in entry.records if record.id and record.origin != "pdf"), "")


def _identity(entry: Entry) -> Paper:
    """The merged paper, with an id only if a record brought one."""
    paper = entry.paper
    return Paper(_own_id(entry), paper.doi, paper.pmid, paper.pmcid, title=paper.title, origin=paper.origin)
