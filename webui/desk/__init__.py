"""The curator's desk: every page that changes the library, and the page that says how it is doing."""

from flask import Flask


def register(app: Flask) -> None:
    """Adds the desk's pages to the site."""
