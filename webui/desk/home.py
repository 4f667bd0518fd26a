"""Where a curator's week starts: what waits in each category."""

from flask import Blueprint, render_template

from indexer.curation.workload import workload
from indexer.search.periods import added_bounds
from webui.current import view

pages = Blueprint("desk", __name__)


@pages.get("/desk")
def desk() -> str:
    work = workload(view(), since=added_bounds("week")[0])
    return render_template("desk/home.html", view=view(), work=work)
