import pytest

from indexer.categories.classifier import Classifier
from indexer.text.corpus import Corpus
from indexer.text.corpus_covers import CorpusCovers


@pytest.fixture(scope="session")
def fit():
    """Learns one scheme in memory."""

    def learn(papers, scheme, verdicts=None, previous=None):
        corpus = Corpus.of(papers)
        return Classifier().fit(corpus, [scheme], {scheme.name: verdicts or {}}, CorpusCovers(corpus), previous)

    return learn
