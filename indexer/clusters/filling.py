"""The narrow clusters of a tree: its best concepts, each under the cluster that has most of its papers."""

import numpy as np

from indexer.clusters.draft import Draft
from indexer.clusters.naming import Candidate, Namer
from indexer.clusters.topic import MAX_CHILDREN, MAX_LEVELS, MAX_NODES, MIN_TOP, ROOM_AT_TOP, ROOM_IN_TREE

_WITHIN = 0.6  # A concept with this share of its papers in a cluster is a part of it.
_WITHIN_BROAD = 0.45
_TWIN = 0.55  # And if it also has this share of the cluster's papers, it is another name for it.
_MIN_TOP_SHARE = 0.02
_MAX_NAMES = 2
_TOP_CLARITY = 0.2


class Filler:
    def __init__(self, top: Draft, namer: Namer) -> None:
        self._top, self._namer = top, namer
        self._drafts: list[Draft] = []
        self._members = np.zeros((len(top.rows), MAX_NODES), dtype=np.uint8)
        for draft in top.walk():
            self._note(draft)

    def fill(self) -> None:
        for candidate in self._namer.topics():
            if len(self._drafts) >= ROOM_IN_TREE:
                break
            if self._namer.is_free(candidate.concept):
                self._offer(candidate)

    def _offer(self, candidate: Candidate) -> None:
        concept, rows, weights, clarity = candidate
        members = self._members[rows, : len(self._drafts)]
        inside = weights @ members / weights.sum()
        filled = members.sum(axis=0) / self._members_of
        near = {self._drafts[at]: (inside[at], filled[at]) for at in np.flatnonzero(inside + filled > 0.3).tolist()}
        around = [each for each, (share, _) in near.items() if share >= (_WITHIN_BROAD if each.broad else _WITHIN)]
        if twin := next((each for each in around if not each.broad and near[each][1] >= _TWIN), None):
            if len(twin.names) < _MAX_NAMES and self._namer.is_free(concept, twin.names):
                twin.names.append(concept)
            self._namer.take([concept])
            return
        home = max(around, key=lambda each: (len(each.path()), near[each][0]), default=self._top)
        if (
            home is self._top
            and len(home.children) >= MIN_TOP
            and (clarity < _TOP_CLARITY or len(rows) < _MIN_TOP_SHARE * len(home.rows))
        ):
            return
        if self._adds_nothing(concept, home):
            return
        depth = len(home.path()) + 1
        parts = [each for each in home.children if each in near and not each.broad and near[each][1] >= _WITHIN]
        parts = [each for each in parts if depth + each.levels() <= MAX_LEVELS][:MAX_CHILDREN]
        room = ROOM_AT_TOP if home is self._top else MAX_CHILDREN
        if depth > MAX_LEVELS or len(home.children) - len(parts) >= room:
            return
        draft = Draft(rows, [concept])
        home.adopt(draft)
        for part in parts:
            draft.adopt(part)
        self._namer.take([concept])
        self._note(draft)

    def _adds_nothing(self, concept: int, home: Draft) -> bool:
        """As "diabetes" under "gestational diabetes", or "nonsense-mediated decay" beside the same with "mRNA"."""
        gist = self._namer.gist(concept)
        above = [self._namer.gist(name) for each in home.path() for name in each.names]
        beside = [self._namer.gist(name) for each in home.children for name in each.names]
        if gist <= frozenset().union(*above):
            return True
        return any(len(gist & other) > 2 and len(gist ^ other) == 1 for other in above + beside)

    def _note(self, draft: Draft) -> None:
        self._members[draft.rows, len(self._drafts)] = 1
        self._drafts.append(draft)

    @property
    def _members_of(self) -> list[int]:
        return [len(draft.rows) for draft in self._drafts]
