import json

import pytest

from indexer import workers
from indexer.paper import Deletion, Reference
from indexer.readers import xml_files

JATS = """<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article"><front><article-meta>
<article-id pub-id-type="publisher-id">17</article-id><article-id pub-id-type="doi">10.5555/OWN</article-id>
<title-group><article-title>Ca<sup>2+</sup> in <italic>C.</italic> <italic>elegans</italic></article-title>
</title-group><permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"/></permissions>
<abstract abstract-type="teaser"><p>A teaser.</p></abstract>
<abstract><sec><title>Aim</title><p>To see.</p></sec><sec><title>Result</title><p>We saw.</p></sec></abstract>
</article-meta></front><body><sec><title>Results</title><sec><title>Methods that work</title>
<p>We used daf-2<sup><xref>12</xref></sup> <fig><label>Fig 1</label><caption><p>A worm.</p></caption></fig>here.</p>
</sec></sec></body><back><ref-list><ref><element-citation><article-title>Cited</article-title><source>Cell</source>
<pub-id pub-id-type="doi">10.5555/cited</pub-id></element-citation></ref></ref-list></back>
<sub-article><body><p>A reviewer's doubts.</p></body></sub-article></article>"""


def citation(pmid, inner="<ArticleTitle>A title</ArticleTitle>"):
    fields = f"<PMID>{pmid}</PMID><Article>{inner}</Article>"
    return f"<PubmedArticle><MedlineCitation>{fields}</MedlineCitation></PubmedArticle>"


def pubmed(*records):
    return f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>"


def test_a_structured_abstract_keeps_every_section(read_file):
    parts = '<AbstractText Label="AIM">Ca<sup>2+</sup> up.</AbstractText><AbstractText Label="END">Down.</AbstractText>'
    [paper] = read_file(pubmed(citation(1, f"<Abstract>{parts}</Abstract>")))
    assert paper.abstract == "AIM: Ca2+ up.\nEND: Down."


def test_a_pubmed_record_with_no_text_is_kept(read_file):
    [paper] = read_file(pubmed(citation(1, "<ArticleTitle/>")))
    assert (paper.pmid, paper.title) == ("1", "")


def test_an_update_file_lists_deletions(read_file):
    records = read_file(pubmed(citation(1), "<DeleteCitation><PMID>2</PMID><PMID>3</PMID></DeleteCitation>"))
    assert records[1:] == [Deletion("2"), Deletion("3")]


def test_a_damaged_record_costs_only_itself(read_file):
    one, problem, three = read_file(pubmed(citation(1), citation(2, "<ArticleTitle>R&D</ArticleTitle>"), citation(3)))
    assert (one.pmid, three.pmid) == ("1", "3")
    assert "PMID 2 is damaged" in problem.reason


def test_a_file_that_is_cut_short_is_read_that_far(read_file):
    paper, problem = read_file(pubmed(citation(1), citation(2))[:-60])
    assert paper.pmid == "1"
    assert "cut short" in problem.reason


def test_work_on_several_cores_keeps_its_order(read_file, monkeypatch):
    monkeypatch.setattr(workers, "WARM_UP", -1)
    monkeypatch.setattr(xml_files, "_PIECE_SIZE", 1000)
    opened = workers._Pool._open
    monkeypatch.setattr(workers._Pool, "_open", lambda pool: (opened(pool), pool._executor and pool._ready.result()))
    pmids = [str(number) for number in range(1, 10_000)]
    assert [paper.pmid for paper in read_file(pubmed(*map(citation, pmids)))] == pmids


def test_jats_keeps_its_parts_apart(read_file):
    [paper] = read_file(JATS)
    assert (paper.title, paper.doi, paper.open_access) == ("Ca2+ in C. elegans", "10.5555/own", True)
    assert paper.abstract == "Aim: To see.\nResult: We saw."
    assert list(paper.passages()) == [
        ("results", "Methods that work", "We used daf-2 12 here."),
        ("other", "", "A teaser."),
        ("caption", "Fig 1", "A worm."),
    ]
    assert paper.references == [Reference("Cited", "Cell")]


def test_named_characters_need_no_dtd(read_file):
    [paper] = read_file('<!DOCTYPE article SYSTEM "absent.dtd">' + JATS.replace("To see", "TGF-&beta;&nbsp;rises"))
    assert paper.abstract.startswith("Aim: TGF-β rises.")


@pytest.mark.parametrize("document", [JATS, pubmed(citation(1))], ids=["jats", "pubmed"])
@pytest.mark.parametrize(
    "doctype",
    ['SYSTEM "{dtd}"', '[<!ENTITY outside SYSTEM "{text}">]', '[<!ENTITY % all SYSTEM "{dtd}"> %all;]'],
)
def test_no_dtd_or_entity_is_loaded(read_file, saved, document, doctype):
    files = {"dtd": saved('<!ENTITY outside "LOADED">', "a.dtd").as_uri(), "text": saved("LOADED", "a.txt").as_uri()}
    document = document.replace("A title", "&outside;").replace("To see", "&outside;")
    records = read_file(f"<!DOCTYPE root {doctype.format(**files)}>{document}")
    assert records
    assert "LOADED" not in repr(records)


@pytest.mark.parametrize("document", [JATS, pubmed(citation(1))], ids=["jats", "pubmed"])
def test_a_dtd_is_not_even_opened(read_file, saved, document):
    broken = saved("<!This would stop a parser", "a.dtd").as_uri()
    assert read_file(f'<!DOCTYPE root SYSTEM "{broken}">{document}') == read_file(document)


def test_entities_are_not_multiplied(read_file):
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    records = read_file(f'<!DOCTYPE article [<!ENTITY e0 "word">{levels}]>' + JATS.replace("To see", "&e9;"))
    assert 0 < len(repr(records)) < 5000


def test_tei(read_file):
    [paper] = read_file(
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>A title</title></titleStmt>'
        '<sourceDesc><biblStruct><idno type="DOI">10.5555/own</idno></biblStruct></sourceDesc></fileDesc></teiHeader>'
        "<text><body><div><head>Methods</head><p><s xml:id='a'>One.</s><s xml:id='a'>Two.</s></p></div></body>"
        "<back><listBibl><biblStruct>"
        '<analytic><title>Cited</title></analytic><idno type="DOI">10.5555/cited</idno></biblStruct></listBibl></back>'
        "</text></TEI>"
    )
    assert (paper.title, paper.doi, paper.references) == ("A title", "10.5555/own", [Reference("Cited")])
    assert list(paper.passages()) == [("methods", "Methods", "One. Two.")]


def test_bioc_and_pubtator_agree(read_file):
    parts = {"title": "A title", "abstract": "Some text."}
    xml = "".join(f'<passage><infon key="type">{k}</infon><text>{text}</text></passage>' for k, text in parts.items())
    passages = [{"infons": {"type": kind}, "text": text} for kind, text in parts.items()]
    for data in (
        f"<collection><document><id>33000017</id>{xml}</document></collection>",
        json.dumps({"documents": [{"id": "33000017", "passages": passages}]}),
        "33000017|t|A title\n33000017|a|Some text.\n33000017\t2\t7\ttitle\tGene\n",
    ):
        [paper] = read_file(data)
        assert (paper.pmid, paper.title, paper.abstract) == ("33000017", "A title", "Some text.")
