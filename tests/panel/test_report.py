"""The pages that stand beside the model."""

import re
import shutil
from html import unescape

import pytest
from playwright.sync_api import expect

import folkmoot
from folkmoot.core.language import is_traditional
from folkmoot.core.phrases import load_phrases
from tests.chat.server import Says
from tests.panel.cases import CLUB, argument, example, one_encoder, opinion, sit
from tests.report import test_browser
from tests.report.conftest import HOSTILE

browser, visit = test_browser.browser, test_browser.visit


@pytest.fixture(scope="module", params=["en", "zh"])
def written(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    asked = example(f"community.{request.param}")
    asked["claims"] = ["Punishment lowers cooperation"]
    with one_encoder():
        return folder, folkmoot.run_panel(asked, out=folder, model="local", max_iterations=1)


def opened(visit, folder, width):
    shutil.copy(folder / "panel.html", folder / "report.html")
    page = visit((folder,), width)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    return page


def bare(text):
    return re.sub(r"\W", "", text)


def test_both_pages_hold_the_whole_model(written):
    folder, model = written
    html = re.sub(r"<button.*?</button>|<[^>]+>", "", (folder / "panel.html").read_text("utf-8"))
    markdown = re.sub(r"\[\[.*?\]\]\(#.*?\)", "", (folder / "panel.md").read_text("utf-8"))
    said = [
        *model.hypothesis.goals,
        *(figure.shown for figure in model.reading.figures),
        *(claim.text for claim in model.claims),
        *(text for c in model.claims if c.trial for text in (c.reason, c.digest)),
        *(text for each in model.conflicts for text in (each.description, each.resolution)),
        *(text for each in model.agent_outputs for text in (each.conclusion, *each.suggestions)),
        *(use.source.title for use in model.library if use.source),
        *model.reading.missing,
    ]
    for page in (bare(unescape(html)), bare(unescape(markdown))):
        assert [text for text in said if bare(text) not in page] == []
        for _, lines in model.structure:
            assert bare(lines[-1])[:12] in page
    charts = re.findall(r"\]\((charts/.*?)\)", markdown)
    assert len(charts) == sum(claim.effect is not None for claim in model.claims) >= 3
    assert all((folder / chart).is_file() for chart in charts)


def test_a_reader_meets_the_verdict_first_and_can_open_what_it_rests_on(written, visit):
    folder, model = written
    page = opened(visit, folder, 360)
    verdict = page.locator(".tone-verdict")
    expect(verdict).to_be_in_viewport()
    expect(verdict).to_contain_text(f"{model.metadata.confidence:.2f}")
    expect(verdict).to_contain_text(str(sum(each.verdict == "holds" for each in model.claims)))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    planted = next(each for each in model.claims if each.text == "Punishment lowers cooperation")
    page.locator("li", has_text=planted.text).first.locator("button").click()
    for frozen in (planted.digest, planted.trial.world, "punishment = true"):
        expect(page.locator(":popover-open")).to_contain_text(frozen)
    for use in model.library:
        tag = page.locator(f"button.cite[popovertarget='entry-{use.id}']").first
        assert tag.get_attribute("class") == ("cite source" if use.source else "cite assumed")
    expect(page.locator("tr", has_text="public_pool_multiplier = 1.3")).to_contain_text("30%")


def test_a_chart_puts_the_interval_on_the_side_that_the_verdict_names(written, visit):
    folder, model = written
    page = opened(visit, folder, 1200)
    for claim in (each for each in model.claims if each.verdict in ("holds", "fails")):
        figure = page.locator("figure", has=page.locator(f"[popovertarget='test-{claim.id}']"))
        zone, mean = (figure.locator(f".mark-rect path >> nth={n}").bounding_box() for n in (0, 1))
        middle = mean["x"] + mean["width"] / 2
        within = zone["x"] <= middle <= zone["x"] + zone["width"] + 1
        assert within == (claim.verdict == "holds"), claim.id


@pytest.mark.usefixtures("models")
def test_words_stay_words_and_a_failed_expert_is_named(server, visit, tmp_path):
    def script(call):
        if call.data["expert"] == "culture":
            return Says("I would rather not.")
        texts = dict.fromkeys(("finding", "risk", "suggestion", "indicator"), HOSTILE)
        return opinion(HOSTILE, argument(HOSTILE[:70], **texts))

    hypothesis = {"assumptions": [f"# A village of 300 {HOSTILE}\n\n- x"], "goals": [HOSTILE]}
    sit(server, script, hypothesis, request={"claims": [HOSTILE]}, out=tmp_path / "out")
    page = opened(visit, tmp_path / "out", 360)
    assert page.locator("script, img, a, b").count() == 0
    expect(page.locator("blockquote").first).to_contain_text(HOSTILE)
    expect(page.locator("li", has_text=f"So says {HOSTILE}")).to_have_count(6)
    expect(page.locator(".warning")).to_contain_text("Culture")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    markdown = (tmp_path / "out" / "panel.md").read_text("utf-8")
    assert not re.search(r"<script|<img|(?<!\\)\[link\]|^- x", markdown, re.MULTILINE)


def test_mock_says_so_and_an_empty_library_is_a_gap(tmp_path):
    asked = {"hypothesis": CLUB, "claims": ["Punishment lowers cooperation"]}
    folkmoot.run_panel(asked, out=tmp_path, model="mock", max_iterations=1)
    assert "<title>MOCK: " in (tmp_path / "panel.html").read_text("utf-8")
    assert list(tmp_path.glob("charts/*.svg"))
    hypothesis = {"assumptions": ["石英的硬度高於長石"], "goals": ["磨製一塊透鏡"]}
    folkmoot.run_panel({"hypothesis": hypothesis}, out=tmp_path, model="mock")
    markdown = (tmp_path / "panel.md").read_text("utf-8")
    assert markdown.startswith("> **MOCK")
    assert is_traditional(markdown)
    assert "回測記錄" in markdown
    assert "沒有可供以下專家使用的條目" in markdown
    assert not list(tmp_path.glob("charts/*.svg"))


@pytest.mark.parametrize("package", ["folkmoot.panel.report", "folkmoot.panel.review"])
def test_both_languages_have_every_phrase_with_the_same_slots(package):
    english, chinese = (
        {
            key: set(re.findall(r"{\w+}", text))
            for key, text in load_phrases(package, language).items()
            if not key.endswith("-one")
        }
        for language in ("en", "zh")
    )
    assert english == chinese
