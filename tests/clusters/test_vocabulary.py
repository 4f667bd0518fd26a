import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.errors import InputError
from indexer.paper import Paper
from indexer.text.vocabulary import Vocabulary
from tests.clusters.literature import about, grow, papers

OBO = """format-version: 1.2

[Term]
id: X:1
name: cell death

[Term]
id: X:2
name: apoptosis
synonym: "programmed suicide" EXACT []
synonym: "necrosis" RELATED []
is_a: X:1 ! cell death

[Term]
id: X:3
name: old term
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""
RECORD = """<DescriptorRecord><DescriptorName><String>{0}</String></DescriptorName>
<TreeNumberList><TreeNumber>{1}</TreeNumber></TreeNumberList><ConceptList><Concept PreferredConceptYN="Y"><TermList>
<Term IsPermutedTermYN="N"><String>{2}</String></Term></TermList></Concept></ConceptList></DescriptorRecord>"""
MESH = "<DescriptorRecordSet>{}{}</DescriptorRecordSet>".format(
    RECORD.format("Cell Death", "G04", "Cell Death"), RECORD.format("Apoptosis", "G04.1", "programmed suicide")
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content):
        path = tmp_path_factory.mktemp("vocabulary") / "terms"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return Vocabulary.read([path])

    return read


@pytest.mark.parametrize(
    "content",
    [OBO, OBO.replace("\n", "\r\n").encode("utf-16"), gzip.compress(OBO.encode()), MESH, MESH.encode("utf-16")],
    ids=["obo", "windows", "gzip", "mesh", "mesh in utf-16"],
)
def test_ontologies_give_names_exact_synonyms_and_links(read, content):
    vocabulary = Vocabulary.from_json(read(content).to_json())
    assert len(vocabulary) == 2
    assert vocabulary.synonyms_of("APOPTOSIS") == ["programmed suicide"]
    assert vocabulary.ancestors(vocabulary.concepts["apoptosis"]) == {vocabulary.concepts["cell death"]}


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("top", ["", "Gene ID,Name,Synonym\n", "Our genes\n\nGene ID,Name,Synonym\n"])
def test_tables_give_names_and_synonyms(read, separator, top):
    rows = "WBGene00000898,daf-2,Y55D5A.5\n\nWBGene00000912,daf-16,R13H8.1\nWBGene00006745,unc-5,B0273.4\n"
    vocabulary = read((top + rows).replace(",", separator))
    assert len(vocabulary) == 3
    assert vocabulary.synonyms_of("daf-16") == ["R13H8.1"]


def test_a_synonym_of_two_concepts_stands_for_neither(read):
    assert read("estrogen receptor\tER\nendoplasmic reticulum\tER\ninsulin\tINS\n").synonyms_of("ER") == []


@pytest.mark.parametrize("content", ["", "<DescriptorRecordSet><Desc", b"\x1f\x8bcut", "%PDF-1.4"])
def test_a_bad_file_is_named(read, content):
    with pytest.raises(InputError, match=r"The vocabulary .*terms"):
        read(content)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=40) | st.lists(st.sampled_from([*OBO.split("\n"), *'\n\n\t,;"|<'])).map("".join))
def test_any_file_is_read_or_refused(read, content):
    try:
        vocabulary = read(content)
    except InputError:
        return
    assert all(0 <= concept < len(vocabulary) for concept in vocabulary.concepts.values())


def test_synonyms_merge_and_the_vocabularys_term_is_shown(read):
    rare, common = about(["apoptosis", "caspases", "corpses"], 12), about(["programmed suicide", "caspases", "corpses"])
    grown = grow([*papers(), *rare, *common], vocabulary=read(OBO))
    assert {"apoptosis/0", "programmed suicide/0"} <= grown.members(grown.named("apoptosis"))


def test_is_a_links_choose_a_parent(read):
    obo = "[Term]\nid: X:1\nname: autophagy\n\n[Term]\nid: X:2\nname: xenophagy\nis_a: X:1\n"
    few = [Paper(id=f"x{at}", title="On xenophagy and odorants", abstract="On xenophagy.") for at in range(6)]
    plain, guided = grow([*papers(), *few]), grow([*papers(), *few], vocabulary=read(obo))
    assert not any("xenophagy" in node.label for node in plain.named("autophagy").walk())
    assert guided.named("xenophagy") in guided.named("autophagy").children
    assert "x0" in guided.members(guided.named("xenophagy"))
