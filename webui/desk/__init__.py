"""The curator's desk: every page that changes the library, and the page that says how it is doing."""

from flask import Flask

from webui.access import require_curator
from webui.desk import (
    accuracy,
    adding,
    backlog,
    clusters,
    forms,
    home,
    jobs,
    labels,
    queue,
    schemes,
    searches,
    status,
    team,
)

_FOR_CURATORS = (home, queue, labels, team, accuracy, schemes, clusters, adding, searches)

for _module in _FOR_CURATORS:
    _module.pages.before_request(require_curator)


def register(app: Flask) -> None:
    """Adds the desk's pages to the site."""
    app.extensions["backlog"] = backlog.Backlog(app.extensions["library"])
    app.extensions["jobs"] = jobs.Jobs()
    app.before_request(backlog.show_curators_their_verdicts)
    for function in (forms.new_ticket, forms.all_schemes, forms.category_of, clusters.is_editable):
        app.add_template_global(function)
    app.add_template_filter(forms.without_commands)
    for module in (*_FOR_CURATORS, status):
        app.register_blueprint(module.pages)
