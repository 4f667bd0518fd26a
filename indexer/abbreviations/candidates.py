"""Every pair that a batch of texts might define, each with the features that the model judges it by."""

from collections.abc import Iterable, Iterator
from itertools import batched
from typing import NamedTuple

import numpy as np

from indexer.abbreviations import features, sites
from indexer.abbreviations.brackets import FORMS, Site
from indexer.abbreviations.letters import Array, Shorts, Stretches
from indexer.abbreviations.starts import Starts

FEATURES = 199
_BATCH = 1000  # Sites. Enough to hide the cost of a numpy call, and few enough to stay in the processor's cache.


class Candidates(NamedTuple):
    """One row for each candidate. Those of one site are next to each other."""

    site: Array
    places: Array  # The text's number, then the start and end of the short form and of the long form.
    features: Array


def candidates(texts: Iterable[str]) -> Iterator[Candidates]:
    found = ((number, text, site) for number, text in enumerate(texts) for site in sites.sites(text))
    for unsorted in batched(found, _BATCH):
        shorts = Shorts([text[site[1] : site[2]] for _, text, site in unsorted])
        batch = [unsorted[each] for each in shorts.order.tolist()]
        stretches = Stretches([text[site[3] : site[4]] for _, text, site in batch])
        if len(stretches.word_start):
            yield _describe(batch, shorts, stretches)


def _describe(batch: list[tuple[int, str, Site]], shorts: Shorts, text: Stretches) -> Candidates:
    facts = [(number, *site, *sites.surroundings(text, site[1], site[2])) for number, text, site in batch]
    number, form, short_start, short_end, start, end, later_uses, used_before, in_list = np.array(facts).T
    starts = Starts(shorts, text)
    word, site = starts.word, starts.site
    long_start = start[site] + text.word_start[word] - text.start[site] - text.word_depth[word]
    of_site = [
        *(form == each for each in range(FORMS)),
        *features.of_short(shorts),
        *features.steps(later_uses, 1, 2),
        np.log1p(np.minimum(later_uses, 8)),
        used_before,
        in_list,
        short_start - end == 1,
        short_start - end > 2,
        starts.top / (10 * np.maximum(shorts.size, 1)),
    ]
    of_candidate = [
        *features.of_start(starts, shorts, text),
        *features.of_fit(starts, shorts, text),
        *features.of_long(starts, text),
        end[site] - long_start <= (short_end - short_start)[site] + 2,
    ]
    table = np.empty((len(of_site) + len(of_candidate), len(word)), dtype=np.float32)
    np.take(np.array(of_site, dtype=np.float32), site, axis=1, out=table[: len(of_site)], mode="clip")
    for row, values in enumerate(of_candidate, len(of_site)):
        table[row] = values
    places = np.stack([number[site], short_start[site], short_end[site], long_start, end[site]], axis=1)
    return Candidates(site, places, table.T)
