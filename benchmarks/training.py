"""`litgrove train`, from nothing and after a week, against one pass of a default TfidfVectorizer."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.inputs import USUAL_ABSTRACTS, real_abstracts, real_full_texts, text_of
from benchmarks.libraries import filled, measured
from benchmarks.ratio import Ratio, seconds
from indexer.paper import Paper


def run(data: Path) -> Iterator[Ratio]:
    yield from _first_and_weekly("abstracts", real_abstracts(data), 2_500)
    yield from _first_and_weekly("abstracts", real_abstracts(data), USUAL_ABSTRACTS)
    yield from _first_and_weekly("full texts", real_full_texts(data), 1_100)


def one_pass(papers: Iterable[Paper]) -> float:
    texts = list(map(text_of, papers))
    return seconds(lambda: TfidfVectorizer().fit_transform(texts))


def _first_and_weekly(kind: str, papers: Sequence[Paper], size: int) -> Iterator[Ratio]:
    with filled(papers[:size]) as library:
        first = measured(library, "train")
        yield Ratio(f"`train`, {size:,} {kind}", first.seconds, "one TfidfVectorizer pass", one_pass(papers[:size]))
        library.add_records(papers[size : size + size // 100])
        yield Ratio("… again, after 1% more", measured(library, "train").seconds, "the first", first.seconds)
