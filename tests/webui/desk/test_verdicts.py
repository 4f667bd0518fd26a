import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.paper import Paper
from tests import samples

HOSTILE = '=1+1 <script>alert("x")</script>\tand\na second line, with α'


def card(main):
    return dict(main.find_class("desk-card")[0].form_values())


def test_only_curators_reach_the_desk(client_of, shelf):
    reader = client_of(shelf)
    app = reader.application
    rules = [r for r in app.url_map.iter_rules() if app.view_functions[r.endpoint].__module__.startswith("webui.desk")]
    asked = [(method, rule.rule) for rule in rules for method in rule.methods & {"GET", "POST"}]
    open_to_all = [each for each in asked if reader.open(each[1], method=each[0]).status_code != 401]
    assert len(asked) > 30 and open_to_all == [("GET", "/status")]


def test_an_empty_form_is_refused_plainly_everywhere(ada):
    for rule in ada.application.url_map.iter_rules():
        is_ours = ada.application.view_functions[rule.endpoint].__module__.startswith("webui.desk")
        if is_ours and rule.rule != "/status/run":
            for method in rule.methods & {"GET", "POST"}:
                assert ada.open(rule.rule, method=method).status_code < 500, rule


def test_the_next_paper_is_another_before_the_index_has_the_verdict(client_of, shelf, read, monkeypatch):
    monkeypatch.setattr("webui.desk.backlog.SYNC_AFTER_SECONDS", 600)
    client = client_of(shelf, "Quick")
    first = card(read(client.get("/review?q=lethargus&on=topic:Ageing")))
    second = card(read(client.post("/review", data=first | {"answer": "no"}, follow_redirects=True)))
    assert second["paper"] != first["paper"]
    assert shelf.search("lethargus", reviewed="topic:Ageing")["total"] == 0
    assert client.get("/api/search?q=lethargus&reviewed=topic:Ageing").json["total"] == 1


def test_a_queue_shows_each_paper_once_and_counts_down(client_of, shelf, read):
    client, papers = client_of(shelf, "Thorough"), [f"paper-{number}" for number in range(220, 235)]
    page, seen = read(client.get("/review", query_string={"ids": " ".join(papers), "on": "topic:Neurobiology"})), []
    while page.find_class("desk-card"):
        assert page.get_element_by_id("left").text == str(len(papers) - len(seen))
        seen.append(card(page)["paper"])
        page = read(client.post("/review", data=card(page) | {"answer": "unsure"}, follow_redirects=True))
    assert sorted(seen) == papers


def test_a_verdict_reaches_readers_unasked(ada, shelf):
    verdict = {"paper": "paper-7", "tag": "topic:Ageing", "answer": "yes"}
    assert ada.post("/review", data=verdict, headers={"Accept": "application/json"}).json == {"saved": True}
    for _ in range(600):
        if shelf.search(ids="paper-7", category="topic:Ageing")["total"]:
            return
        time.sleep(0.1)
    pytest.fail("The verdict never became searchable.")


def test_curators_on_the_same_papers_at_once_lose_no_verdict(client_of, shelf, said):
    papers = [f"paper-{number}" for number in range(200, 210)]

    def work(name, answer):
        client = client_of(shelf, name)  # A site each, as if in two processes.
        for paper in papers:
            verdict = {"paper": paper, "tag": "topic:Development", "answer": answer, "ticket": "the same"}
            assert client.post("/review", data=verdict, headers={"Accept": "application/json"}).status_code == 200
        client.get("/desk")

    with ThreadPoolExecutor(2) as curators:
        list(curators.map(work, ("Ann", "Bob"), ("yes", "no")))
    assert len(said(shelf, "Ann")) == len(said(shelf, "Bob")) == 10
    assert shelf.search(ids=papers, disputed="topic:Development")["total"] == 10


def test_a_random_paper_hides_the_guess_and_counts_toward_the_honest_figure(client_of, shelf, read, said):
    client, drawn = client_of(shelf, "Teacher"), 0
    page = read(client.get("/teach"))
    for _ in range(10):
        form = page.find_class("desk-card")[0]
        if form.fields["via"] == "random":
            drawn += 1
            assert not form.xpath(".//*[@checked] | .//mark") and "%" not in form.text_content()
        answer = {"asked": list(samples.SEEDS), "in": samples.field_of(form.fields["paper"]), "answer": "these"}
        page = read(client.post("/review", data=card(page) | answer, follow_redirects=True))
    assert drawn and sum(each.via == "random" for each in said(shelf, "Teacher").values()) == 3 * drawn
    assert f"In {3 * drawn} verdicts" in read(client.get("/accuracy")).find_class("card")[0].text_content()


def test_all_of_a_search_is_marked_only_if_it_is_what_was_shown(client_of, shelf, post, said):
    client, total = client_of(shelf, "Bulk"), shelf.search("autophagy")["total"]
    form = {"search": "q=autophagy&page=2&size=5", "tag": "topic:Neurobiology", "answer": "no"}
    assert f"now finds {total} papers" in post(client, "/mark", 400, all=total - 1, **form)
    assert not said(shelf, "Bulk")
    post(client, "/mark", all=total, **form)
    assert len(said(shelf, "Bulk")) == total > 5


