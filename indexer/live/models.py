"""What a generation learned. Each part is fetched, and its code imported, when it is first used."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import orjson

from indexer.scheme import Scheme
from indexer.store.generations import Generation, Generations

if TYPE_CHECKING:
    from indexer.abbreviations.dictionary import Dictionary
    from indexer.categories.classifier import Classifier
    from indexer.clusters.forest import Forest
    from indexer.text.vocabulary import Vocabulary


class Models:
    def __init__(self, generations: Generations, generation: Generation) -> None:
        self._generations = generations
        self._generation = generation
        self.schemes = [Scheme(**scheme) for scheme in generation.schemes]

    @cached_property
    def classifier(self) -> Classifier | None:
        if (data := self._load("classifier")) is None:
            return None
        from indexer.categories.classifier import Classifier
        from indexer.parts import Parts

        return Classifier.from_parts(Parts.from_bytes(data))

    @cached_property
    def forest(self) -> Forest | None:
        if (data := self._load("forest")) is None:
            return None
        from indexer.clusters.forest import Forest
        from indexer.parts import Parts

        return Forest.from_parts(Parts.from_bytes(data))

    @cached_property
    def dictionary(self) -> Dictionary | None:
        if (data := self._load("dictionary")) is None:
            return None
        from indexer.abbreviations.dictionary import Dictionary

        return Dictionary.from_json(orjson.loads(data))

    @cached_property
    def vocabulary(self) -> Vocabulary | None:
        if (data := self._load("vocabulary")) is None:
            return None
        from indexer.text.vocabulary import Vocabulary

        return Vocabulary.from_json(orjson.loads(data))

    @cached_property
    def trees(self) -> dict[str, Any]:
        """As learned, before the curators' edits."""
        return dict(orjson.loads(self._load("trees") or b"{}"))

    @cached_property
    def teaching(self) -> dict[str, list[str]]:
        """For each scheme, the papers whose labels would teach the model most, best first."""
        return dict(orjson.loads(self._load("teaching") or b"{}"))

    def _load(self, part: str) -> bytes | None:
        return self._generations.get_model(self._generation, part) if part in self._generation.models else None
