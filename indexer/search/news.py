"""The digest: what a period brought."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from indexer.live.view import View
from indexer.search.counts import by_value, counting, counts_in, total_in
from indexer.search.filters import added_between
from indexer.search.hits import HIT_FIELDS, plain_hits
from indexer.search.places import path_to
from indexer.search.plan import SORTS, by_probability
from indexer.search.shapes import Hit, Link, Shape
from indexer.store.index import all_of
from indexer.times import stamp

_PAPERS_SHOWN = 5
_CLUSTERS_SHOWN = 12
_LEAST_GROWTH = 2


@dataclass(slots=True)
class CategoryNews(Shape):
    tag: str
    scheme: str  # Its title.
    name: str
    added: int
    papers: list[Hit]  # The most probable few.


@dataclass(slots=True)
class ClusterNews(Shape):
    id: str
    label: str
    path: list[Link]  # From the root to this one.
    added: int
    size: int  # At the period's end.


@dataclass(slots=True)
class Digest(Shape):
    start: str
    end: str
    period: str  # What `added=` takes to list all of its papers.
    total: int  # Papers added from `start` until before `end`.
    papers: list[Hit]  # The last few of them.
    categories: list[CategoryNews]  # Those with new papers: scheme by scheme, most first.
    new_clusters: list[ClusterNews]  # Made by the live generation's run, if that fell in the period.
    growing_clusters: list[ClusterNews]  # Those that grew faster than the library, most strikingly first.


def digest(view: View, start: datetime, end: datetime) -> Digest:
    first, last = stamp(start), stamp(end)
    during, clusters = added_between(first, last), {"clusters": by_value("cluster_path")}
    listing = {"size": _PAPERS_SHOWN, "_source": HIT_FIELDS, "track_total_hits": False}
    new, whole, latest = view.index.search_many(
        [
            counting(during, clusters | {"categories": by_value("categories")}),
            counting(added_between("", last), clusters),
            listing | {"query": during, "sort": [*SORTS["added"], "id"]},
        ]
    )
    added, sizes = counts_in(new), counts_in(whole)["clusters"]
    named = [
        (tag, scheme.title, name)
        for scheme in view.schemes.values()
        for tag in added["categories"]
        if (name := tag.removeprefix(scheme.tag(""))) in scheme.categories and name != tag
    ]
    listings = view.index.search_many(
        [
            listing | {"query": all_of(during, {"term": {"categories": tag}}), "sort": [by_probability(tag), "id"]}
            for tag, _, _ in named
        ]
    )
    categories = [
        CategoryNews(*each, added["categories"][each[0]], plain_hits(view, reply, each[0]))
        for each, reply in zip(named, listings, strict=True)
    ]
    made_then = first <= view.generation.created < last
    share = total_in(new) / max(total_in(whole), 1)
    fresh, growing = _cluster_news(view, added["clusters"], sizes, share, made_then)
    return Digest(first, last, f"{first}..{last}", total_in(new), plain_hits(view, latest), categories, fresh, growing)


def _cluster_news(
    view: View, added: Mapping[str, int], sizes: Mapping[str, int], share: float, made_then: bool
) -> tuple[list[ClusterNews], list[ClusterNews]]:
    def surprise(news: ClusterNews) -> float:
        """Standard deviations above the cluster's share of the new papers."""
        return (news.added - share * news.size) / math.sqrt(share * news.size)

    fresh: list[ClusterNews] = []
    growing: list[ClusterNews] = []
    for node in (node for root in view.roots for node in root.walk() if node.id in sizes):
        news = ClusterNews(node.id, node.label, path_to(view, node), added.get(node.id, 0), sizes[node.id])
        if node.new and made_then:
            fresh.append(news)
        elif news.added >= _LEAST_GROWTH and surprise(news) > 0:
            growing.append(news)
    fresh.sort(key=lambda news: -news.size)
    growing.sort(key=surprise, reverse=True)
    return fresh[:_CLUSTERS_SHOWN], growing[:_CLUSTERS_SHOWN]
