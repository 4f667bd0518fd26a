"""A phrase as its papers most often write it."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from indexer.clusters.grams import Gram
from indexer.text.corpus import Corpus
from indexer.text.lexicon import BREAK


class Speller:
    def __init__(self, corpus: Corpus, text: NDArray[np.int32]) -> None:
        self._corpus, self._text = corpus, text
        inner = np.bincount(text[1:][text[:-1] != BREAK])
        used = np.flatnonzero(inner)
        self._uses = dict(zip([corpus.spellings[each] for each in used.tolist()], inner[used].tolist(), strict=True))

    def spell(self, gram: Gram) -> str:
        if not len(gram.whole):
            return self._corpus.terms[gram.terms[0]]
        inner = gram.whole[self._text[gram.whole - 1] != BREAK]
        places = (inner if len(inner) else gram.whole) + np.arange(len(gram.terms))[:, None]
        return "".join(map(self._word, self._text[places].tolist())).strip(" /.")

    def _word(self, uses: list[int]) -> str:
        """A capital may only mark a title or the start of a sentence, so it has to win clearly."""
        seen = Counter(self._corpus.spellings[each] for each in uses)
        plain = Counter(each.lower() for each in seen.elements()).most_common(1)[0][0]
        best = max((each for each in seen if each.lower() == plain), key=seen.__getitem__)
        if len(best) < 4 or not (best[1:].isalpha() and (best.istitle() or (best.isupper() and len(best) > 7))):
            return best
        here = seen[best] >= 4 * (1 + seen[plain])
        anywhere = self._uses.get(f" {best[1:]}", 0) > 2 * self._uses.get(f" {plain[1:]}", 0)
        return best if here or anywhere else plain
