"""The site of one library, as a WSGI application."""

from datetime import timedelta
from urllib.parse import quote, unquote, urlsplit

from flask import Flask
from werkzeug.routing import PathConverter

from indexer.library import Library
from webui import (
    abbreviations,
    access,
    api,
    desk,
    digest,
    downloads,
    failures,
    feeds,
    health,
    home,
    hosting,
    links,
    papers,
    results,
    sign_in,
    templating,
    tokens,
)

MAX_UPLOAD_BYTES = 2**30


class IdConverter(PathConverter):
    """`<id:id>` takes the rest of the path, whatever it holds."""

    regex = "(?s:.+?)"
    part_isolating = False


def create_app(library: Library) -> Flask:
    site = library.settings.site
    app = Flask(__name__)
    prefix = unquote(urlsplit(site.url).path.rstrip("/"))
    app.extensions.update(library=library, prefix=quote(prefix))
    app.config.update(
        SECRET_KEY=tokens.Tokens(library.folder).cookie_key(),
        # Browsers keep cookies by host and not by port, so libraries side by side need different names.
        SESSION_COOKIE_NAME=f"litgrove-{tokens.digest(str(library.folder))[:10]}",
        SESSION_COOKIE_PATH=quote(prefix) or "/",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=site.url.startswith("https:"),
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=90),
        SEND_FILE_MAX_AGE_DEFAULT=timedelta(days=30),
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES,
    )
    app.logger.disabled = True  # `failures` writes to the library's log, and leaves out the path.
    app.url_map.merge_slashes = False
    app.url_map.converters["id"] = IdConverter
    app.wsgi_app = hosting.under_prefix(app.wsgi_app, prefix)  # type: ignore[method-assign,assignment]
    app.before_request(hosting.check_host)
    app.before_request(access.guard)
    app.after_request(hosting.add_headers)
    failures.register(app)

    templating.prepare(app.jinja_env, site, live=True)
    for function in (
        *(access.curator, access.csrf_token, links.here, links.absolute, links.asset_url, links.thing_url),
        *(links.page_url, links.search_url, links.paper_url, links.cluster_url, links.category_url),
    ):
        app.add_template_global(function)

    for module in (home, results, papers, downloads, digest, feeds, abbreviations, api, health, sign_in):
        app.register_blueprint(module.pages)
    desk.register(app)
    return app
