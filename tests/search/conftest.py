import pytest

from indexer.paper import Paper, Passage
from indexer.search.request import SearchRequest
from indexer.search.results import search

VOCABULARY = """format-version: 1.2

[Term]
id: X:1
name: programmed cell death
synonym: "apoptosis" EXACT []

[Term]
id: X:2
name: endoplasmic reticulum
synonym: "ER" EXACT []
"""
FILLER = " ".join(f"filler{number}" for number in range(150))


def _paper(id, title, abstract="", passages=(), **fields):
    paper = Paper(id=id, title=title, abstract=abstract, origin="json", **{"year": 2020} | fields)
    paper.set_body(Passage(kind, "", text) for kind, text in passages)
    return paper


def _papers():
    yield _paper(
        "unc5",
        "UNC-5 steers pioneer axons",
        "Larvae that lack unc‑5(e53) coil.",
        authors=["Núñez, José Antonio", "van der Berg, K"],
        doi="10.5555/steer(1).2",
        pmid="91000001",
        pmcid="PMC9100",
        other_ids=["WBPaper00090001"],
        journal="Worm Letters",
        year=1999,
        publication_types=["Review"],
    )
    yield _paper("unc54", "unc-54 encodes a myosin", "It has 5 domains.", authors=["Nunez, Maria"], pmid="91000002")
    yield _paper("link", "A gene portal", "See https://genes.example.org/gene/unc-5/summary for more.")
    yield _paper("tnf", "TNFα and IL6 in café workers", "Antibodies improved the ﬁtness of mice.", retracted=True)
    yield _paper("tnf-spelt", "TNF-alpha with IL-6", "One antibody was enough for a mouse.", mesh=["Sepsis"])
    yield _paper("kappa", "NF-κB and IL-1β")
    yield _paper("kappa-spelt", "NF-kappaB and IL1beta")
    yield _paper("possessive", "Alzheimer's disease")
    yield _paper("organ", "Organ shape", "It varies.", keywords=["morphometry"])
    yield _paper("counting", "Counting organisms", "They vary.")
    yield _paper("delta", "Dl signals to Notch", "A screen for ligands.")
    yield _paper("dorsal", "The dl gradient", "Flies with more for activity roam.")
    yield _paper("in-title", "The growth cone turns", "It follows a cue.", year=2001)
    yield _paper("in-abstract", "Turning", "A growth cone follows a cue.", year=2003)
    yield _paper("apart", "Retinas", "Growth stops. Growth resumes. Cone number rises. Cone size falls.", year=2002)
    yield _paper(
        "closed",
        "Moulting",
        "The cuticle is shed.",
        [
            ("introduction", "Nobody may read this sentence."),
            ("results", f"Collagen fell sharply. Some {FILLER} hold a zebra and {FILLER} more."),
            ("methods", "Plates held kanamycin and agar. Worms were bleached."),
            ("caption", "Arrowheads mark the alae."),
            ("table", "Strain CB4856"),
        ],
    )
    yield _paper("open", "Hatching", "Eggs open.", [("results", "Chitin thins.")], open_access=True)
    yield _paper("gfp-defined", "Imaging", "We fused green fluorescent protein (GFP) to actin.")
    yield _paper("gfp-short", "A brighter GFP", "It bleaches slowly in yeast.")
    yield _paper("gfp-long", "Folding of green fluorescent proteins", "It is slow.")
    yield _paper("er-cell", "Secretion", "The endoplasmic reticulum (ER) grows. Then ER tubules fuse.")
    yield _paper("er-hormone", "Tumours", "The estrogen receptor (ER) binds. Then ER moves.")
    yield _paper("er-undefined", "ER visits", "They rose.")
    yield _paper("was-defined", "Platelets", "Wiskott-Aldrich syndrome (WAS) is rare.")
    yield _paper("was-short", "Gene therapy of WAS", "It works.")
    yield _paper("gonad", "Apoptosis in the gonad", "Corpses glow.")
    yield _paper("death", "Programmed cell death", "Corpses fade.")
    yield _paper("markup", "The <b> tag & co", "If a < b then <script> runs.")


@pytest.fixture(scope="session")
def shelf(new_library):
    """A few papers, each made to catch one kind of mistake."""
    with new_library() as library:
        (library.folder / "vocabularies").mkdir()
        (library.folder / "vocabularies/terms.obo").write_text(VOCABULARY)
        library.add_records(_papers())
        assert library.train().outcome == "promoted"
        yield library.view()


@pytest.fixture(scope="session")
def ask(shelf):
    return lambda query="", **parameters: search(shelf, SearchRequest.of(query, **{"size": 50} | parameters))


@pytest.fixture(scope="session")
def found(ask):
    return lambda query="", **parameters: [hit.paper.id for hit in ask(query, **parameters).hits]
