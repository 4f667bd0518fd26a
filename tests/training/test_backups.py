import gzip

import pytest

from indexer.curation.editing import edit_clusters
from indexer.curation.judging import judge, verdict_table
from indexer.curation.standing import SavedSearch, Standing
from indexer.errors import InputError
from indexer.taxonomy import Edit
from indexer.training.backups import COPIES_KEPT, keep_copy_of_decisions
from tests import samples


def test_a_backup_restores_all_that_cannot_be_recomputed(sorted_library, new_library, tmp_path):
    context, cluster = sorted_library.context, sorted_library.tree()[0]["children"][0]["id"]
    judge(context, ["paper-3"], "topic", {"Ageing": "yes"}, "ana", note="See figure 2")
    edit_clusters(context, Edit("rename", cluster, label="Our own name"))
    Standing(context.store, SavedSearch).add(SavedSearch("Sleep", [["q", "sleep"]]))
    sorted_library.remove("paper-4")
    context.store.state("set_aside").put("paper-4", {"author": "ana", "note": "A fungus"})
    sorted_library.backup(tmp_path / "backup")
    with new_library() as copy:
        assert copy.restore(tmp_path / "backup")["paper"] == 240
        assert copy.schemes.texts() == sorted_library.schemes.texts()
        assert list(verdict_table(copy.context.store)) == list(verdict_table(context.store))
        assert [each.name for each in Standing(copy.context.store, SavedSearch).all()] == ["Sleep"]
        assert {p["id"]: p["added"] for p in copy.export()} == {p["id"]: p["added"] for p in sorted_library.export()}
        assert copy.context.store.state("set_aside").get("paper-4")["note"] == "A fungus"
        copy.train()
        assert copy.view().taxonomy.nodes[cluster].label == "Our own name"
        with pytest.raises(InputError, match="not empty"):
            copy.restore(tmp_path / "backup")


def test_a_damaged_or_newer_backup_restores_nothing(trained, library, tmp_path):
    path = tmp_path / "backup"
    trained.backup(path)
    whole = path.read_bytes()
    text = gzip.decompress(whole)
    for content, message in [
        (whole[: len(whole) // 2], "not a whole"),
        (gzip.compress(text.rpartition(b'["end"')[0]), "not a whole"),
        (b"TY  - JOUR\n", "not a whole"),
        (gzip.compress(text.replace(b'"format":1', b'"format":99', 1)), "newer litgrove"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            library.restore(path)
    assert library.status()["papers"] == 0 and not library.schemes.all()


def test_the_last_few_copies_of_the_verdicts_are_kept_and_label_reads_them(library, new_library):
    library.schemes.write_text("topic", samples.SCHEME)
    library.add_records(samples.papers(20))
    for number in range(COPIES_KEPT + 2):
        judge(library.context, [f"paper-{number}"], "topic", {"Ageing": "yes"}, "ana", note="=1+1", wait=False)
        for _ in range(2):
            keep_copy_of_decisions(library.context, library.folder)
    copies = sorted((library.folder / "decisions").iterdir())
    assert len({path.read_bytes() for path in copies}) == len(copies) == COPIES_KEPT
    with new_library() as other:
        other.schemes.write_text("topic", samples.SCHEME)
        other.add_records(samples.papers(20))
        other.label("topic", copies[-1])
        assert list(verdict_table(other.context.store)) == list(verdict_table(library.context.store))
