from collections import Counter

import pytest

from indexer.paper import Paper
from indexer.scheme_files import PRESETS, SchemeFiles
from indexer.text.words import terms

SCHEMES = SchemeFiles(PRESETS).all()


@pytest.mark.parametrize("name", SCHEMES)
def test_no_seed_is_given_twice(name):
    seeds = Counter(" ".join(terms(seed)) for seeds in SCHEMES[name].categories.values() for seed in seeds)
    assert [seed for seed, count in seeds.items() if count > 1] == []


def test_wormbook_has_nine_well_seeded_categories():
    assert [35 <= len(seeds) <= 80 for seeds in SCHEMES["wormbook"].categories.values()] == [True] * 9


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("organisms", {"Sleep in mice and zebrafish": ["Mouse", "Zebrafish"], "A faster catalyst": [], "Rates": []}),
        (
            "wormbook",
            {"Meiosis in the germ line": ["Sex Determination"], "Axon guidance": ["Neurobiology and Behavior"]},
        ),
        ("biomedicine", {"Chemotherapy for melanoma": ["Cancer"], "An influenza vaccine": ["Infectious Disease"]}),
    ],
)
def test_presets_sort_plain_titles(fit, name, expected):
    categories, _, chosen = fit([Paper(id=title, title=title) for title in expected], SCHEMES[name]).predictions_[name]
    assert [[categories[column] for column in row.nonzero()[0]] for row in chosen] == list(expected.values())
