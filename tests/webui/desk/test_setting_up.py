import io
import zipfile

import pytest

from indexer.curation.standing import SavedSearch, Standing
from indexer.paper import Paper
from indexer.sources import client

RIS = b"TY  - JOUR\nTI  - Wombats dig burrows in dry ground\nPY  - 2020\nER  - \n"


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr("webui.desk.adding._WAIT_SECONDS", 300)
    monkeypatch.setattr(client, "WAITS", (0,))


def test_a_scheme_is_made_edited_and_removed_in_its_file(ada, shelf, post):
    page = post(
        ada, "/schemes", title="Lab <b>topics</b>", categories="Sleep: lethargus\nFolding\tchaperones; heat shock"
    )
    assert "Lab <b>topics</b>" in page and "schemes have changed" in page
    name = "lab-b-topics-b"
    path = shelf.folder / "schemes" / f"{name}.toml"
    path.write_text(f"# Our own words.\n{path.read_text()}")
    post(ada, "/mark", paper="paper-9", tag=f"{name}:Sleep", answer="yes")
    post(ada, "/category", scheme=name, was="Sleep", name="Rest", seeds="lethargus, sleep")
    post(ada, "/category", scheme=name, was="Folding", remove="1")
    post(ada, "/scheme", scheme=name, title="Ours", clusters="on")
    scheme = shelf.schemes.get(name)
    assert (scheme.title, scheme.clusters, scheme.categories) == ("Ours", True, {"Rest": ["lethargus", "sleep"]})
    assert path.read_text().startswith("# Our own words.")
    assert shelf.search(category=f"{name}:Rest")["total"] == 1
    post(ada, "/scheme", scheme=name, remove="1")
    assert not path.exists()


def test_a_refused_rename_changes_nothing(ada, shelf, post):
    before = shelf.schemes.get("topic")
    assert "already" in post(ada, "/category", 400, scheme="topic", was="Ageing", name="development", seeds="lost")
    assert "already" in post(ada, "/schemes", 400, title="TOPIC")
    assert shelf.schemes.get("topic") == before


def test_a_preset_is_one_click(ada, shelf, post):
    assert "Genetic interaction" in post(ada, "/schemes", preset="datatypes")
    shelf.schemes.remove("datatypes")


def test_a_cluster_becomes_a_category(ada, shelf, read, post):
    cluster = shelf.tree()[0]["children"][0]
    form = dict(read(ada.get("/category", query_string={"cluster": cluster["id"]})).forms[0].form_values())
    post(ada, "/category", **form | {"scheme": "", "title": "Found"})
    ((name, seeds),) = shelf.schemes.get("found").categories.items()
    assert cluster["label"].startswith(name) and set(cluster["phrases"][:5]) <= set(seeds)
    shelf.schemes.remove("found")


def test_clusters_are_edited_listed_and_undone(ada, shelf, read, post):
    root = shelf.tree()[0]
    one, other = (each["id"] for each in root["children"][:2])
    assert len(read(ada.get("/edit-cluster", query_string={"id": one})).forms) == 5
    assert "<i>Mine</i>" in post(ada, "/edits", edit="rename", cluster=one, label="<i>Mine</i>")
    post(ada, "/edits", edit="merge", cluster=other, target=one)
    assert other not in [each["id"] for each in shelf.tree()[0]["children"]]
    page = read(ada.get("/edits"))
    assert "to “<i>Mine</i>”" in page.text_content()
    for id in page.xpath('.//form[@action="/edits/undo"]/input[@name="edit"]/@value'):
        post(ada, "/edits/undo", edit=id)
    assert shelf.tree()[0] == root


def test_an_upload_adds_what_it_can_and_names_what_it_cannot(ada, shelf, post):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packed:
        packed.writestr("inner.ris", RIS.replace(b"Wombats dig", b"Badgers also dig long"))
    files = [(RIS, "../../same.ris"), (archive.getvalue(), "same.ris"), (b"%PDF-1.4 cut", "cut.pdf")]
    page = post(ada, "/add", file=[(io.BytesIO(data), name) for data, name in files])
    assert "2 papers added" in page and "could not be read: cut.pdf:" in page and "litgrove-upload" not in page
    assert shelf.search("wombats OR badgers")["total"] == 2


def test_pasted_ids_are_fetched(ada, shelf, services, post):
    services.add(Paper(pmid="4242", title="A quokka smiles", year=2020))
    page = post(ada, "/add", ids="4242, 90000001")
    assert "1 paper added" in page and "1 here already" in page
    assert shelf.search("quokka")["total"] == 1


def test_a_list_of_ids_offers_to_fetch_those_that_are_missing(visit, shelf, services):
    services.add(Paper(pmid="4343", title="A bilby digs", year=2020))
    page = visit(shelf, "Lister")
    page.goto("/search?ids=4343,90000001")
    page.get_by_role("button", name="Fetch the 1 missing paper").click()
    page.get_by_text("1 paper added").wait_for()
    assert shelf.search(ids=["4343", "90000001"])["total"] == 2


def test_only_a_pdf_is_taken_as_full_text(ada, post):
    assert "is not a PDF" in post(ada, "/full-text", 400, paper="paper-1", file=(io.BytesIO(RIS), "paper.pdf"))


def test_a_standing_query_is_counted_before_it_is_kept(ada, shelf, services, post):
    services.add(*(Paper(pmid=str(number), title=f"Numbat {number}", year=2020) for number in (71, 72)))
    assert "PubMed has 2 papers" in post(ada, "/queries", query="numbat")
    assert not shelf.fetcher.queries.all()
    assert "not fetched yet" in post(ada, "/queries", query="numbat", keep="1")
    (query,) = shelf.fetcher.queries.all()
    post(ada, "/queries", forget=query.id)
    assert not shelf.fetcher.queries.all()


def test_a_search_is_saved_with_its_addresses(ada, shelf, post):
    saved = Standing(shelf.context.store, SavedSearch)
    form = {"search": "q=dauer&category=topic:Ageing&page=3", "name": "Dauer"}
    assert "is not an e-mail address" in post(ada, "/searches", 400, emails="ada", **form)
    assert "Topic: Ageing" in post(ada, "/searches", emails="Ada <ada@example.org>", **form)
    assert "already" in post(ada, "/searches", 400, **form)
    (search,) = saved.all()
    assert search.parameters == [["q", "dauer"], ["category", "topic:Ageing"]]
    post(ada, "/searches", saved=search.id, emails="ada@example.org; bob@example.org")
    told = saved.get(search.id).told
    assert told["ada@example.org"] == search.created < told["bob@example.org"]
    post(ada, "/searches", saved=search.id, remove="1")
    assert not saved.all()
