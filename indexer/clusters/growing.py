"""Growing one grove's tree: broad clusters from groups of like papers, and narrow ones from concepts."""

import numpy as np

from indexer.clusters.draft import Draft
from indexer.clusters.filling import Filler
from indexer.clusters.grouping import nested_groups
from indexer.clusters.naming import Namer
from indexer.clusters.outline import Outliner
from indexer.clusters.phrasebook import Phrasebook
from indexer.clusters.space import Space
from indexer.clusters.topic import MAX_CHILDREN, MAX_LEVELS, MIN_TOP, Topic

_SPECK = 1.6  # The size of the smallest groups, in smallest topics.


def grow(space: Space, namer: Namer) -> Topic:
    top = Outliner(namer, nested_groups(space.points, _SPECK * namer.least)).outline()
    Filler(top, namer).fill()
    _follow_vocabulary(top, namer.book)
    return Topic(children=[to_topic(draft, space, namer) for draft in top.children])


def to_topic(draft: Draft, space: Space, namer: Namer) -> Topic:
    return Topic(
        [namer.book.forms(concept) for concept in draft.names],
        [namer.book.forms(concept) for concept in draft.extras],
        space.profile(draft.rows),
        [to_topic(child, space, namer) for child in draft.children],
    )


def _follow_vocabulary(top: Draft, book: Phrasebook) -> None:
    """Moves a narrow cluster under the smallest that is named for something it is a kind of."""
    drafts = top.walk() if book.vocabulary else []
    entries = {draft: set(map(book.entry, draft.names)) for draft in drafts}
    for draft in drafts:
        if draft.broad or (draft.parent is top and len(top.children) <= MIN_TOP):
            continue
        kinds = book.broader(draft.names[0])
        for home in sorted((each for each in drafts if kinds & entries[each]), key=lambda each: len(each.rows)):
            if home in draft.path():
                break
            path = home.path()
            if draft not in path and len(home.children) < MAX_CHILDREN and len(path) + draft.levels() <= MAX_LEVELS:
                home.adopt(draft)
                for each in path:
                    each.rows = np.union1d(each.rows, draft.rows)
                break
