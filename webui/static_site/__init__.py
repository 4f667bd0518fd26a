"""The taxonomy as files that work from disk. They hold only what a reader who is not signed in may see."""

from pathlib import Path

from indexer import progress
from indexer.library import Library
from indexer.paper import Paper
from indexer.search.places import path_to
from indexer.search.records import records
from indexer.search.request import SearchRequest
from webui.home import glance
from webui.static_site.folder import SiteFolder, list_file, paper_file
from webui.static_site.listings import Listings, details_of

_PAGE_SIZE = 100


def write_site(library: Library, folder: Path) -> None:
    """Into a new or empty folder, or over an earlier export."""
    view = library.view()
    site, listings = SiteFolder(folder, library.settings.site), Listings(view)
    roots = {root.id for root in view.roots}
    for count, record in enumerate(records(view, SearchRequest()), 1):
        paper = Paper.from_json(record)
        nodes = [view.taxonomy.nodes[id] for id in record["clusters"] if view.taxonomy.root_of(id) in roots]
        details = details_of(view, paper, record, [path_to(view, node) for node in nodes])
        site.write(paper_file(paper.id), "paper.html", details=details, paper=paper)
        listings.take(paper, record, nodes)
        progress.tick(f"Wrote {count:,} papers")
    for cluster, tree, hits in listings.all():
        pages = max(1, -(-len(hits) // _PAGE_SIZE))
        for page in range(1, pages + 1):
            results = {"tree": tree, "hits": hits[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]}
            site.write(
                list_file(cluster.id, page), "listing.html", cluster=cluster, results=results, page=page, pages=pages
            )
    site.write("index.html", "home.html", **glance(view))
    site.remove_old_pages()
