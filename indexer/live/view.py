"""One whole generation, as one request or command sees it."""

from collections.abc import Callable
from functools import cached_property

from indexer.live.models import Models
from indexer.scheme import Scheme
from indexer.scheme_files import SchemeFiles
from indexer.store.generations import Generation
from indexer.store.store import Store
from indexer.taxonomy import WHOLE_LIBRARY, Node, Taxonomy

_REMEMBERED = 2


class Context:
    """A library's store and schemes, with what is worth keeping from one request to the next."""

    def __init__(self, store: Store, schemes: SchemeFiles) -> None:
        self.store = store
        self.schemes = schemes
        self._models: dict[str, Models] = {}
        self._taxonomies: dict[tuple[str, int], Taxonomy] = {}

    def view(self) -> View:
        """Resolves the alias, once."""
        return View(self, self.store.live())

    def models(self, generation: Generation) -> Models:
        key = repr(generation.models) + generation.index
        return _remembered(self._models, key, lambda: Models(self.store.generations, generation))

    def taxonomy(self, generation: Generation) -> Taxonomy:
        def build() -> Taxonomy:
            return Taxonomy(self.models(generation).trees, self.store.decisions.edits() if generation.name else ())

        return _remembered(self._taxonomies, (generation.index, generation.edited), build)


class View:
    def __init__(self, context: Context, generation: Generation) -> None:
        self._context = context
        self.store = context.store
        self.generation = generation
        self.index = context.store.generations.index(generation)
        self.models = context.models(generation)

    @cached_property
    def schemes(self) -> dict[str, Scheme]:
        """As the files have them now, which can be ahead of what was trained."""
        return self._context.schemes.all()

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return self._context.taxonomy(self.generation)

    @cached_property
    def roots(self) -> list[Node]:
        """The trees to show: not those of categories that have left the schemes since the last run."""
        tags = {scheme.tag(category) for scheme in self.schemes.values() for category in scheme.categories}
        return [root for root in self.taxonomy.roots if root.id == WHOLE_LIBRARY or root.id in tags]

    @property
    def schemes_changed(self) -> bool:
        return bool(self.generation.name) and list(self.schemes.values()) != self.models.schemes


def _remembered[K, T](cache: dict[K, T], key: K, make: Callable[[], T]) -> T:
    if (value := cache.get(key)) is None:
        value = cache[key] = make()
        for old in list(cache)[:-_REMEMBERED]:
            cache.pop(old, None)
    return value
