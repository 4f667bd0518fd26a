"""Making and changing schemes a piece at a time, so that two people at once don't overwrite each other."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from indexer.curation.judging import category_named, rename_category
from indexer.errors import InputError
from indexer.live.view import Context
from indexer.scheme import Scheme
from indexer.scheme_files import RESERVED


def read_seeds(text: str) -> list[str]:
    """Between commas, semicolons, tabs or line breaks; a comma between digits, as in 1,4-dioxane, is part of one."""
    seeds = (" ".join(seed.split()).strip('"“”') for seed in re.split(r"[;\t\r\n]|,(?!\d)|(?<!\d),", text))
    return list(dict.fromkeys(filter(None, seeds)))


def read_categories(text: str) -> dict[str, list[str]]:
    """One on each line: its name, then perhaps a colon or a tab, and seeds."""
    categories: dict[str, list[str]] = {}
    for line in filter(str.strip, text.splitlines()):
        name, *seeds = re.split(r"[:\t]", line.strip(), maxsplit=1)
        categories.setdefault(" ".join(name.split()), []).extend(read_seeds("".join(seeds)))
    return categories


def create_scheme(
    context: Context, title: str, categories: Mapping[str, list[str]], at_least_one: bool, clusters: bool
) -> Scheme:
    """Its name, which its file and its addresses have, comes from its title."""
    title = _title(title)
    name = "-".join(re.findall(r"[^\W_]+", title.lower()))[:50] or "scheme"
    scheme = Scheme(f"{name}-scheme" if name in RESERVED else name, title, dict(categories), at_least_one, clusters)
    with context.store.writing():
        for each in context.schemes.all().values():
            if each.name.lower() == scheme.name or each.title.casefold() == title.casefold():
                raise InputError(f'The scheme "{each.title}" has that name already. Choose another.')
        context.schemes.save(scheme)
    return scheme


def set_options(context: Context, scheme_name: str, title: str, at_least_one: bool, clusters: bool) -> None:
    title = _title(title)
    _change(context, scheme_name, lambda old: replace(old, title=title, at_least_one=at_least_one, clusters=clusters))


def put_category(context: Context, scheme_name: str, name: str, seeds: Sequence[str], was: str = "") -> None:
    """Adds one; or changes the one that `was`, whose verdicts follow it to a new name."""
    name = " ".join(name.split())

    def with_seeds(scheme: Scheme) -> Scheme:
        own = category_named(scheme, was) if was else name
        if not was and name in scheme.categories:
            raise InputError(f'{scheme.title} has a category "{name}" already.')
        return replace(scheme, categories=scheme.categories | {own: list(seeds)})

    _change(context, scheme_name, with_seeds)
    if was and was != name:
        rename_category(context, scheme_name, was, name)


def remove_category(context: Context, scheme_name: str, name: str) -> None:
    """Its verdicts stay, and count again if it comes back."""

    def without(scheme: Scheme) -> Scheme:
        gone = category_named(scheme, name)
        categories = {each: seeds for each, seeds in scheme.categories.items() if each != gone}
        return replace(_with_recall(scheme, gone, None), categories=categories)

    _change(context, scheme_name, without)


def set_recall(context: Context, scheme_name: str, name: str, share: float | None) -> None:
    _change(context, scheme_name, lambda scheme: _with_recall(scheme, category_named(scheme, name), share))


def _with_recall(scheme: Scheme, category: str, share: float | None) -> Scheme:
    others = {name: each for name, each in scheme.recall.items() if name != category}
    return replace(scheme, recall=others | {category: share} if share else others)


def _change(context: Context, scheme_name: str, change: Callable[[Scheme], Scheme]) -> None:
    with context.store.writing():
        context.schemes.save(change(context.schemes.get(scheme_name)))


def _title(text: str) -> str:
    if not 0 < len(title := " ".join(text.split())) <= 200:
        raise InputError("Give the scheme a name of at most 200 characters.")
    return title
