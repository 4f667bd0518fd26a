"""litgrove: a library of biology papers that sorts itself. These names are its Python API."""

from importlib import import_module

# Loaded on first use, so that the command line starts quickly.
_HOMES = {
    "Library": "indexer.library",
    "LitgroveError": "indexer.errors",
    "find_abbreviations": "indexer.abbreviations.recogniser",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'litgrove' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
