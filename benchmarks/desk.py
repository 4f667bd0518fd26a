"""Saving a verdict and showing the next paper, against showing a page of results for the same search."""

import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
import waitress
from lxml import html

from benchmarks import libraries
from benchmarks.ratio import Ratio
from indexer.curation.judging import undo
from indexer.library import Library
from webui.app import create_app
from webui.sign_in import new_link

WARM_UP = 30
ROUNDS = 100
_NEXT_PAPER = """async () => {
    while (!document.querySelector(".desk-card")) await new Promise(requestAnimationFrame);
    const started = performance.now(), before = document.querySelector(".desk-card");
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "y", bubbles: true}));
    do await new Promise(requestAnimationFrame);
    while ([null, before].includes(document.querySelector(".desk-card")));
    return performance.now() - started;
}"""


def run(data: Path) -> Iterator[Ratio]:
    yield from measure(libraries.abstracts(data))


def measure(library: Library) -> Iterator[Ratio]:
    """Leaves no verdict behind."""
    app = create_app(library)
    server = waitress.create_server(app, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    site = f"http://127.0.0.1:{server.effective_port}"
    scheme = next(iter(library.schemes.all()))
    largest = library.search()["facets"][scheme][0]["value"]
    search = str(httpx.QueryParams(category=f"{scheme}:{largest}"))
    rulings = library.context.store.decisions.rulings
    before = {ruling.id for ruling in rulings()}
    try:
        yield _without_script(site, new_link(app), search)
        if chromium := shutil.which("chromium"):
            yield _in_browser(chromium, site, new_link(app), search)
    finally:
        undo(library.context, [ruling.id for ruling in rulings() if ruling.id not in before])
        server.task_dispatcher.shutdown()


def _without_script(site: str, sign_in: str, search: str) -> Ratio:
    """The two take turns, so that both meet the syncs in the background. Means, as papers come in batches."""
    options = {"base_url": site, "follow_redirects": True, "trust_env": False, "timeout": 120}
    with httpx.Client(**options) as curator, httpx.Client(**options) as reader:
        curator.get(sign_in)
        page, times = curator.get(f"/review?{search}"), []
        for _ in range(WARM_UP + ROUNDS):
            form = dict(html.fromstring(page.text).find_class("desk-card")[0].form_values())
            started = time.perf_counter()
            page = curator.post("/review", data=form | {"answer": "yes"}).raise_for_status()
            between = time.perf_counter()
            reader.get(f"/search?{search}").raise_for_status()
            times.append((between - started, time.perf_counter() - between))
    ours, theirs = (1000 * statistics.mean(each) for each in zip(*times[WARM_UP:], strict=True))
    return Ratio("A verdict on disk, then the next paper's page", ours, "a results page", theirs, "ms")


def _in_browser(chromium: str, site: str, sign_in: str, search: str) -> Ratio:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(base_url=site)
        page.goto(sign_in)
        loads, presses = [], []
        for _ in range(15):
            page.goto(f"/search?{search}")
            loads.append(page.evaluate("performance.getEntriesByType('navigation')[0].domInteractive"))
        page.goto(f"/review?{search}")
        for _ in range(30):
            page.wait_for_timeout(250)  # Faster than anyone reads a title.
            presses.append(page.evaluate(_NEXT_PAPER))
        page.get_by_text("all saved").wait_for()
    ours, theirs = statistics.median(presses), statistics.median(loads)
    return Ratio("A key, then the next paper, in Chromium", ours, "loading a results page", theirs, "ms")
