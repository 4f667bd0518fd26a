from collections import Counter
from unittest.mock import patch

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.paper import Paper
from indexer.parts import Parts
from indexer.text.corpus import Corpus
from indexer.text.words import terms

PIECES = ["daf-2", "TNFα", "cells", "Cell's", "(RNAi)", "C.", "Ca2+", "naïve", "a/b", "1.5", ",", "\n", " ", "—", "ﬁt"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES)).map(" ".join), min_size=1, max_size=5))
def test_counts_agree_with_splitting_each_text_alone(texts):
    corpus = Corpus.of(Paper(id=str(number), abstract=text) for number, text in enumerate(texts))
    for row, text in zip(corpus.counts("abstract"), texts, strict=True):
        assert {corpus.terms[term]: n for term, n in zip(row.indices, row.data, strict=True)} == Counter(terms(text))


def test_spellings_give_a_phrase_back_as_it_was_written():
    corpus = Corpus.of([Paper(id="a", title="Other"), Paper(id="b", title="C. elegans daf-2 in Parkinson's")]).take([1])
    written = "".join(corpus.spellings[number] for number in corpus.fields["title"].spellings)
    assert (corpus.ids, written) == (["b"], " C. elegans daf-2 in Parkinson's")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.lists(st.sampled_from(PIECES)).map(" ".join), st.booleans(), st.booleans()), max_size=8))
def test_a_stored_and_revised_corpus_reads_as_a_fresh_one(drawn):
    def written(corpus):
        words, offsets = corpus.fields["abstract"]
        return corpus.ids, [corpus.spellings[each] for each in words], offsets.tolist()

    papers = [(Paper(id=str(number), abstract=text), old, kept) for number, (text, old, kept) in enumerate(drawn)]
    papers.sort(key=lambda each: each[0].key)
    stored = Corpus.of(paper for paper, old, _ in papers if old).to_parts().to_bytes()
    gone = {paper.id for paper, _, kept in papers if not kept}
    revised = Corpus.from_parts(Parts.from_bytes(stored)).revised(gone, (p for p, old, k in papers if k and not old))
    assert written(revised) == written(Corpus.of(paper for paper, _, kept in papers if kept))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES)).map(" ".join), max_size=8), st.integers(1, 30))
def test_working_on_a_few_words_at_a_time_changes_no_count(texts, words):
    corpus = Corpus.of(Paper(id=str(number), abstract=text) for number, text in enumerate(texts))
    rows = np.arange(len(texts))[::-1]
    whole = corpus.counts("abstract").toarray()[rows]
    with patch.multiple("indexer.text.corpus", _BLOCK_WORDS=words, _PORTION_WORDS=2 * words):
        portions = list(corpus.portions(rows))
        counted = np.concatenate([each.counts("abstract").toarray() for each in portions])
    assert np.array_equal(counted, whole)
    assert [id for each in portions for id in each.ids] == corpus.ids[::-1]
    assert all(each.lengths()[:-1].sum() < 2 * words for each in portions)
