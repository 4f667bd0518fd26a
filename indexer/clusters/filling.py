"""The narrow clusters of a tree: its best concepts, each under the cluster that has most of its papers."""

import numpy as np

from indexer.clusters.draft import Draft
from indexer.clusters.naming import Candidate, Namer
from indexer.clusters.topic import MAX_CHILDREN, MAX_LEVELS, MAX_NODES, MIN_TOP, ROOM_AT_TOP, ROOM_IN_TREE

_WITHIN = 0.6  # A concept with this share of its papers in a cluster is a part of it. If that is mutual, they are one.
_WITHIN_BROAD = 0.45
_NEAR = 0.3
_MAX_NAMES = 2
_TOP_SHARE, _TOP_CLARITY = 0.02, 0.2  # What it takes to stand at a top that is wide enough already.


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
        concept, rows, weights, _ = candidate
        members = self._members[rows, : len(self._drafts)]
        inside, filled = weights @ members / weights.sum(), members.sum(axis=0) / [len(d.rows) for d in self._drafts]
        shares = {self._drafts[at]: inside[at] for at in np.flatnonzero(inside >= _NEAR).tolist()}
        parts = [self._drafts[at] for at in np.flatnonzero(filled >= _WITHIN).tolist() if not self._drafts[at].broad]
        around = [each for each, share in shares.items() if share >= (_WITHIN_BROAD if each.broad else _WITHIN)]
        if twin := next((each for each in around if each in parts), None):
            if len(twin.names) < _MAX_NAMES and self._namer.is_free(concept, twin.names):
                twin.names.append(concept)
            self._namer.take([concept])
            return
        home = max(around, key=lambda each: (len(each.path()), shares[each]), default=self._top)
        if self._adds_nothing(concept, home):
            return
        homes = [home]
        if home is not self._top:
            homes += sorted((each for each in home.children if each in shares), key=shares.__getitem__, reverse=True)
        elif len(home.children) >= MIN_TOP and not self._earns_the_top(candidate, members.any(axis=1).mean()):
            return
        for home in homes:
            if self._add(Draft(rows, [concept]), home, parts):
                return

    def _earns_the_top(self, candidate: Candidate, housed: float) -> bool:
        """It must be big and clear, unless most of its papers have no other home."""
        if housed < 0.5:
            return len(candidate.rows) >= 2 * self._namer.least
        return candidate.clarity >= _TOP_CLARITY and len(candidate.rows) >= _TOP_SHARE * len(self._top.rows)

    def _add(self, draft: Draft, home: Draft, parts: list[Draft]) -> bool:
        """If there is room. It takes over the siblings that are parts of it."""
        depth = len(home.path()) + 1
        parts = [each for each in parts if each.parent is home and depth + each.levels() <= MAX_LEVELS][:MAX_CHILDREN]
        if depth > MAX_LEVELS or len(home.children) - len(parts) >= (MAX_CHILDREN if home.parent else ROOM_AT_TOP):
            return False
        home.adopt(draft)
        for part in parts:
            draft.adopt(part)
        self._namer.take(draft.names)
        self._note(draft)
        return True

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
