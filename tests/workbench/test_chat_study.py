"""A study with a chat model, in which every text that comes from outside holds a script."""

import threading

from playwright.sync_api import expect

from tests.chat.server import Says, ScriptedServer, error
from tests.chat.studies import MODEL
from tests.commands.driving import ARTICLE, QUESTION
from tests.needs import local_judge
from tests.web.studies.driving import LAST_NAME, alone
from tests.workbench.pages import assert_accessible, signed_in, watched
from tests.workbench.test_graph import drawn, until

SCRIPT = "<img src=x onerror=alert()><script>alert()</script>"
OPENING = "The study shows this"


class Model:
    def __init__(self):
        self.refuses, self.opening = True, OPENING
        self.may_read_on, self.may_write = threading.Event(), threading.Event()

    def __call__(self, call):
        if self.refuses:
            return error(401, f"Wrong key {SCRIPT}")
        said = call.answer()
        match call.data["task"]:
            case "find_mentions" if LAST_NAME in call.prompt:
                self.may_read_on.wait(300)
            case "choose_tool":
                said["step"]["reflection"] = SCRIPT
            case "plan_outline":
                said["chapters"][0]["title"] += f" {SCRIPT}"
            case "interview":
                said["reply"]["answer"] += f" {SCRIPT}"
            case "write_findings":
                self.may_write.wait(300)
                for sentence in said["sentences"]:
                    sentence["text"] = sentence["text"].replace(OPENING, self.opening)
        return Says(said)


def assert_stays_text(part):
    expect(part).to_contain_text(SCRIPT)
    assert part.page.locator("body script, img[src=x], [onerror]").count() == 0


def test_a_chat_models_work_shows_as_it_comes_and_scripts_stay_text(browser, tmp_path):
    local_judge()
    script = Model()
    with (
        ScriptedServer(script) as model,
        alone(tmp_path / "home", "--model", MODEL, env=model.environment) as server,
        watched(browser, server, allowed="status of 502") as context,
    ):
        page = signed_in(context, server)
        upload(page)
        expect(page.locator(".study-work")).to_contain_text(f"Text goes to {model.host}")
        assert model.calls == []
        assert_accessible(page)
        page.get_by_role("button", name="Read the documents").click()
        expect(page.get_by_role("alert")).to_contain_text("Failed")
        expect(page.get_by_role("alert")).to_contain_text("Ask an administrator")
        assert_accessible(page)
        script.refuses = False
        page.get_by_role("button", name="Resume").click()
        try:
            watch_the_graph_grow(page, script)
            cast_and_start(page)
            watch_the_chapters(page, script)
        finally:
            script.may_read_on.set()
            script.may_write.set()

        page.get_by_role("link", name="Ask questions").click()
        page.get_by_role("button", name="Interview one person").click()
        page.get_by_label("Question").fill("What do you think of the plan?")
        page.keyboard.press("Enter")
        # The server takes no spoken reply that holds markup.
        expect(page.get_by_role("alert")).to_contain_text("The model did not answer")
        expect(page.get_by_label("Question")).to_have_value("What do you think of the plan?")
        assert_accessible(page)
        page.get_by_role("link", name="Studies").click()
        assert_stays_text(page.locator(".studies h2"))


def upload(page):
    text = ARTICLE.read_text("utf-8").replace("\n\n", f"\n\n{SCRIPT}\n\n")
    file = {"name": f"{SCRIPT}.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_role("link", name="New study").click()
    page.locator("input[type=file]").set_input_files(file)
    assert_stays_text(page.locator(".chosen-files"))
    page.get_by_label("Question", exact=True).fill(f"{QUESTION} {SCRIPT}")
    page.get_by_text("More options").click()
    page.get_by_label("Principals, at most").fill("3")
    page.get_by_role("button", name="Read the documents").click()
    assert_stays_text(page.locator(".study-title"))


def watch_the_graph_grow(page, script):
    """The model holds back the last passage, so what is drawn is from the others."""
    page.locator(".graph-name").first.wait_for()
    expect(page.locator(".state-chip")).to_have_text("At work")
    last = page.locator(".graph").get_by_role("listitem").filter(has_text=LAST_NAME)
    page.get_by_role("button", name="List", exact=True).click()
    expect(page.locator(".graph").get_by_role("listitem").first).to_be_visible()
    expect(last).to_have_count(0)
    early = drawn(page, "cy.nodes().map(node => node.id())")
    script.may_read_on.set()
    expect(last).to_have_count(1)
    until(page, f"cy.nodes('[id ^= \"ent-\"]').some(node => !{early}.includes(node.id()))")


def cast_and_start(page):
    expect(page.get_by_role("link", name="Review the cast")).to_be_visible()
    page.locator(".study-work").get_by_role("button", name="Source").first.click()
    assert_stays_text(page.locator("dialog blockquote"))
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Review the cast").click()
    expect(page.locator(".cast-summary")).to_have_count(3)
    page.locator(".cast-summary").first.click()
    page.get_by_label("Persona").fill(SCRIPT)
    assert_stays_text(page.locator(".cast-summary").first)
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("People in the crowd").fill("200")
    page.get_by_label("Rounds in a run").fill("4")
    page.get_by_label("Runs of each variant").fill("2")
    page.get_by_role("button", name="Save changes").click()
    expect(page.locator(".cast-foot")).to_contain_text("model calls")
    page.get_by_role("button", name="Start the run").click()
    page.get_by_role("link", name="Read the report").click()


def watch_the_chapters(page, script):
    first = page.locator(".chapters > div").first
    expect(first.locator("h4")).to_contain_text("Writing")
    expect(first.locator("li", has_text="Overview")).to_be_visible()
    assert_stays_text(first.locator("ol"))
    assert_stays_text(page.locator(".voice", has_text=SCRIPT).first)
    assert_accessible(page)

    script.may_write.set()
    report = page.locator("article.document")
    expect(page.locator(".state-chip")).to_have_text("Finished")
    expect(report).to_contain_text(OPENING)
    assert_accessible(page)

    script.opening = "The runs show this"
    first.get_by_role("button", name="Write again").dblclick()
    expect(report).to_contain_text(script.opening)
    expect(report).to_contain_text(OPENING)  # The other chapter stays as it was.
    expect(page.locator(".state-chip")).to_have_text("Finished")
    # The failed reading, its resumption, the run, and one retry.
    expect(page.locator(".study-log li", has_text="Waiting to start")).to_have_count(4)
