import pytest

from indexer.errors import EngineError
from indexer.library import Library
from indexer.store.layout import FORMAT


def test_a_newer_format_is_refused(library):
    layout = library.context.store.layout
    mark = {"litgrove": {"format": FORMAT + 1, "prefix": layout.settings.prefix}}
    layout.connection.request("PUT", f"/{layout.index('papers').name}/_mapping", {"_meta": mark})
    with pytest.raises(EngineError, match="newer litgrove"):
        Library(library.folder).status()


def test_an_index_of_someone_else_is_never_touched(library):
    layout = library.context.store.layout
    theirs = layout.index("g99999").name
    layout.connection.request("PUT", f"/{theirs}")
    assert library.train().outcome == "promoted"
    assert theirs in layout.survey()

    layout.connection.request("DELETE", f"/{layout.index('runs').name}")
    layout.connection.request("PUT", f"/{layout.index('runs').name}")
    with pytest.raises(EngineError, match="did not make"):
        Library(library.folder).status()


def test_a_change_of_mappings_is_a_reindex_that_keeps_the_generation(sorted_library):
    store = sorted_library.context.store
    before, live = list(sorted_library.export()), store.live()
    live.mappings = "older"
    store.generations.save(live)
    reopened = Library(sorted_library.folder)
    assert reopened.view().generation.index != live.index and reopened.view().generation.name == live.name

    def essentials(papers):
        return {paper["id"]: (paper["title"], paper["categories"]["topic"][0]["name"]) for paper in papers}

    assert essentials(reopened.export()) == essentials(before)
    assert reopened.train().outcome == "promoted"
    assert reopened.tree()[0]["children"]
