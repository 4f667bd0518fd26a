"""A curator's work in Chromium, from an empty library on."""

import re

import pytest
from playwright.sync_api import expect

from tests import samples
from webui.tokens import Tokens

RUN_MILLISECONDS = 300_000
AGEING = "/review?category=topic:Ageing&sort=probability"


@pytest.fixture(autouse=True, scope="module")
def patient():
    expect.set_options(timeout=60_000)


def ris(paper):
    lines = {"TY": "JOUR", "TI": paper.title, "AB": paper.abstract, "DO": paper.doi, "PY": paper.year, "ER": ""}
    return "".join(f"{tag}  - {value}\n" for tag, value in lines.items())


def shown(page):
    return page.locator(".desk-card").get_attribute("data-paper")


def press(page, key):
    """Gives the paper that was before the curator."""
    paper = shown(page)
    page.keyboard.press(key)
    expect(page.locator(f'.desk-card[data-paper="{paper}"]')).to_have_count(0)
    return paper


def all_saved(page):
    expect(page.locator("#tally")).to_contain_text("all saved")


def wait_for_run(page, runs):
    expect(page.get_by_role("heading", name="The last run Done", exact=True)).to_be_visible(timeout=RUN_MILLISECONDS)
    expect(page.get_by_role("group", name="History of runs").locator("tbody tr")).to_have_count(runs)


def test_from_an_empty_library_to_a_shorter_queue_with_only_the_site(visit, library, said):
    page = visit(library, "Ada")
    page.get_by_role("link", name="Desk", exact=True).click()
    page.get_by_role("link", name="Make a scheme").click()
    page.get_by_label("Name", exact=True).fill("Topic")
    page.get_by_role("textbox", name="Categories").fill(
        "\n".join(f"{name}: {', '.join(s)}" for name, s in samples.SEEDS.items())
    )
    page.get_by_role("button", name="Make the scheme").click()

    page.get_by_role("link", name="bring some papers").click()
    export = "\n".join(map(ris, samples.papers())).encode()
    page.get_by_label("Drop files here").set_input_files({"name": "a.ris", "mimeType": "text/plain", "buffer": export})
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("240 papers added")).to_be_visible()
    page.get_by_role("button", name="Sort the papers now").click()
    wait_for_run(page, 1)

    page.get_by_role("link", name="Go to the desk").click()
    page.get_by_role("link", name=re.compile("new this week in Ageing")).click()
    before, queue = int(page.locator("#left").inner_text()), page.url
    keys = "yyyyyyyynu" * 3
    answers = {press(page, key): {"y": "yes", "n": "no", "u": "unsure"}[key] for key in keys}
    all_saved(page)
    expect(page.locator("#left")).to_have_text(str(before - 30))

    page.get_by_role("link", name="Status").first.click()
    page.get_by_role("button", name="Run now").click()
    expect(page.get_by_role("button", name="Run now")).to_have_count(0)
    wait_for_run(page, 2)

    assert len(answers) == 30
    assert {paper: verdict.answer for (paper, _), verdict in said(library, "Ada").items()} == answers
    ageing = {paper["id"]: paper["categories"]["topic"] for paper in library.export(category="topic:Ageing")}
    assert all((paper in ageing) == (answer == "yes") for paper, answer in answers.items() if answer != "unsure")
    page.goto(queue)
    assert int(page.locator("#left").inner_text()) == len(ageing.keys() - answers.keys()) < before
    assert shown(page) not in answers


def test_note_undo_skip_and_not_ours_are_on_keys(visit, shelf, said):
    page = visit(shelf, "Keys")
    page.goto(AGEING)
    page.keyboard.press("c")
    page.keyboard.type("yes, no, unsure: see figure 2")
    page.keyboard.press("Enter")
    noted, skipped, aside, regretted = (press(page, key) for key in "usxy")
    page.keyboard.press("z")
    assert press(page, "n") == regretted
    all_saved(page)
    verdicts = {paper: (each.answer, each.note) for (paper, _), each in said(shelf, "Keys").items()}
    assert verdicts == {noted: ("unsure", "yes, no, unsure: see figure 2"), regretted: ("no", "")}
    assert shelf.search(ids=aside)["total"] == 0

    for paper in (regretted, aside, skipped, noted):
        page.keyboard.press("z")
        assert shown(page) == paper
    all_saved(page)
    assert not said(shelf, "Keys") and shelf.search(ids=aside)["total"] == 1


def test_answers_wait_out_an_outage_and_a_lost_reply(visit, shelf, said):
    page = visit(shelf, "Patient")
    page.goto("/review?category=topic:Development")

    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/review", lose_reply)
    papers = [press(page, key) for key in "yny"]
    expect(page.get_by_role("alert")).to_contain_text("Not saved yet")
    page.unroute_all(behavior="wait")
    all_saved(page)
    expect(page.locator("#trouble")).to_be_hidden()
    assert {paper for paper, _ in said(shelf, "Patient")} == set(papers)
    assert sum(ruling.author == "Patient" for ruling in shelf.context.store.decisions.rulings()) == 3


