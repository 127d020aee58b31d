"""A run that is too long to end during the test: its timeline, and every way that it can halt."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.web.studies.driving import Study, alone, kill_worker
from tests.workbench.pages import assert_accessible, signed_in, watched

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="workers are found in /proc")


def another_run_ends(page):
    count = page.locator(".bands figcaption .hint")
    expect(count).not_to_have_text(count.inner_text())


def test_the_timeline_stays_put_and_a_dead_worker_offers_resume(browser, tmp_path):
    with (
        alone(tmp_path / "home") as server,
        watched(browser, server, allowed="net::ERR_") as context,
    ):
        study = Study(server.admin, crowd=36_000, rounds=48, repeats=2000).cast()
        page = signed_in(context, server)
        page.goto(f"{study.path}/run?show=all&layout=workbench")
        page.get_by_role("button", name="Start the run").click()
        lane = page.get_by_role("listbox", name="Microblog")
        expect(lane.locator(".action-head").first).to_be_visible()

        lane.evaluate("list => list.scrollTop = 500_000")
        expect(lane.locator("[aria-posinset='5320'] .action-head")).to_be_visible()
        another_run_ends(page)
        assert lane.evaluate("list => list.scrollTop") == 500_000

        kill_worker(server)
        expect(page.get_by_role("alert")).to_contain_text("Interrupted")
        assert_accessible(page)
        page.get_by_role("button", name="Resume").press("Enter")
        another_run_ends(page)
        expect(page.get_by_role("button", name="Pause")).to_be_focused()
        expect(page.get_by_role("button", name="Pause")).to_be_enabled()
        assert_accessible(page)
        page.keyboard.press("Enter")
        expect(page.locator(".state-chip")).to_have_text("Paused")
        assert lane.evaluate("list => list.scrollTop") == 500_000

        reach_the_last_action_by_keyboard(page, lane, study)
        choose_a_round(page, lane)

        server.kill()
        expect(page.get_by_role("alert")).to_contain_text("The server is not answering")
        assert_accessible(page)
        server.start()
        page.get_by_role("link", name="Cast").click()
        proposal = page.get_by_label("To support is to be in favour of")
        expect(proposal).to_be_disabled()
        page.get_by_role("button", name="Stop").click()
        expect(proposal).to_be_enabled()
        assert study.sittings() == 3


def reach_the_last_action_by_keyboard(page, lane, study):
    assert study.get("/timeline")["total"] > 100_000
    total = study.get("/actions", platform="microblog", limit=1)["total"]
    (last,) = study.get("/actions", platform="microblog", offset=total - 1)["items"]
    lane.press("End")
    expect(lane.locator(f"[aria-posinset='{total}'] .action-head")).to_be_visible()
    assert page.locator(".action").count() < 50
    lane.press("Enter")
    expect(page.locator("dialog .cited-text")).to_have_text(
        study.get("/cite", id=last["id"])["text"]
    )
    assert_accessible(page)

    page.get_by_role("link", name="Show in the timeline").press("Enter")
    page.wait_for_url(re.compile(f"row={last['row']}"))
    page.reload()
    expect(page.locator(".action.cited")).to_be_in_viewport()
    expect(page.locator(".action.cited")).to_have_attribute("aria-posinset", str(total))


def choose_a_round(page, lane):
    page.get_by_role("slider", name="Round").fill("20")
    chosen = lane.locator("[aria-selected=true]")
    expect(chosen).to_contain_text("Round 20 ")
    lane.press("ArrowUp")
    expect(chosen).to_contain_text("Round 19 ")
