"""The papers of each category and cluster, gathered in one pass over the library."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from indexer.live.view import View
from indexer.paper import Paper
from indexer.search.browsing import ClusterDetails
from indexer.search.papers import Label, PaperDetails, SchemeLabels
from indexer.search.places import OTHER_PAPERS, branches, others_of, path_to
from indexer.search.shapes import Hit, Json, Link, Place
from indexer.search.snippets import excerpt, membership
from indexer.taxonomy import WHOLE_LIBRARY, Node, others_id
from indexer.verdicts import Verdict


class Listings:
    def __init__(self, view: View) -> None:
        self._view = view
        self._hits: defaultdict[str, list[Hit]] = defaultdict(list)

    def take(self, paper: Paper, record: Json, nodes: list[Node]) -> None:
        """Lists a paper in its categories, in the clusters that it is directly in, and in those above them."""
        brief = replace(paper, abstract=paper.abstract[:200], body="", sections=[], references=[], mesh=[], keywords=[])
        start = [excerpt("Abstract", paper.abstract, ())] if paper.abstract else []
        hit = Hit(brief, [], start, record["categories"], [], record["added"], bool(paper.body), withdrawn=False)
        tags = [f"{scheme}:{label['name']}" for scheme, labels in record["categories"].items() for label in labels]
        places = dict.fromkeys([WHOLE_LIBRARY, *tags], hit)
        paths = [self._view.taxonomy.path(node.id) for node in nodes]
        places |= {others_id(id): hit for id in places.keys() - {path[0].id for path in paths}}
        for path in paths:
            sentence = membership(paper, path[-1].phrases)
            places |= dict.fromkeys(
                (node.id for node in path[1:]), replace(hit, snippets=[sentence] if sentence else start)
            )
        for id, shown in places.items():
            self._hits[id].append(shown)

    def all(self) -> Iterator[tuple[ClusterDetails, Place, list[Hit]]]:
        view, sizes = self._view, {id: len(hits) for id, hits in self._hits.items()}
        names = {scheme.tag(name): name for scheme in view.schemes.values() for name in scheme.categories}
        tops = {id: Node(id, name) for id, name in (names | {WHOLE_LIBRARY: "All papers"}).items()}
        for top in (tops | {root.id: root for root in view.roots}).values():
            others = [Node(others_id(top.id), OTHER_PAPERS)] if top.children else []
            for node in (top, *top.walk(), *others):
                path = [Link(top.id, top.label)] if node is top else path_to(view, node)
                hits, place = self._hits[node.id], Place(path, branches(node.children, sizes), others_of(node, sizes))
                if not node.children and (parent := len(path) > 1 and view.taxonomy.nodes[path[-2].id]):
                    place.siblings = [*branches(parent.children, sizes), *filter(None, [others_of(parent, sizes)])]
                years = dict(Counter(hit.paper.year for hit in hits if hit.paper.year))
                about = (node.id, node.label, path, node.phrases, node.new, len(hits), place.children, place.others)
                yield ClusterDetails(*about, years=years, mentions=0), place, hits


def details_of(view: View, paper: Paper, record: Json, clusters: list[list[Link]]) -> PaperDetails:
    def label(scheme: str, given: Json) -> Label:
        name = given["name"]
        verdict = Verdict(scheme, name, "yes", "", "", "", "site") if given["source"] == "curator" else None
        return Label(f"{scheme}:{name}", name, True, given.get("model", given["probability"]), True, verdict, False)

    schemes = [
        SchemeLabels(name, view.schemes[name].title, [label(name, each) for each in labels])
        for name, labels in record["categories"].items()
    ]
    return PaperDetails(
        paper=paper,
        state="active",
        added=record["added"],
        withdrawn=False,
        full_text=bool(paper.body),
        body_withheld=False,
        schemes=schemes,
        verdicts=[],
        clusters=clusters,
        abbreviations=[],
    )
