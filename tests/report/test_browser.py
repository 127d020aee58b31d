import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import program
from tests.report.conftest import HOSTILE
from tests.study.cases import CHINESE, ENGLISH

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report as a colleague would: the one file, and no network."""
    context = browser.new_context(offline=True)
    sent, requests, complaints = tmp_path / "sent.html", [], []

    def open_report(study, width):
        shutil.copy(study[0] / "report.html", sent)
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(sent.as_uri())
        return page

    yield open_report
    context.close()
    assert requests == [sent.as_uri()]
    assert complaints == []


@pytest.mark.parametrize(
    ("language", "words", "place", "width"),
    [
        ("english", ENGLISH, "notice.pdf, page 2", 1200),
        ("chinese", CHINESE, "公告.pdf，第2页", 360),
    ],
)
def test_a_click_shows_the_passage_in_place(visit, request, language, words, place, width):
    page = visit(request.getfixturevalue(language), width)
    citation = page.locator("blockquote button.source").first
    citation.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    citation.click()
    note = page.locator(":popover-open")
    expect(note).to_contain_text(words["passages"][1])
    expect(note).to_contain_text(place)
    expect(note).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == scrolled
    page.keyboard.press("Escape")
    expect(note).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("figure svg").count() == 5


@pytest.mark.parametrize(("language", "width"), [("en", 360), ("zh", 1200)])
def test_a_decision_fits_the_screen_and_leads_to_its_contrast(visit, compared, language, width):
    page = visit(compared[language], width)
    expect(page.locator(".tone-verdict")).to_be_in_viewport(ratio=1)
    page.locator(".tone-verdict button").click()
    expect(page.locator(":popover-open")).to_contain_text("dif-apology.baseline.margin")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_judgement_leads_on_to_its_passage(visit, english):
    page = visit(english, 1200)
    page.locator("main button.inferred").first.click()
    page.locator(":popover-open button.source").click()
    expect(page.locator("#src-0")).to_be_in_viewport(ratio=1)


def test_origins_differ_without_colour(visit, english):
    looks = visit(english, 1200).eval_on_selector_all(
        ".legend .cite",
        "tags => tags.map(getComputedStyle).map(look => look.borderRadius + look.borderStyle)",
    )
    assert len(set(looks)) == 4


def test_hostile_text_stays_text(visit, hostile):
    page = visit(hostile, 360)
    assert page.locator("script, img, a, iframe").count() == 0
    for place in ("h1", "blockquote", "figcaption", "th", ".note"):
        assert any(HOSTILE in text for text in page.locator(place).all_text_contents())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
