"""Running the site, and saying who may sign in to it."""

import errno
import logging
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from indexer.errors import EngineError, InputError, LitgroveError
from litgrove.console import open_library, progress_lines, show

if TYPE_CHECKING:
    from flask import Flask

    from indexer.library import Library
    from webui.tokens import Tokens

_THREADS = 16


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
def serve(port: int) -> None:
    """Run the site, the API and the weekly schedule, until stopped."""
    from webui.app import create_app
    from webui.sign_in import new_link

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    library = open_library(log=True)
    site, app = library.settings.site, create_app(library)
    server, port = _listen(app, site.host, port)
    try:
        library.view()
    except EngineError:
        # A server of the user's may come up later, as at boot. Until then the site and the scheduler say so.
        if not library.settings.engine.url:
            raise
    progress_lines.addFilter(lambda record: not getattr(record, "transient", False))  # Requests keep no count here.
    scheduler = library.look_after(weekly=library.settings.schedule.enabled)
    threading.Thread(target=_warm_up, args=[library], daemon=True).start()
    address = site.url.rstrip("/") or f"http://{_host_in_url(site.host)}:{port}"
    show(f"The site is at {address}/")
    show(f"To label papers or change the library, sign in with this link. It works once:\n{address}{new_link(app)}")
    show("Ctrl-C stops the site.")
    try:
        server.run()
    finally:
        scheduler.shutdown(wait=False)


def _warm_up(library: Library) -> None:
    """So that no visitor waits for the models and their libraries to load."""
    with suppress(LitgroveError):
        models = library.view().models
        _ = models.dictionary, models.classifier
    import_module("indexer.clusters.on_the_fly")


def _listen(app: Flask, host: str, port: int) -> tuple[Any, int]:
    import waitress

    logging.getLogger("waitress.queue").disabled = True  # It warns whenever a request waits for a thread.
    try:
        server = waitress.create_server(
            app,
            host=host,
            port=port,
            threads=_THREADS,
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_header_size=2**20,  # A pasted list of ids travels in the address.
            ident="litgrove",
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"Port {port} is in use: stop what is running there, or give another --port.") from None
        reason = getattr(error, "strerror", None) or "no such address"
        raise InputError(f"The site can't listen on {host}, port {port} ({reason}): check site.host.") from None
    # A name with several addresses gets a server of another kind.
    return server, server.effective_listen[0][1] if hasattr(server, "effective_listen") else server.effective_port


def _host_in_url(host: str) -> str:
    return "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host


@click.group()
def token() -> None:
    """Give each curator a token to sign in with."""


@token.command("add")
@click.argument("name", nargs=-1, required=True)
def add_token(name: tuple[str, ...]) -> None:
    """Print a new token. Verdicts given with it carry NAME."""
    show(_tokens().add(" ".join(name)))
    click.echo("This is the only time that it is shown. Paste it on the site's sign-in page.", err=True)


@token.command("list")
def list_tokens() -> None:
    """Show who can sign in."""
    grants = sorted(_tokens().grants().values())
    for grant in grants:
        show(f"{grant.name}\t{grant.created[:10]}\t{'the link from serve' if grant.by_link else 'token'}")
    if not grants:
        click.echo("Nobody has a token. Make one with `litgrove token add NAME`.", err=True)


@token.command("remove")
@click.argument("name", nargs=-1, required=True)
def remove_token(name: tuple[str, ...]) -> None:
    """Sign NAME out everywhere, at once. Their verdicts stay."""
    _tokens().remove(" ".join(name))
    show(f"{' '.join(name)} can no longer sign in.")


def _tokens() -> Tokens:
    from webui.tokens import Tokens

    return Tokens(open_library().folder)
