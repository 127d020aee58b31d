"""The expert panel, from a hypothesis to its report."""

import json
import re

from playwright.sync_api import expect

from tests.web.studies.driving import body
from tests.workbench.pages import assert_accessible, signed_in, watched

SCRIPT = "A village of 300 people <img src=x onerror=alert(1)>"


def test_a_hypothesis_becomes_a_report_that_can_be_kept_and_deleted(browser, server):
    client = server.user("convener")
    with watched(browser, server) as context:
        page = signed_in(context, server, "convener")
        page.get_by_role("link", name="Panel").click()
        expect(page.get_by_text("No runs yet")).to_be_visible()
        start = page.get_by_role("button", name="Convene the panel")
        start.click()
        expect(page.get_by_label("Assumptions")).to_be_focused()
        expect(page.get_by_text("Give at least one goal.")).to_be_visible()
        assert_accessible(page)

        page.get_by_label("Assumptions").fill(f"1. {SCRIPT}\n\n- 1.5 tonnes of grain are stored")
        page.get_by_label("Goals").fill("Everyone survives")
        page.reload()
        page.get_by_text("More options").click()
        page.get_by_label("Your own claims").fill("Punishment raises cooperation")
        page.get_by_label("Iterations").fill("１")
        page.get_by_label("Seed").fill("7")
        page.get_by_label("Language of the report").select_option("zh")
        with server.busy():
            start.dblclick()
            expect(page.get_by_role("heading", level=1)).to_have_text(SCRIPT)
            expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.frame_locator("iframe").get_by_text("随机种子7").first).to_be_visible()
        assert_accessible(page)

        with page.expect_download() as saved:
            page.get_by_role("link", name="Download JSON").click()
        result = json.loads(saved.value.path().read_text("utf-8"))
        assert result["hypothesis"]["assumptions"] == [SCRIPT, "1.5 tonnes of grain are stored"]
        assert result["metadata"]["iterations"] == 1
        assert "Punishment raises cooperation" in [claim["text"] for claim in result["claims"]]
        with page.expect_download() as saved:
            page.get_by_role("link", name="Download Markdown").click()
        assert saved.value.suggested_filename == "panel.md"

        page.go_back()
        expect(page.get_by_label("Goals")).to_have_value("Everyone survives")
        expect(page.get_by_role("row", name=re.compile("Finished"))).to_have_count(1)
        assert body(client.get("/panels"))["total"] == 1
        page.get_by_role("button", name="Delete").click()
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        expect(page.get_by_text("No runs yet")).to_be_visible()
        assert body(client.get("/panels"))["total"] == 0


def test_in_chinese_it_is_refused_stopped_and_resumed(page, server):
    page.get_by_role("button", name="中文").click()
    page.set_viewport_size({"width": 800, "height": 900})
    page.goto("/panel/runs/gone")
    expect(page.get_by_role("alert")).to_contain_text("找不到此内容")
    page.get_by_role("main").get_by_role("link", name="专家组").click()
    page.get_by_role("button", name="填入示例").click()
    page.get_by_text("更多选项").click()
    page.get_by_label("最多迭代轮数").fill("1")
    model = page.get_by_label("模型")
    model.fill("local:elsewhere")
    model.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("无法使用")
    model.fill("")
    with server.busy():
        model.press("Enter")
        page.get_by_role("button", name="停止").press("Enter")
        expect(page.get_by_text("任务已停止。")).to_be_visible()
    expect(page.get_by_role("button", name="继续")).to_be_focused()
    expect(page.get_by_role("button", name="继续")).to_be_enabled()
    assert_accessible(page)
    page.keyboard.press("Enter")
    report = page.frame_locator("iframe")
    expect(report.get_by_role("heading", level=1)).to_contain_text("1000人社区")
