"""One trained library for each module, whose tests keep to papers and categories of their own."""

import pytest
from lxml import html

from indexer.curation.judging import all_verdicts
from tests import samples
from tests.sources.standin import StandIn


@pytest.fixture(scope="module")
def services():
    with StandIn() as running:
        yield running


@pytest.fixture(scope="module")
def sources(services):
    """Settings under which nothing is fetched but from the stand-in."""
    return f'[sources]\npubmed_url = "{services.pubmed_url}"\neuropepmc_url = "{services.europepmc_url}"\n'


@pytest.fixture(scope="module")
def shelf(new_library, sources):
    with new_library(sources) as library:
        yield samples.fill(library)


@pytest.fixture(scope="module")
def ada(client_of, shelf):
    return client_of(shelf, "Ada")


@pytest.fixture(scope="session")
def read():
    """A reply's <main>, parsed."""

    def parse(reply, status=200):
        assert reply.status_code == status, reply.text
        return html.fromstring(reply.text).find(".//main")

    return parse


@pytest.fixture(scope="session")
def post(read):
    """Sends a form, and gives the words of the page that it leads to."""

    def send(client, path, status=200, **fields):
        return " ".join(read(client.post(path, data=fields, follow_redirects=True), status).text_content().split())

    return send


@pytest.fixture(scope="session")
def said():
    """What a curator has said, as {(paper, category): verdict}."""

    def verdicts(library, author):
        known = all_verdicts(library.context.store)[0]
        return {(id, each.category): each for id in known for each in known[id] if each.author == author}

    return verdicts


@pytest.fixture(scope="session")
def pdf():
    """A one-page PDF about a word."""

    def make(word):
        lines = "".join(
            f"(In trial {n} we watched the {word} for a long time, and it did not move.) '" for n in range(30)
        )
        stream = f"BT /F 18 Tf 50 780 Td (A title that is not the paper's own) Tj /F 10 Tf 14 TL T* {lines} ET"
        return (
            "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
            "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
            f"4 0 obj<</Length {len(stream)}>>stream\n{stream}\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF"
        ).encode()

    return make
