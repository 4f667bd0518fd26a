"""What the templates can use, on the live site and the static one alike."""

from jinja2 import Environment

from indexer.settings import SiteSettings
from webui import charts, links, treemap, wording


def prepare(environment: Environment, site: SiteSettings, live: bool) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(wording.FILTERS)
    environment.globals.update(site=site, live=live, links_out=links.links_out)
    environment.globals.update(year_bars=charts.year_bars, facet_bars=charts.facet_bars, map_tiles=treemap.map_tiles)
