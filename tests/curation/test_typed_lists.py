"""Seeds, categories and addresses, as people type and paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.curation.designing import read_categories, read_seeds
from indexer.curation.standing import read_addresses

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
phrases = st.lists(st.from_regex(r"[a-zα][a-z0-9-]{0,6}( [a-z]{1,5})?", fullmatch=True), unique=True, max_size=8)


@quick
@given(phrases, st.sampled_from([",", ", ", " ; ", "\t", "\r\n", ",\n\n"]), st.sampled_from(["{}", '"{}"', "“{}”"]))
def test_seeds_are_the_same_however_they_are_separated(seeds, separator, quoting):
    assert read_seeds(separator.join(map(quoting.format, seeds)) + separator) == seeds


@quick
@given(st.text())
def test_any_text_gives_categories_that_read_back_the_same(text):
    for seeds in read_categories(text).values():
        assert read_seeds("\n".join(seeds)) == seeds


def test_a_comma_inside_a_chemical_name_stays():
    assert read_seeds("1,4-dioxane, daf-2,daf-16") == ["1,4-dioxane", "daf-2", "daf-16"]


@pytest.mark.parametrize(
    "typed",
    [
        "Sleep: lethargus, rest\nAgeing",
        "\r\nSleep\tlethargus\trest\r\n\t\t\r\nAgeing\t\t\r\n",
        '1. Sleep : "lethargus"; "rest"\n2. Ageing:',
        "• Sleep: lethargus\n• Ageing\n• SLEEP: rest, lethargus",
    ],
)
def test_categories_as_typed_or_pasted(typed):
    assert read_categories(typed) == {"Sleep": ["lethargus", "rest"], "Ageing": []}


@pytest.mark.parametrize(
    "typed",
    [
        "a@example.org b@example.org",
        " a@example.org;b@example.org,\nA@example.org",
        '"Doe, A" <a@example.org>; B Roe <b@example.org>',
        "a@example.org, B <mailto:b@example.org>",
    ],
)
def test_addresses_as_typed_or_pasted(typed):
    assert read_addresses(typed) == ["a@example.org", "b@example.org"]
