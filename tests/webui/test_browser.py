"""The main journeys, in Chromium."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=60_000)


@pytest.mark.parametrize("scripts", [True, False])
def test_from_the_map_down_to_a_paper_and_back(visit, trained, scripts):
    page, hosts = visit(trained, java_script_enabled=scripts), set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    page.goto("/")
    page.locator(".map.wide").get_by_role("link", name="Ageing").click()
    page.get_by_role("navigation", name="Tree").locator(".branches a").first.click()
    cluster = page.locator("h1").inner_text()
    page.get_by_label("Search the library").fill("screen")
    page.get_by_label("In one sentence").check()
    page.get_by_role("button", name="Search").click()
    page.wait_for_url(re.compile("q=screen"))
    page.get_by_label("A year, or a range of years").fill("2010 to 2018")
    page.get_by_role("button", name="Apply").click()
    page.get_by_text("Sort:").click()
    page.get_by_role("link", name="Newest").click()
    page.wait_for_url(re.compile("sort=date"))
    total = page.locator("#total").inner_text()
    page.locator(".title").first.click()
    expect(page.get_by_role("heading", name="Abstract")).to_be_visible()
    page.go_back()
    page.reload()
    expect(page.locator("h1")).to_have_text(cluster)
    expect(page.get_by_label("In one sentence")).to_be_checked()
    expect(page.get_by_label("Remove Year: 2010–2018")).to_be_visible()
    page.locator(".menu").get_by_text("Download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="RIS").click()
    assert download.value.path().read_text().count("TY  - ") == int(total.split()[0])
    assert len(hosts) == 1


def test_the_keyboard_reaches_the_box_and_its_suggestions(page):
    page.goto("/help")
    page.keyboard.press("/")
    page.keyboard.type("neurobi")
    expect(page.get_by_role("option").first).to_contain_text("Neurobiology")
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.keyboard.type("o")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Neurobiology")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()


def test_a_clicked_term_is_searched_for_and_an_opened_facet_stays_open(page):
    page.goto("/search")
    page.locator("[data-facet=Author] > summary").click()
    page.get_by_role("combobox").press_sequentially("autoph")
    page.get_by_role("option", name=re.compile("^autophagy$", re.I)).first.click()
    expect(page.locator(".papers mark").first).to_have_text("autophagy", ignore_case=True)
    expect(page.locator("[data-facet=Author]")).to_have_attribute("open", "")
    page.locator("[data-facet=Author] .choices a").first.click()
    expect(page.locator("[data-facet=Author] [aria-current]")).to_have_count(1)


@pytest.mark.parametrize(("width", "scheme"), [(380, "dark"), (1400, "light")])
def test_pages_fit_the_screen_and_axe_finds_nothing_serious(visit, awkward, width, scheme):
    page = visit(awkward, viewport={"width": width, "height": 800}, color_scheme=scheme)
    searches = ("/search?q=RNAi&category=topic:Ageing&year=2012-&size=3", "/search/clusters?category=topic:Ageing")
    for url in ("/", *searches, "/paper/paper-2", "/digest", "/abbreviations"):
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, url
        found = Axe().run(page).response["violations"]
        assert [(url, each["id"]) for each in found if each["impact"] in ("serious", "critical")] == []
