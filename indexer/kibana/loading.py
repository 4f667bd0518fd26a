"""Importing the saved objects into a running Kibana."""

import re
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

from indexer.errors import InputError, SourceError
from indexer.kibana.objects import ndjson
from indexer.settings import EngineSettings
from indexer.store.connection import RETRY_WAITS, basic_authorization, server_endpoint, trusting

TIMEOUT = 120


def load(url: str, settings: EngineSettings, folder: Path, login: tuple[str, str] | None = None) -> str:
    """Replaces the objects of an earlier load, and gives the dashboard's address. `login` overrides the engine's."""
    if not settings.url:
        raise InputError(
            "Kibana needs Elasticsearch, and this library uses the embedded engine. Move it first: see docs/team.md."
        )
    # An address copied from the browser ends in one of Kibana's pages.
    base = re.sub(r"(?<!/)/(app/|login\b).*|[?#].*", "", url.strip()).rstrip("/")
    if not re.fullmatch(r"https?://[^\s@]+", base, re.IGNORECASE):
        raise InputError("Kibana's address must start with http:// or https:// and hold no password.")
    endpoint = server_endpoint(settings, folder)
    if login:
        endpoint = endpoint._replace(authorization=basic_authorization(*login))
    verify = trusting(settings, folder)
    verify.load_default_certs()  # Kibana often has a public certificate where the engine has a private one.
    headers = endpoint.headers() | {"kbn-xsrf": "litgrove"}
    with httpx.Client(headers=headers, verify=verify, timeout=TIMEOUT, trust_env=False) as client:
        imported = _imported(base, _post(client, base, ndjson(settings.prefix)))
    dashboard = next(each for each in imported if each["type"] == "dashboard")
    # Kibana gives another id to an object that is in another space already.
    return f"{base}/app/dashboards#/view/{quote(dashboard.get('destinationId', dashboard['id']))}"


def _post(client: httpx.Client, base: str, objects: str) -> httpx.Response:
    """Kibana answers 503 while it starts."""
    files = {"file": ("litgrove.ndjson", objects.encode(), "application/ndjson")}
    for wait in (0, *RETRY_WAITS):
        time.sleep(wait)
        try:
            response = client.post(f"{base}/api/saved_objects/_import?overwrite=true", files=files)
        except (httpx.TransportError, httpx.InvalidURL) as error:
            advice = "Set engine.ca_file to its signer's" if "certificate" in str(error) else "Check the address"
            raise SourceError(f"Kibana at {base} can't be reached ({error}). {advice}.") from None
        if response.status_code != 503:
            break
    return response


def _imported(base: str, response: httpx.Response) -> list[dict[str, Any]]:
    if response.status_code in (401, 403):
        raise SourceError(
            "Kibana refused the login, or its user may not import saved objects. Name one who may, with --username."
        )
    if response.status_code == 503:
        raise SourceError(f"Kibana at {base} is not ready. Try again when it has started.")
    try:
        reply = dict(response.json())
    except ValueError, TypeError:
        reply = {}
    if response.status_code not in (200, 404) and "message" in reply:
        raise SourceError(f"Kibana refused the import with status {response.status_code}: {reply['message']}")
    if "success" not in reply:
        raise SourceError(f"{base} answers, but not as Kibana. Give the address of Kibana's own pages.")
    if not reply["success"]:
        errors = "; ".join(
            f"{each['type']} {each['id']}: {each['error'].get('message') or each['error']['type']}"
            for each in reply.get("errors", ())
        )
        raise SourceError(f"Kibana did not import all of the objects. {errors}")
    return list(reply["successResults"])