def test_a_papers_page_corrects_some_labels_and_says_nothing_of_the_rest(client_of, shelf, post, said):
    client = client_of(shelf, "Page")
    answers = {"category:Neurobiology": "no", "category:Ageing": "yes", "category:Development": ""}
    page = post(client, "/correct", paper="paper-12", scheme="topic", note="why", next="/paper/paper-12", **answers)
    assert "2 verdicts saved" in page and "why" in page
    assert {name: each.answer for (_, name), each in said(shelf, "Page").items()} == {
        "Neurobiology": "no",
        "Ageing": "yes",
    }
    assert [each["name"] for each in next(shelf.export(ids="paper-12"))["categories"]["topic"]] == ["Ageing"]


def test_a_page_from_before_a_merge_still_names_its_paper(client_of, shelf, post, said):
    shelf.add_records([Paper(pmid="555", title="A paper that will get an id of its own", origin="pubmed")])
    shelf.add_records([Paper(id="ours-1", pmid="555", title="A paper that will get an id of its own", origin="json")])
    post(client_of(shelf, "Late"), "/mark", paper="pmid-555", tag="topic:Ageing", answer="yes")
    assert list(said(shelf, "Late")) == [("ours-1", "Ageing")]


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"paper": "nothing"}, 404, "no paper"),
        ({"tag": "topic:Agein"}, 404, "Ageing"),
        ({"tag": ""}, 400, "Choose a category"),
        ({"answer": "perhaps"}, 400, "yes, no or unsure"),
        ({"note": "x" * 5001}, 400, "5,000"),
    ],
)
def test_a_verdict_that_cannot_be_used_says_why(client_of, shelf, post, said, change, status, words):
    form = {"paper": "paper-1", "tag": "topic:Ageing", "answer": "yes"} | change
    for path in ("/mark", "/review"):
        assert words in post(client_of(shelf, "Clumsy"), path, status, **form)
    assert not said(shelf, "Clumsy")


def test_a_form_leads_only_to_this_site(ada):
    form = {"paper": "paper-4", "tag": "topic:Development", "answer": "yes"}
    assert ada.post("/mark", data=form | {"next": "//example.org/"}).location == "/desk"
    assert ada.post("/review", data=form | {"queue": "//example.org/review?"}).location == "/desk"


def test_not_ours_leaves_the_counts_stays_out_and_comes_back(ada, shelf, post, read):
    def sizes():
        return shelf.search()["total"], sum(root["size"] for root in shelf.tree())

    before = sizes()
    post(ada, "/mark", paper="paper-30", answer="not ours", note="a fungus")
    assert shelf.add_records(samples.papers(1, 30)).excluded == 1
    assert sizes() == (before[0] - 1, before[1] - 1)
    assert "a fungus" in read(ada.get("/not-ours")).text_content()
    assert "Bring it back" in read(ada.get("/paper/paper-30")).text_content()
    assert "1 paper brought back" in post(ada, "/bring-back", paper="paper-30")
    assert sizes() == before


def test_the_team_sees_disagreements_and_doubts_until_they_are_settled(client_of, shelf, post, read):
    cy, di = client_of(shelf, "Cy"), client_of(shelf, "Di")

    def listed(address):
        return [item.text_content() for item in read(cy.get(address)).xpath('.//li[a[@href="/paper/paper-40"]]')]

    question = {"paper": "paper-40", "tag": "topic:Ageing"}
    post(cy, "/mark", answer="unsure", note=HOSTILE, **question)
    assert HOSTILE in listed("/team?list=unsure")[0]
    post(di, "/mark", answer="yes", **question)
    assert not listed("/team?list=unsure") and not listed("/team")
    post(cy, "/mark", answer="no", **question)
    assert all(name in listed("/team")[0] for name in ("Cy", "Di"))
    post(di, "/mark", answer="no", **question)
    assert not listed("/team")


def test_exported_verdicts_are_read_back_whole(ada, shelf, library, client_of, post):
    post(ada, "/mark", paper="paper-41", tag="topic:Ageing", answer="unsure", note=HOSTILE)
    table = ada.get("/verdicts.tsv").data
    assert b"\t=1+1" not in table and b'"=1+1' not in table
    library.schemes.write_text("topic", samples.SCHEME)
    library.add_records(Paper.from_json(paper) for paper in shelf.export())
    other = client_of(library, "Someone else")
    assert "verdicts stored" in post(other, "/verdicts", file=(io.BytesIO(table), "verdicts.tsv"), about="topic")
    assert sorted(other.get("/verdicts.tsv").text.split("\n")) == sorted(table.decode().split("\n"))


def test_a_bare_list_is_imported_and_its_unknown_papers_are_named(client_of, shelf, post, said):
    file = io.BytesIO(b"PMID\r\n90000050\r\n123456\r\n"), "list.txt"
    assert "123456" in post(client_of(shelf, "Lister"), "/verdicts", file=file, about="topic:Ageing", answer="no")
    assert said(shelf, "Lister")["paper-50", "Ageing"].answer == "no"
