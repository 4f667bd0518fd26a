"""The static site's files, and the links between them."""

import hashlib
import re
import shutil
from pathlib import Path

from jinja2 import Environment, PackageLoader

from indexer.errors import InputError
from indexer.search.request import SearchRequest
from indexer.settings import SiteSettings
from webui import templating
from webui.links import ASSETS

_MARKER = ".litgrove-site"
_PAGE_FOLDERS = ("papers", "clusters")
_ASSETS = ("base.css", "results.css", "pages.css", "icon.svg")


def paper_file(id: str) -> str:
    return f"papers/{_file_name(id)}.html"


def list_file(id: str, page: int = 1) -> str:
    return f"clusters/{_file_name(id)}{f'-{page}' if page > 1 else ''}.html"


class SiteFolder:
    def __init__(self, folder: Path, site: SiteSettings) -> None:
        if folder.is_file() or (folder.exists() and any(folder.iterdir()) and not (folder / _MARKER).exists()):
            raise InputError(f"{folder} holds other files. Name a new or empty folder with --output.")
        for name in (*_PAGE_FOLDERS, "static"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / _MARKER).touch()
        for name in _ASSETS:
            shutil.copyfile(ASSETS / name, folder / "static" / name)
        self._folder = folder
        self._by_depth = [_environment(site, ""), _environment(site, "../")]
        self._old = {f"{name}/{path.name}" for name in _PAGE_FOLDERS for path in (folder / name).glob("*.html")}

    def write(self, name: str, template: str, **context: object) -> None:
        page = self._by_depth[name.count("/")].get_template(template).render(context)
        (self._folder / name).write_text(page, encoding="utf-8")
        self._old.discard(name)

    def remove_old_pages(self) -> None:
        """A paper that has left the library must not stay published."""
        for name in self._old:
            (self._folder / name).unlink()


def _environment(site: SiteSettings, up: str) -> Environment:
    def list_url(id: str, page: int = 1) -> str:
        return up + list_file(id, page)

    environment = Environment(loader=PackageLoader("webui"), autoescape=True, auto_reload=False)
    templating.prepare(environment, site, live=False)
    environment.globals.update(
        curator=lambda: "",
        search=SearchRequest(),
        page_url=lambda path: f"{up}index.html",
        asset_url=lambda name: f"{up}static/{name}",
        paper_url=lambda id: up + paper_file(id),
        cluster_url=list_url,
        category_url=list_url,
    )
    return environment


def _file_name(id: str) -> str:
    """Safe on any file system, one that ignores case too."""
    readable = re.sub("[^a-z0-9]+", "-", id.lower()).strip("-")[:40]
    return f"{readable or 'id'}-{hashlib.blake2b(id.encode(), digest_size=5).hexdigest()}"
