"""From upload to survey in each language, as an analyst would: the test calls no API itself."""

import csv
import re
import zipfile
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.commands.driving import ARTICLE, QUESTION
from tests.workbench.pages import assert_accessible, signed_in, watched

_LABELS = {
    "locale": ("en-GB", "zh-CN"),
    "article": (ARTICLE, ARTICLE.with_name("article.zh.md")),
    "asked": (QUESTION, "市民会如何看待老城区禁行私家车？"),
    "draft": ("We are sorry. Every trader will be repaid.", "我们深表歉意，将全额补偿每一位商户。"),
    "poll": ("Do you support the ban?", "你支持禁行吗？"),
    "studies": ("Studies", "研究"),
    "none": ("No studies yet", "还没有研究"),
    "new": ("New study", "新建研究"),
    "question": ("Question", "问题"),
    "read": ("Read the documents", "读取资料"),
    "to_cast": ("Review the cast", "查看角色"),
    "source": ("Source", "原文"),
    "variants": ("Variants", "方案"),
    "add": ("Add a variant", "添加方案"),
    "name": ("Name", "名称"),
    "statement": ("Statement, word for word", "声明全文"),
    "settings": ("Settings", "设置"),
    "crowd": ("People in the crowd", "人群规模"),
    "rounds": ("Rounds in a run", "每次推演的轮数"),
    "repeats": ("Runs of each variant", "每个方案的推演次数"),
    "save": ("Save changes", "保存修改"),
    "plan": ("6 runs · 200 people · 8 rounds", "6 次推演 · 200 人 · 8 轮"),
    "free": ("Costs nothing", "不产生费用"),
    "start": ("Start the run", "开始推演"),
    "ended": ("3 of 3 runs", "已完成 3 / 3 次"),
    "queued": ("Waiting to start", "等待开始"),
    "to_report": ("Read the report", "阅读报告"),
    "download": ("Download the report", "下载报告"),
    "compare": ("Compare variants", "方案对比"),
    "to_inquire": ("Ask questions", "继续追问"),
    "interview": ("Interview one person", "个人访谈"),
    "survey": ("Survey a group", "群体问卷"),
    "send": ("Run the survey", "开始调查"),
    "csv": ("Download as CSV", "下载 CSV"),
    "export": ("Export", "导出"),
    "delete": ("Delete", "删除"),
    "cancel": ("Cancel", "取消"),
    "gone": ("There is no such study", "找不到这项研究"),
}


