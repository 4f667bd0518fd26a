import json

from indexer.curation.workload import last_evaluation
from tests import samples


def test_a_curator_labels_what_is_suggested_and_sees_the_accuracy(sorted_library, litgrove, tmp_path):
    printed = litgrove(sorted_library, "evaluate", "--study").stdout
    assert "Accuracy is unknown" in printed and "too few labels for the study" in printed

    _, *rows = litgrove(sorted_library, "suggest", "topic", "--count", 60).stdout.splitlines()
    ids = [row.split("\t")[0] for row in rows]
    assert len(set(ids)) == 60
    lines = [f"{id}\t{samples.field_of(id)}" for id in ids]
    (path := tmp_path / "labels.tsv").write_text("\n".join(lines))
    assert "180 verdicts stored" in litgrove(sorted_library, "label", "topic", path).stdout
    assert not set(ids) & set(litgrove(sorted_library, "suggest").stdout.split())

    printed = litgrove(sorted_library, "evaluate", "--study").stdout
    for part in "60 labelled papers", "Neurobiology", "Labelled since the last run", "Learning curve", "decision list":
        assert part in printed
    result = json.loads(litgrove(sorted_library, "evaluate", "topic", "--json").stdout)["topic"]
    assert result["micro"]["f1"]["value"] > 0.9 and result["later"]["verdicts"] == 180
    assert last_evaluation(sorted_library.view(), "topic")["curve"] == result["curve"]


def test_without_a_scheme_the_commands_say_so(library, litgrove):
    assert "no scheme" in litgrove(library, "evaluate", status=1).stderr
    assert "Make a scheme" in litgrove(library, "suggest", status=1).stderr
