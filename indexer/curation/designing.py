"""Making and changing schemes a piece at a time, so that two people at once don't overwrite each other."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from indexer.curation.judging import category_named, rename_category
from indexer.errors import InputError, LimitError
from indexer.live.view import Context, View
from indexer.scheme import Scheme
from indexer.scheme_files import MAX_CATEGORIES, MAX_SEEDS, RESERVED
from indexer.store.covers import IndexCovers, holds_any
from indexer.text.covers import Ask

_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s+")


def read_seeds(text: str) -> list[str]:
    """Between commas, semicolons, tabs or line breaks; a comma between digits, as in 1,4-dioxane, is part of one."""
    seeds = (" ".join(seed.split()).strip('"“” ') for seed in re.split(r"[;\t\r\n]|,(?!\d)|(?<!\d),", text))
    return list(dict.fromkeys(filter(None, seeds)))


def read_categories(text: str) -> dict[str, list[str]]:
    """One on each line: its name, then perhaps a colon or a tab, and seeds."""
    categories: dict[str, list[str]] = {}
    spellings: dict[str, str] = {}
    for line in filter(str.strip, text.splitlines()):
        typed, *seeds = re.split(r"[:\t]", _BULLET.sub("", line.strip()), maxsplit=1)
        typed = " ".join(typed.split()).strip('"“”')
        name = spellings.setdefault(typed.casefold(), typed)
        categories[name] = list(dict.fromkeys([*categories.get(name, ()), *read_seeds("".join(seeds))]))
    return categories


def hits_of_each(view: View, seeds: Sequence[str]) -> dict[str, int]:
    """How many papers hold each seed."""
    _check_size([seeds])
    asks = [{"query": holds_any([seed]), "size": 0, "track_total_hits": True} for seed in seeds]
    replies = view.index.search_many(asks, "hits.total")
    return {seed: reply["hits"]["total"]["value"] for seed, reply in zip(seeds, replies, strict=True)}


def hits_of_any(view: View, categories: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """For each category, how many papers hold at least one of its seeds."""
    _check_size(list(categories.values()))
    covers = IndexCovers(view.index).holding([Ask(seeds) for seeds in categories.values()])
    return dict(zip(categories, map(len, covers), strict=True))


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
    name, was = " ".join(name.split()), was and category_named(context.schemes.get(scheme_name), was)

    def with_seeds(scheme: Scheme) -> Scheme:
        own = category_named(scheme, was) if was else name
        if not name:
            raise InputError("Give the category a name.")
        if any(each.casefold() == name.casefold() and not (was and each == own) for each in scheme.categories):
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


def _check_size(lists: Sequence[Sequence[str]]) -> None:
    if len(lists) > MAX_CATEGORIES or any(len(seeds) > MAX_SEEDS for seeds in lists):
        raise LimitError(f"Give at most {MAX_CATEGORIES} categories, and at most {MAX_SEEDS} seeds for each.")
    if any(len(seed) > 200 for seeds in lists for seed in seeds):
        raise LimitError("A seed can have at most 200 characters. Put commas between seeds.")


def _title(text: str) -> str:
    if not 0 < len(title := " ".join(text.split())) <= 200:
        raise InputError("Give the scheme a name of at most 200 characters.")
    return title