def test_two_curators_share_a_queue_and_lose_no_verdict(visit, shelf, said):
    pages = {name: visit(shelf, name) for name in ("Ann", "Bob")}
    for page in pages.values():
        page.goto("/review?category=topic:Neurobiology")
    given = {name: set() for name in pages}
    for _ in range(12):
        for name, page in pages.items():
            given[name].add(press(page, "y"))
    for name, page in pages.items():
        all_saved(page)
        assert {paper for paper, _ in said(shelf, name)} == given[name]
    assert len(given["Ann"] | given["Bob"]) == 24


def test_answers_given_while_signed_out_are_saved_after_signing_in_again(visit, shelf, said):
    page = visit(shelf, "Before")
    page.goto(AGEING)
    page.context.clear_cookies()
    paper = press(page, "y")
    expect(page.get_by_role("alert")).to_contain_text("Sign in again")
    tab = page.context.new_page()
    tab.goto("/sign-in")
    tab.get_by_label("Your token").fill(Tokens(shelf.folder).add("After"))
    tab.get_by_role("button", name="Sign in").click()
    all_saved(page)
    assert list(said(shelf, "After")) == [(paper, "Ageing")]


def test_a_queue_ends_and_offers_what_was_skipped(visit, shelf):
    page = visit(shelf, "Finisher")
    page.goto("/review?ids=paper-2+paper-5&on=topic:Development")
    skipped = press(page, "s")
    press(page, "n")
    all_saved(page)
    page.get_by_role("link", name="Go through the rest again").click()
    assert shown(page) == skipped
    expect(page.locator("#left")).to_have_text("1")


def test_teaching_by_number_keys_shows_the_accuracy(visit, shelf, said):
    page = visit(shelf, "Teacher")
    page.goto("/teach")
    expect(page.get_by_text("On papers drawn at random")).to_be_visible()
    for box in page.locator(".desk-card :checked").element_handles():
        page.keyboard.press(box.get_attribute("data-key"))
    page.keyboard.press("y")
    expect(page.get_by_role("alert")).to_contain_text("Tick a category")
    page.keyboard.press("2")
    paper = press(page, "y")
    all_saved(page)
    answers = {key: each.answer for key, each in said(shelf, "Teacher").items()}
    assert answers == {(paper, "Neurobiology"): "no", (paper, "Development"): "yes", (paper, "Ageing"): "no"}


def test_the_queue_works_without_javascript(visit, shelf, said):
    page = visit(shelf, "Plain", java_script_enabled=False)
    page.goto("/review?ids=paper-0+paper-3+paper-6&on=topic:Ageing")
    skipped = shown(page)
    page.get_by_role("button", name="Skip").click()
    judged = shown(page)
    page.get_by_role("button", name="Yes").click()
    assert shown(page) not in (skipped, judged) and list(said(shelf, "Plain")) == [(judged, "Ageing")]
    page.get_by_role("button", name="Undo").click()
    assert shown(page) == judged and not said(shelf, "Plain")


def test_many_are_ticked_marked_and_undone(visit, shelf, said):
    page = visit(shelf, "Many")
    page.goto("/search?q=gastrulation&size=5")
    page.get_by_text("Mark many").click()
    page.locator("#marking").get_by_label("Category").select_option("topic:Ageing")
    page.locator("#marking").get_by_role("button", name="No", exact=True).click()
    expect(page.get_by_role("alert")).to_have_text("Tick at least one paper first.")
    page.get_by_role("button", name="Tick this page").click()
    page.locator(".desk-pick").first.uncheck()
    page.locator("#marking").get_by_role("button", name="No", exact=True).click()
    expect(page.get_by_text("Ageing: “no” for 4 papers.")).to_be_visible()
    assert len(said(shelf, "Many")) == 4
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Undone, for 4 papers.")).to_be_visible()
    assert not said(shelf, "Many")


def test_seeds_are_counted_as_they_are_typed_and_a_refusal_keeps_them(visit, shelf):
    page = visit(shelf, "Designer")
    page.goto("/scheme?scheme=topic")
    page.get_by_label("Name").fill("ageing")
    page.get_by_label("Seed words").fill("Chaperone, zebrafish")
    hits = [f"Chaperone {shelf.search('chaperones')['total']}", "zebrafish 0"]
    expect(page.locator(".desk-hits li")).to_have_text(hits)
    page.get_by_role("button", name="Add the category").click()
    expect(page.get_by_role("alert")).to_contain_text("already")
    expect(page.get_by_label("Seed words")).to_have_value("Chaperone, zebrafish")


def test_a_dropped_pdf_becomes_the_full_text(visit, shelf, pdf):
    page = visit(shelf, "Dropper")
    page.goto("/paper/paper-9")
    dropped = page.evaluate_handle(
        """bytes => {
            const dropped = new DataTransfer();
            dropped.items.add(new File([new Uint8Array(bytes)], "paper.pdf"));
            return dropped;
        }""",
        list(pdf("tardigrade")),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.get_by_text("is now this paper’s full text")).to_be_visible()
    (paper,) = shelf.export("tardigrade")
    assert (paper["id"], paper["title"]) == ("paper-9", next(samples.papers(1, 9)).title)
    assert not paper.get("open_access")