class Analyst:
    def __init__(self, page, say):
        self.page, self.say = page, say
        self.work = page.locator(".study-work")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def download(self, name):
        with self.page.expect_download() as download:
            self.link(name).click()
        return download.value.path()

    def upload(self):
        page, say = self.page, self.say
        expect(page.get_by_text(say.none)).to_be_visible()
        assert_accessible(page)
        self.link(say.new).click()
        page.locator("input[type=file]").set_input_files(say.article)
        self.fill(say.question, say.asked)
        assert_accessible(page)
        self.button(say.read).dblclick()
        page.wait_for_url("**/evidence")
        page.reload()
        expect(self.link(say.to_cast)).to_be_visible()

    def open_a_passage(self):
        page, say = self.page, self.say
        cite = self.work.get_by_role("button", name=say.source).first
        expect(cite).to_be_visible()
        assert_accessible(page)
        cite.click()
        assert page.locator("dialog mark").inner_text() in say.article.read_text("utf-8")
        assert_accessible(page)
        page.go_back()
        expect(page.locator("dialog")).to_have_count(0)
        expect(cite).to_be_focused()

    def edit_the_cast(self):
        page, say = self.page, self.say
        self.link(say.to_cast).click()
        self.work.locator(".tabs").get_by_role("button", name=say.variants).click()
        self.button(say.add).dblclick()
        self.fill(say.name, "sorry")
        self.fill(say.statement, say.draft)
        page.reload()
        expect(page.get_by_label(say.statement)).to_have_value(say.draft)
        assert_accessible(page)
        self.button(say.settings).click()
        for label, number in ((say.crowd, "200"), (say.rounds, "8"), (say.repeats, "3")):
            self.fill(label, number)
        self.button(say.save).dblclick()
        expect(page.locator(".cast-foot")).to_contain_text(say.plan)
        expect(page.locator(".cast-foot")).to_contain_text(say.free)
        assert_accessible(page)

    def start_in_every_way(self):
        page, say = self.page, self.say
        # A tab that hears no news still offers Start after the run has begun.
        other = page.context.new_page()
        other.route("**/events?*", lambda route: None)
        other.goto(page.url)
        late_start = other.get_by_role("button", name=say.start)
        expect(late_start).to_be_visible()
        self.button(say.start).dblclick()
        page.wait_for_url("**/run")
        late_start.click()
        other.wait_for_url("**/run")
        other.close()
        page.reload()
        page.go_back()
        expect(page.get_by_label(say.crowd)).to_have_value("200")
        expect(self.button(say.start)).to_have_count(0)
        page.go_forward()
        expect(page.get_by_text(say.ended)).to_have_count(2)
        expect(page.locator(".state-chip.done")).to_be_visible()
        expect(page.locator(".action-head").first).to_be_visible()
        page.locator(".study-log summary").click()
        # One sitting read the documents, and one ran.
        expect(page.locator(".study-log li", has_text=say.queued)).to_have_count(2)
        log = page.locator(".study-log ol").inner_text().replace("sorry", "").replace("mock", "")
        assert "--" not in log
        assert say.locale == "en-GB" or not re.search("[a-z]{2}", log)
        assert_accessible(page)
        page.locator(".study-log summary").click()

    def read_the_report(self):
        page, say = self.page, self.say
        self.link(say.to_report).click()
        verdict = page.locator(".tone-verdict").first
        expect(verdict).to_be_visible()
        expect(page.locator(".charts img").first).not_to_have_js_property("naturalWidth", 0)
        assert_accessible(page)
        verdict.get_by_role("button").first.click()
        expect(page.locator("dialog .cited-text")).to_contain_text(re.compile(r"\d"))
        page.keyboard.press("Escape")
        page.locator("button.origin.measured").first.click()
        expect(page.locator("dialog .origin.measured")).to_be_visible()
        expect(page.locator("dialog .cited-text")).to_contain_text("docs/backtests.md")
        page.keyboard.press("Escape")
        assert say.asked in self.download(say.download).read_text("utf-8")
        self.button(say.compare).click()
        expect(page.locator(".comparison tr", has_text="sorry")).to_contain_text(say.draft)
        expect(page.locator(".whisker svg")).to_have_count(1)
        # The line of zero is drawn in the cell's middle, and the interval about the picture's.
        boxes = [page.locator(f".whisker{part}").bounding_box() for part in (":has(svg)", " svg")]
        cell, picture = (box["x"] + box["width"] / 2 for box in boxes)
        assert abs(cell - picture) < 1
        assert_accessible(page)

    def inquire(self):
        page, say = self.page, self.say
        answers, question = page.locator(".exchanges article"), self.work.get_by_label(say.question)
        self.link(say.to_inquire).click()
        question.fill(say.asked)
        question.press("Enter")
        expect(answers.locator("p").first).not_to_be_empty()
        assert_accessible(page)

        self.button(say.interview).click()
        question.fill(say.poll)
        question.press("Enter")
        expect(answers.locator(".spoken")).not_to_be_empty()
        assert_accessible(page)

        self.button(say.survey).click()
        group = page.locator(".survey-groups label").first
        group.click()
        question.fill(say.poll)
        self.button(say.send).dblclick()
        expect(question).to_be_empty()
        page.reload()
        expect(answers.locator("tbody th")).to_have_text([group.inner_text()])
        assert_accessible(page)
        with self.download(say.csv).open(encoding="utf-8-sig", newline="") as file:
            _, first, *_ = csv.reader(file)
        shown = answers.locator("td strong").first.inner_text()
        assert float(shown.rstrip("%")) == pytest.approx(100 * float(first[3]), abs=0.51)

    def retest_an_edited_copy(self):
        page, say = self.page, self.say
        page.locator(".steps").get_by_role("link", name="Cast").click()
        self.work.locator(".tabs").get_by_role("button", name=say.variants).click()
        page.locator(".cast-summary").click()
        self.button("Edit a copy").click()
        expect(page.get_by_label(say.name, exact=True)).to_have_value("sorry-2")
        expect(page.get_by_label(say.statement)).to_have_value(say.draft)
        self.fill(say.statement, "We are sorry. The traders are to blame.")
        self.button(say.save).click()
        self.button(say.start).click()
        self.link(say.to_report).click()
        self.button(say.compare).click()
        leads = []
        for against, other in (("sorry-2", "sorry"), ("sorry", "sorry-2")):
            page.get_by_label("Compared with").select_option(against)
            expect(page.locator(".comparison thead")).to_contain_text(re.compile(f"{against}[^-]"))
            row = page.locator(".comparison tr").filter(has=page.get_by_text(other, exact=True))
            leads.append(float(row.locator("td strong").last.inner_text().replace("−", "-")))
        assert leads[0] == -leads[1] != 0
        expect(page.locator(".edits del")).to_have_text("Every trader will be repaid.")
        expect(page.locator(".edits ins")).to_have_text("The traders are to blame.")
        assert_accessible(page)

    def export_and_delete(self):
        page, say = self.page, self.say
        other = page.context.new_page()
        other.goto(page.url)
        self.link(say.studies).click()
        expect(page.locator(".studies li h2")).to_have_text([say.asked])
        assert_accessible(page)
        with zipfile.ZipFile(self.download(say.export)) as archive:
            assert "study/report.html" in archive.namelist()
        self.button(say.delete).click()
        self.button(say.cancel).click()
        self.button(say.delete).click()
        assert_accessible(page)
        page.locator("dialog").get_by_role("button", name=say.delete).click()
        expect(page.get_by_text(say.none)).to_be_visible()
        expect(other.get_by_text(say.gone)).to_be_visible()


@pytest.mark.parametrize(("column", "language"), [(0, "en"), (1, "zh")])
def test_an_analyst_goes_from_upload_to_survey(browser, server, column, language):
    say = SimpleNamespace(**{key: both[column] for key, both in _LABELS.items()})
    server.user(f"analyst-{language}")
    with watched(browser, server, say.locale) as context:
        analyst = Analyst(signed_in(context, server, f"analyst-{language}"), say)
        analyst.upload()
        analyst.open_a_passage()
        analyst.edit_the_cast()
        analyst.start_in_every_way()
        analyst.read_the_report()
        analyst.inquire()
        if language == "en":  # Another run would show nothing more in Chinese.
            analyst.retest_an_edited_copy()
        analyst.export_and_delete()
