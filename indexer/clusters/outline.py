"""The broad clusters of a tree: of all the nested groups of its papers, those that a name fits best."""

import numpy as np

from indexer.clusters.draft import Draft
from indexer.clusters.grouping import Group
from indexer.clusters.naming import Label, Namer
from indexer.clusters.topic import MAX_CHILDREN, MAX_LEVELS, ROOM_AT_TOP

_MIN_TOP_SHARE, _MAX_TOP_SHARE = 0.02, 0.48
_MIN_CHILD_PAPERS, _MIN_CHILD_SHARE = 45, 0.01  # Below these, single phrases make better clusters than groups do.
_MAX_CHILD_SHARE = 0.75  # Of its parent's papers.
_WIDE_PAPERS, _WIDE_SHARE = 80, 0.08  # From these up, a group may span several topics, and have groups under it.
_MIN_TOP_FIT, _MIN_TOP_COVERAGE = 0.05, 0.25
_MIN_FIT, _MIN_COVERAGE = 0.09, 0.45
_HEAP = 0.6
_ONE_TOPIC = 0.9  # The likeness of a group to those of its papers that hold its name.
_CHILD_EXTRAS = 3
_BREADTH = 1.15  # Above 1, one group is worth more than its parts, unless their names fit clearly better.

Choice = tuple[float, tuple[Group, ...]]


class Outliner:
    """Works from the top down, so that broad groups have the first pick of names."""

    def __init__(self, namer: Namer, fields: list[Group]) -> None:
        self._namer, self._first_fields = namer, fields
        self._papers = sum(len(each.rows) for each in fields)
        self._labels: dict[Group, Label] = {}

    def outline(self) -> Draft:
        top = Draft(np.arange(self._papers), broad=True)
        waiting = [(top, group) for group in self._fields()]
        for _ in range(MAX_LEVELS - 1):
            parents = []
            for parent, group in sorted(waiting, key=lambda pair: -self._value(pair[1])):
                if self._is_named(group, parent is top):
                    parents.append((self._draft(group, parent is top), group))
                    parent.adopt(parents[-1][0])
            waiting = [(draft, part) for draft, group in parents if self._is_wide(group) for part in self._parts(group)]
        return top

    def _fields(self) -> list[Group]:
        """While there is room, halves any field that has nearly half the papers, or that no name covers."""
        papers, fields = self._papers, self._first_fields.copy()
        least = max(self._namer.least + 1, _MIN_TOP_SHARE * papers)
        while len(fields) < ROOM_AT_TOP:
            whole = [each for each in fields if each.halves and len(each.rows) >= 2 * least]
            heaps = [each for each in whole if len(each.rows) > _MAX_TOP_SHARE * papers]
            if not heaps:
                heaps = [each for each in whole if self._is_heap(each)]
            if not heaps:
                break
            loosest = min(heaps, key=self._tightness)
            fields.remove(loosest)
            fields += [half for half in loosest.halves if len(half.rows) >= least]
        return fields if len(fields) > 1 else []

    def _is_heap(self, group: Group) -> bool:
        """The less alike its halves are, the more of it its label has to cover."""
        return self._label(group).coverage + self._tightness(group) < _HEAP

    def _tightness(self, group: Group) -> float:
        one, other = (self._namer.centre(half.rows) for half in group.halves)
        return float(one @ other)

    def _draft(self, group: Group, at_top: bool) -> Draft:
        """A small group keeps only the papers that its name is true of, or it would pass for the home of the rest."""
        namer, rows, names = self._namer, group.rows, self._label(group).names
        likeness = float(namer.centre(namer.holders(rows, names)) @ namer.centre(rows))
        whole = self._is_wide(group) or likeness >= _ONE_TOPIC
        extras = namer.extras(rows, names, whole)[: None if at_top else _CHILD_EXTRAS]
        namer.take(names)
        return Draft(rows if whole else namer.holders(rows, names + extras), names, extras, broad=True)

    def _label(self, group: Group) -> Label:
        if group not in self._labels or not all(map(self._namer.is_free, self._labels[group].names)):
            self._labels[group] = self._namer.label(group.rows, self._is_wide(group))
        return self._labels[group]

    def _is_wide(self, group: Group) -> bool:
        return len(group.rows) >= max(_WIDE_PAPERS, _WIDE_SHARE * self._papers)

    def _is_named(self, group: Group, at_top: bool = False) -> bool:
        label = self._label(group)
        if at_top:
            return label.fit >= _MIN_TOP_FIT and label.coverage >= _MIN_TOP_COVERAGE
        return label.fit >= _MIN_FIT and label.coverage >= _MIN_COVERAGE

    def _value(self, group: Group) -> float:
        return float(len(group.rows) ** _BREADTH * self._label(group).fit ** 0.5)

    def _parts(self, whole: Group) -> tuple[Group, ...]:
        """The most valuable groups that share no paper, by dynamic programming over how many there are."""
        least = max(_MIN_CHILD_SHARE * self._papers, _MIN_CHILD_PAPERS)
        most = _MAX_CHILD_SHARE * len(whole.rows)
        best: dict[Group, dict[int, Choice]] = {}
        for group in whole.upwards():
            choices = best[group] = _combined(*map(best.pop, group.halves), room=MAX_CHILDREN - 1)
            if least <= len(group.rows) <= most and self._is_named(group):
                choices[1] = max(choices.get(1, (0, ())), (self._value(group), (group,)), key=_value_of)
        return max(best[whole].values(), key=_value_of)[1]


def _value_of(choice: Choice) -> float:
    return choice[0]


def _combined(*halves: dict[int, Choice], room: int) -> dict[int, Choice]:
    """The best choice of each number of groups, given those of each half."""
    if not halves:
        return {0: (0, ())}
    choices: dict[int, Choice] = {}
    for count, (value, groups) in halves[0].items():
        for more, (more_value, more_groups) in halves[1].items():
            if (total := count + more) <= room and (total not in choices or value + more_value > choices[total][0]):
                choices[total] = value + more_value, groups + more_groups
    return choices
