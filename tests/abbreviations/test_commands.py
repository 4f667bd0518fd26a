import gzip
import json
import random

import pytest
from click.testing import CliRunner

from indexer.errors import InputError
from litgrove.commands.abbreviations import abbreviations

SENTENCE = "It stays in the endoplasmic reticulum (ER) for an hour."
ER = [("ER", "endoplasmic reticulum")]


def run(*arguments, status=0):
    result = CliRunner().invoke(abbreviations, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def find(*arguments, status=0):
    lines = map(json.loads, run("find", *arguments, status=status).splitlines())
    return [(line["id"], [(pair["short"], pair["long"]) for pair in line["pairs"]]) for line in lines]


def write_lines(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def examples(with_adjective):
    chance = random.Random(0)
    for _ in range(400):
        words = chance.sample(["basal", "cortical", "dorsal", "granule", "kinase", "lamina", "vesicle"], 3)
        short, long = "".join(word[0] for word in words).upper(), " ".join(words)
        yield {"text": f"We saw the human {long} ({short}).", "pairs": [[short, "human " * with_adjective + long]]}


def test_each_line_is_answered_with_offsets_into_its_own_text(tmp_path):
    text = f"  <b>x</b> &amp;  {SENTENCE}"
    path = write_lines(tmp_path / "texts.jsonl", [{"id": 7, "text": text}, {"id": "b", "text": ""}, {"text": SENTENCE}])
    assert find(path) == [(7, ER), ("b", []), (3, ER)]
    [pair] = json.loads(run("find", path).splitlines()[0])["pairs"]
    assert text[pair["long_start"] : pair["long_end"]] == pair["long"] and 0.5 < pair["probability"] <= 1


@pytest.mark.parametrize(
    "data",
    [
        b"endoplasmic reticulum (ER)",
        SENTENCE.encode("utf-16"),
        gzip.compress(SENTENCE.encode()),
        SENTENCE.replace("c r", "c\r\nr").encode("utf-8-sig"),
        f"TY  - JOUR\nTI  - A title\nAB  - {SENTENCE}\nER  - \n".encode(),
        f"Title,Abstract,Year\nA title,{SENTENCE},2001\n".encode(),
        json.dumps({"title": "A title", "abstract": SENTENCE}).encode(),
        json.dumps([{"id": "a", "text": SENTENCE}], indent=1).encode(),
    ],
)
def test_files_of_any_kind(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert [pairs for _, pairs in find(tmp_path / "file")] == [ER]


def test_lines_under_a_comment_are_still_lines(tmp_path):
    (path := tmp_path / "texts").write_text(f"# Mine\n{json.dumps({'id': 'a', 'text': SENTENCE})}\n")
    assert find(path, status=1) == [("a", ER)]


def test_bad_input_is_named_and_the_rest_is_read(tmp_path, litgrove):
    lines = tmp_path / "texts.jsonl"
    lines.write_text(f'{{"id": "a", "text": 5}}\n{{"id": \n\n{json.dumps({"id": "c", "text": SENTENCE})}\n')
    (tmp_path / "cut.gz").write_bytes(gzip.compress(SENTENCE.encode())[:20])
    done = litgrove(tmp_path, "abbreviations", "find", tmp_path / "absent", tmp_path / "cut.gz", lines, status=1)
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == ["c"]
    for words in ("absent: There is no such file", "cut.gz: It is damaged", "Line 1 was left", "Line 2 was left"):
        assert words in done.stderr


@pytest.mark.parametrize("with_adjective", [False, True])
def test_a_model_follows_its_examples(tmp_path, with_adjective):
    corpus, model = write_lines(tmp_path / "corpus.jsonl", examples(with_adjective)), tmp_path / "model"
    assert "400 pairs in 400 texts" in run("train", corpus, "--output", model)
    text = write_lines(tmp_path / "text.jsonl", [{"id": 1, "text": "We saw the human motor nuclear filament (MNF)."}])
    assert find(text, "--model", model) == [(1, [("MNF", "human " * with_adjective + "motor nuclear filament")])]


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ({"text": SENTENCE}, "Line 1 is not like"),
        ({"text": SENTENCE, "pairs": ["ER", "endoplasmic reticulum"]}, "Line 1 is not like"),
        ([], "Line 1 is not like"),
        ({"text": SENTENCE, "pairs": []}, "too little to learn from"),
        ({"text": SENTENCE, "pairs": ER}, "too little to learn from"),
        ({"text": "", "pairs": []}, "too little to learn from"),
    ],
)
def test_bad_examples_leave_the_old_model(tmp_path, record, words):
    (model := tmp_path / "model").write_text("old")
    with pytest.raises(InputError, match=words):
        run("train", write_lines(tmp_path / "corpus.jsonl", [record]), "--output", model)
    assert model.read_text() == "old"


def test_the_corpus_is_never_overwritten(tmp_path):
    corpus = write_lines(tmp_path / "corpus.jsonl", examples(False))
    before = corpus.read_bytes()
    run("train", corpus, "--output", corpus, status=2)
    assert corpus.read_bytes() == before


@pytest.mark.parametrize("data", [b"", b"words", b"PK\3\4 cut short"])
def test_a_file_that_is_no_model(tmp_path, data):
    (model := tmp_path / "model").write_bytes(data)
    with pytest.raises(InputError, match="not an abbreviation model"):
        run("find", model, "--model", model)


def test_list(trained, litgrove):
    header, row = (line.split("\t") for line in litgrove(trained, "abbreviations", "list", "rnai").stdout.splitlines())
    sense = dict(zip(header, row, strict=True))
    defining = sum("(RNAi)" in paper["abstract"] for paper in trained.export())
    assert (sense["long form"], sense["papers"], sense["dominant"]) == ("RNA interference", str(defining), "yes")


def test_list_before_training(library, litgrove):
    assert "`litgrove train` builds it" in litgrove(library, "abbreviations", "list", status=1).stderr
