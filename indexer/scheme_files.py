"""The folder of scheme files, which is the one copy of a library's schemes."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from indexer.errors import InputError, LimitError, NotFoundError
from indexer.files import replacing
from indexer.scheme import Scheme
from indexer.toml_files import did_you_mean, read_text, read_toml

PRESETS = Path(__file__).with_name("presets")
MAX_CATEGORIES = 800  # Each has a field in the index, and engines allow 1,000 fields.
MAX_SEEDS = 500
# A scheme is a facet and its name starts its tags, so these names are taken.
RESERVED = frozenset({"added", "author", "cluster", "full_text", "journal", "other", "reviewed", "type", "year"})
_KEYS = ("title", "at_least_one", "clusters", "categories", "recall")


class SchemeFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: tuple[object, dict[str, Scheme]] = (None, {})

    def all(self) -> dict[str, Scheme]:
        """Read again whenever a file has changed."""
        paths = sorted(self._folder.glob("[!.]*.toml"))
        versions = [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths]
        if versions != self._read[0]:
            schemes = {path.stem: _parse(path.stem, read_toml(path), str(path)) for path in paths}
            if sum(len(scheme.categories) for scheme in schemes.values()) > MAX_CATEGORIES:
                raise LimitError(f"A library's schemes can have at most {MAX_CATEGORIES} categories in all.")
            self._read = (versions, schemes)
        return self._read[1]

    def get(self, name: str) -> Scheme:
        schemes = self.all()
        for each in (name, *(known for known in schemes if known.lower() == name.lower())):
            if each in schemes:
                return schemes[each]
        raise NotFoundError(f'There is no scheme "{name}" in {self._folder.name}/.{did_you_mean(name, schemes)}')

    def texts(self) -> dict[str, str]:
        return {name: read_text(self._path(name)) for name in self.all()}

    def write_text(self, name: str, text: str) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with replacing(self._path(name)) as file:
            file.write(text.encode())

    def add_preset(self, name: str) -> None:
        if name not in presets():
            raise InputError(f'There is no preset "{name}". Choose from: {", ".join(presets())}.')
        if not self._path(name).exists():
            self.write_text(name, (PRESETS / f"{name}.toml").read_text(encoding="utf-8"))

    def save(self, scheme: Scheme) -> None:
        """Makes or changes the scheme's file, and keeps its comments."""
        import tomlkit

        values: dict[str, Any] = {key: getattr(scheme, key) for key in _KEYS}
        others = sum(len(each.categories) for each in self.all().values() if each.name != scheme.name)
        if others + len(_parse(scheme.name, values, "The scheme").categories) > MAX_CATEGORIES:
            raise LimitError(f"A library's schemes can have at most {MAX_CATEGORIES} categories in all.")
        path = self._path(scheme.name)
        document: Any = tomlkit.parse(read_text(path) if path.exists() else "")
        for key in [key for key in document if key not in _KEYS or (key == "recall" and not scheme.recall)]:
            del document[key]
        for key, value in values.items():
            if isinstance(value, dict) and key in document:
                for gone in document[key].keys() - value.keys():
                    del document[key][gone]
                document[key].update({name: v for name, v in value.items() if document[key].get(name) != v})
            elif value or key != "recall":
                document[key] = value
        self.write_text(scheme.name, tomlkit.dumps(document))

    def remove(self, name: str) -> None:
        """The curators' verdicts stay, and count again if the scheme comes back."""
        self._path(self.get(name).name).unlink()

    def _path(self, name: str) -> Path:
        _check_name(name)
        return self._folder / f"{name}.toml"


def presets() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.toml"))


def _check_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w -]{0,60}", name) or name in RESERVED:
        raise InputError(
            f"\"{name}\" can't be a scheme's name. Use letters, digits and hyphens, and none of: "
            f"{', '.join(sorted(RESERVED))}."
        )


def _parse(name: str, given: dict[str, Any], where: str) -> Scheme:
    _check_name(name)
    values = {key.lower(): value for key, value in given.items()}
    for key in values.keys() - _KEYS:
        hint = did_you_mean(key, _KEYS) or " Categories go under a line that says [categories]."
        raise InputError(f'{where} has an unknown key, "{key}".{hint}')
    for key in ("at_least_one", "clusters"):
        if not isinstance(values.setdefault(key, False), bool):
            raise InputError(f"{where}: {key} must be true or false, with no quotes.")
    listed, recall = values.get("categories", {}), values.get("recall", {})
    if not isinstance(listed, dict) or not isinstance(recall, dict):
        raise InputError(f'{where}: under [categories], write one line each, as "Name" = ["seed", "words"].')
    categories = {_tidy(category): _seeds(category, seeds, where) for category, seeds in listed.items()}
    if len({category.casefold() for category in categories} - {""}) < len(listed):
        raise InputError(f"{where}: each category needs a name of its own, which differs by more than letter case.")
    if not all(isinstance(share, float) and 0 < share < 1 for share in recall.values()):
        raise InputError(f"{where}: a recall is a share between 0 and 1, such as 0.95.")
    recall = {_tidy(category): share for category, share in recall.items() if _tidy(category) in categories}
    title = _tidy(str(values.get("title") or name.capitalize()))
    return Scheme(name, title, categories, values["at_least_one"], values["clusters"], recall)


def _seeds(category: str, seeds: object, where: str) -> list[str]:
    seeds = re.split("[,;]", seeds) if isinstance(seeds, str) else seeds
    if not isinstance(seeds, list) or not all(isinstance(seed, str) for seed in seeds):
        raise InputError(f'{where}: write "{category}" as "Name" = ["seed", "words"], with all the quotes.')
    if len(seeds) > MAX_SEEDS or any(len(text) > 200 for text in (category, *seeds)):
        raise LimitError(f"{where}: a category has at most {MAX_SEEDS} seeds, and a name or seed 200 characters.")
    return list(filter(None, map(_tidy, seeds)))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
