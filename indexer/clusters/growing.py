"""Growing one grove's tree: group its papers, name the groups, and reshape where no name fits."""

import numpy as np

from indexer.clusters.grouping import Group, nested_groups
from indexer.clusters.naming import Namer
from indexer.clusters.phrasebook import Phrasebook
from indexer.clusters.space import Space
from indexer.clusters.topic import MAX_CHILDREN, MAX_LEVELS, MAX_NODES, MAX_TOP, MIN_TOP, Topic

_SPARE_NODES = 12  # Room for the topics of weeks to come.
_MIN_NAMED = 0.55  # A parent whose label is true of fewer of its papers is a mere heap.


def grow(space: Space, namer: Namer, book: Phrasebook) -> Topic:
    top = nested_groups(space.points())
    _name_levels(top, namer)
    _tidy(top, MAX_TOP)
    _follow_vocabulary(top, book)
    while len(groups := top.walk()) > MAX_NODES - _SPARE_NODES:
        pairs = ((parent, child) for parent in groups for child in parent.children if not child.children)
        parent, child = min(pairs, key=lambda pair: len(pair[1].rows))
        parent.children.remove(child)
    return Topic(children=[to_topic(group, space, namer, book) for group in top.children])


def to_topic(group: Group, space: Space, namer: Namer, book: Phrasebook) -> Topic:
    # Papers that only happened to fall in a leaf have no say in where it lies.
    rows = group.rows if group.children else namer.holders(group.rows, group.names + group.extras)
    return Topic(
        [book.forms(concept) for concept in group.names],
        [book.forms(concept) for concept in group.extras],
        space.profile(rows),
        [to_topic(child, space, namer, book) for child in group.children],
    )


def _name_levels(top: Group, namer: Namer) -> None:
    """From the top down, and on each level the clearest group first. A concept names one group."""
    owners: dict[int, Group] = {}
    parents = [top]
    while parents:
        waiting = [(parent, child) for parent in parents for child in parent.children]
        waiting.sort(key=lambda pair: -namer.strength(pair[1]))
        for parent, group in waiting:
            namer.name(group, owners)
            room = (MAX_TOP - 2 if parent is top else MAX_CHILDREN) - len(parent.children) + 1
            heap = len(namer.holders(group.rows, group.names)) < _MIN_NAMED * len(group.rows)
            if group.children and heap and len(group.children) <= room:
                parent.children.remove(group)
                parent.children += group.children
                waiting += [(parent, child) for child in group.children]
            else:
                owners |= dict.fromkeys(group.names, group)
        parents = [child for parent in parents for child in parent.children]


def _tidy(parent: Group, room: int) -> None:
    """A group with no name gives way to its children, and an only child to its own."""
    for child in parent.children:
        _tidy(child, MAX_CHILDREN)
    heirs = [each for child in parent.children if not child.names for each in child.children]
    named = [child for child in parent.children if child.names]
    parent.children = named + sorted(heirs, key=lambda each: -len(each.rows))[: room - len(named)]
    if len(parent.children) == 1 and parent.names:
        (only,) = parent.children
        parent.extras, parent.children = only.names + parent.extras, only.children


def _follow_vocabulary(top: Group, book: Phrasebook) -> None:
    """Moves a leaf under the group that is named by its nearest is-a ancestor."""
    if not book.vocabulary:
        return
    for parent, leaf in [(each, child) for each in (top, *top.walk()) for child in each.children]:
        if leaf.children or (entry := book.entry(leaf.names[0])) is None:
            continue
        ancestors = book.vocabulary.ancestors(entry)
        broader = [each for each in top.walk() if book.entry(each.names[0]) in ancestors]
        if any(leaf in each.walk() for each in broader) or len(parent.children) <= (MIN_TOP if parent is top else 2):
            continue
        homes = [each for each in broader if len(each.children) < MAX_CHILDREN and len(_path(top, each)) < MAX_LEVELS]
        if home := min(homes, key=lambda each: len(each.rows), default=None):
            parent.children.remove(leaf)
            home.children.append(leaf)
            for each in _path(top, home):
                each.rows = np.union1d(each.rows, leaf.rows)


def _path(top: Group, group: Group) -> list[Group]:
    return [each for each in top.walk() if each is group or group in each.walk()]
