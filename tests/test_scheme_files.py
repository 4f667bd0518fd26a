from dataclasses import replace

import pytest

from indexer.errors import InputError, NotFoundError
from indexer.scheme_files import MAX_CATEGORIES, SchemeFiles, presets

TEXT = (
    '# Ours\ntitle = "Thème"\nclusters = true\n\n[categories]\n"Sex Determination" = ["germline"]  # Why\nAgeing = []\n'
)


@pytest.fixture
def schemes(tmp_path):
    return SchemeFiles(tmp_path)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace(" ", "\xa0").replace("è", "e\u0300").encode(),
        TEXT.replace("title", "Title").replace('["germline"]', '"germline"').encode(),
    ],
    ids=["clean", "windows", "utf-16", "cp1252", "pasted", "typed"],
)
def test_a_scheme_reads_alike_however_it_was_saved(schemes, tmp_path, data):
    (tmp_path / "topic.toml").write_bytes(data)
    scheme = schemes.get("Topic")
    assert (scheme.title, scheme.clusters, scheme.at_least_one) == ("Thème", True, False)
    assert scheme.categories == {"Sex Determination": ["germline"], "Ageing": []}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("cluster = true", 'Did you mean "clusters"'),
        ('clusters = "yes"', "true or false"),
        ("title = “Topic”", "straight quotes"),
        ("[categories]\nAgeing = []\nageing = []", "letter case"),
        ("[categories]\nAgeing = [1]", "all the quotes"),
        ("[categories]\nAgeing = []\n[recall]\nAgeing = 95", "between 0 and 1"),
        ("[categories]\n" + "".join(f"c{n} = []\n" for n in range(MAX_CATEGORIES + 1)), "at most 800"),
        ("title = " + "[" * 9999, "can't be read"),
        ("#" * 2**21, "over 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(schemes, text, why):
    schemes.write_text("topic", text)
    with pytest.raises(InputError, match=why):
        schemes.all()


@pytest.mark.parametrize("name", ["../outside", "year", ""])
def test_a_name_that_is_a_path_or_a_facet_is_refused(schemes, name):
    with pytest.raises(InputError, match="scheme's name"):
        schemes.write_text(name, TEXT)


def test_saving_keeps_comments(schemes):
    schemes.write_text("topic", TEXT)
    categories = {"Sex Determination": ["germline"], 'A "new" one': ["seed"]}
    changed = replace(schemes.get("topic"), categories=categories, at_least_one=True, recall={'A "new" one': 0.9})
    schemes.save(changed)
    assert schemes.get("topic") == changed
    assert "# Ours" in schemes.texts()["topic"]
    assert "# Why" in schemes.texts()["topic"]


def test_every_preset_can_be_added_and_removed(schemes):
    for name in presets():
        schemes.add_preset(name)
        assert schemes.get(name).categories
        schemes.remove(name)
        with pytest.raises(NotFoundError):
            schemes.get(name)
