"""The library without a query: the home page, and one cluster."""

from collections.abc import Mapping
from dataclasses import dataclass

from indexer.errors import NotFoundError
from indexer.live.view import View
from indexer.search.counts import by_query, by_value, counting, counts_in, total_in, trend
from indexer.search.filters import added_filter, in_cluster, mentions_filter
from indexer.search.hits import HIT_FIELDS, plain_hits
from indexer.search.periods import LAST_RUN, RECENT_DAYS
from indexer.search.places import branches, ids_below, node_at, others_of, path_to
from indexer.search.plan import SORTS
from indexer.search.shapes import Branch, Hit, Link, Shape
from indexer.store.index import EVERYTHING
from indexer.taxonomy import WHOLE_LIBRARY

_NEWEST = 5
_NEW_CLUSTERS = 12


@dataclass(slots=True)
class CategorySummary(Shape):
    tag: str  # What `category=` takes; also the id of its tree, if it has one.
    name: str
    size: int
    this_week: int  # Papers added in the last seven days.
    clusters: list[Branch]  # The whole top level of its tree, largest first. Empty if it has no tree.


@dataclass(slots=True)
class SchemeSummary(Shape):
    name: str
    title: str
    categories: list[CategorySummary]  # Largest first, empty ones too.


@dataclass(slots=True)
class Overview(Shape):
    papers: int
    full_texts: int
    generation: str | None  # None before the first training.
    schemes: list[SchemeSummary]
    clusters: list[Branch]  # The top level of the one tree, when no scheme is clustered.
    years: dict[int, int]  # Rising, with no gap.
    added: dict[str, int]  # By what `added=` takes: run, week, month, year.
    newest: list[Hit]  # The last papers to be added.
    new_clusters: list[Branch]


@dataclass(slots=True)
class ClusterDetails(Shape):
    id: str  # Not the one asked for, if that was retired or merged.
    label: str
    path: list[Link]  # From the root to this one.
    phrases: list[str]  # Empty for a root, a pure grouping and "Other papers".
    new: bool
    size: int
    children: list[Branch]
    others: Branch | None
    years: dict[int, int]  # Rising, with no gap.
    mentions: int  # The further papers that hold its phrases: those of `mentions=ID`.


def overview(view: View) -> Overview:
    periods = {period: added_filter(view, period) for period in (LAST_RUN, *RECENT_DAYS)}
    new_nodes = [node for root in view.roots for node in root.walk() if node.new]
    wanted = [node.id for root in view.roots for node in root.children] + [node.id for node in new_nodes]
    aggregations = {
        "categories": by_value("categories"),
        "sizes": by_value("cluster_path", wanted),
        "years": by_value("year"),
        "kinds": by_query(periods | {"full_text": {"term": {"full_text": True}}}),
    }
    whole, week, newest = view.index.search_many(
        [
            counting(EVERYTHING, aggregations),
            counting(periods["week"], {"categories": by_value("categories")}),
            {"size": _NEWEST, "sort": [*SORTS["added"], "id"], "_source": HIT_FIELDS, "track_total_hits": False},
        ]
    )
    counts = counts_in(whole)
    tops = {root.id: branches(root.children, counts["sizes"]) for root in view.roots}
    return Overview(
        papers=total_in(whole),
        full_texts=counts["kinds"]["full_text"],
        generation=view.generation.name,
        schemes=_scheme_summaries(view, counts["categories"], counts_in(week)["categories"], tops),
        clusters=tops.get(WHOLE_LIBRARY, []),
        years=trend(counts["years"]),
        added={period: counts["kinds"][period] for period in periods},
        newest=plain_hits(view, newest),
        new_clusters=branches(new_nodes, counts["sizes"])[:_NEW_CLUSTERS],
    )


def cluster_details(view: View, id: str) -> ClusterDetails:
    """For a cluster, a root or "other:ROOT"."""
    if (node := node_at(view, id)) is None:
        raise NotFoundError(f"The library has no cluster {id[:80]}. It may have been hidden.")
    aggregations = {"sizes": by_value("cluster_path", ids_below(node)), "years": by_value("year")}
    inside, mentioning = view.index.search_many(
        [counting(in_cluster(node.id), aggregations), counting(mentions_filter(view, node), {})]
    )
    counts = counts_in(inside)
    return ClusterDetails(
        id=node.id,
        label=node.label,
        path=path_to(view, node),
        phrases=node.phrases,
        new=node.new,
        size=total_in(inside),
        children=branches(node.children, counts["sizes"]),
        others=others_of(node, counts["sizes"]),
        years=trend(counts["years"]),
        mentions=total_in(mentioning),
    )


def _scheme_summaries(
    view: View, sizes: Mapping[str, int], this_week: Mapping[str, int], tops: Mapping[str, list[Branch]]
) -> list[SchemeSummary]:
    summaries = []
    for scheme in view.schemes.values():
        tags = {scheme.tag(name): name for name in scheme.categories}
        categories = [
            CategorySummary(tag, name, sizes.get(tag, 0), this_week.get(tag, 0), tops.get(tag, []))
            for tag, name in tags.items()
        ]
        summaries.append(SchemeSummary(scheme.name, scheme.title, sorted(categories, key=lambda each: -each.size)))
    return summaries
