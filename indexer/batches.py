"""Batches of about one weight, since a full text is many times an abstract."""

from collections.abc import Callable, Iterable, Iterator

from indexer.paper import Deletion, Paper

_LEAST_CHARACTERS = 5000  # An abstract with its authors and all.


def batches[T](items: Iterable[T], weigh: Callable[[T], int], full: int) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if weight >= full:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def characters(record: Paper | Deletion) -> int:
    return max(len(record.body) if isinstance(record, Paper) else 0, _LEAST_CHARACTERS)
