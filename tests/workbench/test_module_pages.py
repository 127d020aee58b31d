"""The catalogue of modules, and a world set up through its forms."""

import json
import re

from playwright.sync_api import expect

from tests.web.hosting import Server
from tests.web.studies.driving import body
from tests.workbench.pages import assert_accessible, signed_in, watched

POND = '''
from typing import Literal
from folkmoot.modules import EnvBase, tool

class PondEnv(EnvBase):
    """A pond <img src=x onerror=alert(1)>."""

    def __init__(self, depth: int, shore: Literal["sand", "reed"] = "sand",
                 fish: list[str] | None = None):
        super().__init__()
        self.depth = depth

    @tool(readonly=True, kind="observe")
    def get_depth(self) -> dict:
        """How deep it is."""
        return {"depth": self.depth}

    async def step(self, tick, t):
        if self.depth > 9:
            raise ValueError("The pond overflowed.")
'''


def test_a_world_is_set_up_checked_run_and_read(page, server):
    page.get_by_role("link", name="Modules").click()
    page.get_by_role("searchbox").fill("tokens pool")
    expect(page.get_by_role("listitem")).to_have_count(1)
    assert_accessible(page)
    page.get_by_role("link", name="Public goods").click()

    world = page.get_by_role("group", name="Public goods", exact=True)
    endowment, check = world.get_by_label("initial_endowment"), page.get_by_text("Validate")
    endowment.fill("0")
    check.click()
    expect(endowment).to_be_focused()
    expect(world.get_by_text("Give a whole number, at least 1.")).to_be_visible()
    endowment.fill("３７")
    agents = page.get_by_role("group", name="Public goods agent")
    agents.get_by_text("Parameters").click()
    agents.get_by_label("num_rounds").fill("3")
    agents.get_by_label("How many").fill("3")
    page.get_by_label("Another kind of agent").select_option("always_defect_agent")
    page.get_by_role("region", name="Agents").get_by_role("button", name="Add").click()

    page.get_by_role("button", name="Add a variant").click()
    variant = page.get_by_role("group", name="Variant 1")
    variant.get_by_label("name").fill("baseline")
    variant.get_by_label("Parameter").select_option("public_goods_env.punishment")
    variant.get_by_label("Value").select_option("Yes")
    check.click()
    expect(page.get_by_role("alert")).to_contain_text("The baseline is the config itself")
    assert_accessible(page)
    variant.get_by_label("name").fill("punished")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Add a sweep").click()
    page.get_by_label("Parameter to sweep").select_option("public_goods_env.punishment_cost")
    page.get_by_label("Values, with").fill("0.5，2")
    page.get_by_role("button", name="Add an expected result").click()
    page.get_by_label("Metric").fill("contribution")
    page.get_by_label("Where").select_option("punished")
    page.get_by_label("At least").fill("1,000")
    page.get_by_label("Steps", exact=True).fill("3")
    page.get_by_label("Repeats").fill("2")
    page.get_by_label("Title").fill("Fines")
    page.reload()
    check.click()
    expect(page.get_by_text("Every module could be made")).to_be_visible()

    page.get_by_role("button", name="Run the world").dblclick()
    report = page.frame_locator("iframe").locator("body")
    expect(report).to_contain_text("punished")
    (work,) = [w for w in body(server.admin.get("/worlds"))["items"] if w["title"] == "Fines"]
    result = body(server.admin.get(f"/worlds/{work['id']}/result"))
    assert (result["settings"]["repeats"], result["settings"]["steps"]) == (2, 3)
    assert result["sweep"] == {"punishment_cost": ["0.5", "2"]}
    (expected,) = (each for each in result["expected"] if each["arm"] == "punished")
    assert (expected["expected_low"], expected["agrees"]) == (1000, False)
    written = next(server.home.glob(f"**/{work['id']}/init/init_config.json"))
    config = json.loads(written.read_text("utf-8"))
    assert config["env_modules"][0]["kwargs"]["initial_endowment"] == 37
    cast = [(each["agent_type"], each["kwargs"].get("num_rounds")) for each in config["agents"]]
    assert cast == [("public_goods_agent", 3)] * 3 + [("always_defect_agent", None)]


def test_every_built_in_world_is_in_chinese_and_valid_as_its_form_opens(page, server):
    page.get_by_role("button", name="中文").click()
    page.get_by_role("link", name="模块").click()
    worlds = body(server.admin.get("/modules"))["env_modules"]
    for at in range(len(worlds)):
        link = page.get_by_role("listitem").nth(at).get_by_role("link")
        expect(link).to_have_text(re.compile(r"^[一-鿿]+$"))
        link.click()
        page.get_by_role("button", name="校验").click()
        expect(page.locator(".notice strong")).to_have_text("所有模块都能用这些取值创建。")
        page.go_back()


def test_an_administrator_scans_in_a_world_whose_failure_is_shown(browser, tmp_path):
    (envs := tmp_path / "workspace" / "custom" / "envs").mkdir(parents=True)
    (envs / "pond.py").write_text(POND)
    with (
        Server(tmp_path / "home", "--workspace", tmp_path / "workspace") as server,
        watched(browser, server) as context,
    ):
        server.user("guest")
        page = signed_in(context, server, "guest")
        page.goto("/modules")
        expect(page.get_by_role("link", name="Trust game")).to_be_visible()
        expect(page.get_by_role("button", name="Rescan")).to_have_count(0)
        context.clear_cookies()

        page = signed_in(context, server)
        page.goto("/modules")
        page.get_by_role("button", name="Rescan the workspace").click()
        expect(page.get_by_text("Found 1 world and 0 agents")).to_be_visible()
        expect(page.get_by_text("A pond <img src=x onerror=alert(1)>.")).to_be_visible()
        page.get_by_role("link", name="Pond").click()
        expect(page.get_by_label("shore").get_by_role("option")).to_have_text(
            ["Default: sand", "sand", "reed"]
        )
        expect(page.get_by_role("region", name="Agents")).to_contain_text("needs no agents")
        page.get_by_role("button", name="Add a sweep").click()
        page.get_by_label("Parameter to sweep").select_option("pond_env.shore")
        expect(page.get_by_label("Values, with")).to_have_value("sand, reed")
        page.get_by_role("button", name="Remove: Sweep 1").click()
        run = page.get_by_role("button", name="Run the world")
        run.click()
        expect(page.get_by_label("depth")).to_be_focused()
        page.get_by_label("depth").fill("10")
        page.get_by_text("More parameters").click()
        page.get_by_label("fish").fill("[carp")
        page.get_by_text("More parameters").click()
        run.click()
        expect(page.get_by_text("This is not JSON.")).to_be_visible()
        page.get_by_label("fish").fill('["carp"]')
        run.click()
        expect(page.get_by_role("alert")).to_contain_text("The pond overflowed.")
        expect(page.get_by_role("button", name="Resume")).to_be_visible()
        assert_accessible(page)
