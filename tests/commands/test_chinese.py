"""Whoever works on a Chinese study meets no English in the terminal, but for what they type."""

import json
import re
import shutil
from contextlib import chdir

import pytest

import folkmoot
from folkmoot.cli.messages import in_chinese
from tests.commands.driving import EXAMPLES

QUESTION = "市民会如何看待电动自行车管理办法？"
SMALL = ("--crowd", 200, "--rounds", 12, "--repeats", 2, "--workers", 1, "--model", "mock")
RUN = ("run", "报道.md", "--ask", QUESTION, "--out", "研究", *SMALL)
DRAFT = ("--variant", "初稿=@草案.md")
# Options, commands, files, citations, and the keys and values of a file.
TYPED = re.compile(
    r"--[\w-]+|folkmoot \w+|\b[a-z]{2,4}-[^\s，。]+|\w*[./][\w./]+|MOCK|mock|TOML|\bid\b", re.ASCII
)


def english_in(said):
    return set(re.findall(r"[A-Za-z]{2,}", TYPED.sub("", said.out + said.err)))


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = tmp_path_factory.mktemp("policy")
    shutil.copy(EXAMPLES / "policy" / "article.zh.md", home / "报道.md")
    shutil.copy(EXAMPLES / "policy" / "draft.zh.md", home / "草案.md")
    draft = {"初稿": home / "草案.md"}
    size = {"crowd": 200, "rounds": 12, "repeats": 2, "workers": 1}
    folkmoot.run(
        home / "报道.md", ask=QUESTION, out=home / "研究", variants=draft, model="mock", **size
    )
    return home


@pytest.fixture
def home(original, tmp_path):
    with chdir(shutil.copytree(original, tmp_path / "home")):
        yield tmp_path / "home"


def test_the_policy_job_is_in_chinese_from_the_dry_run_to_the_check(home, cli):
    shutil.rmtree(home / "研究")
    told = [cli(*RUN, *DRAFT, "--dry-run", "--max-calls", 1), cli(*RUN, *DRAFT)]
    draft, scenario = home / "草案.md", home / "研究" / "scenario.toml"
    draft.write_text(draft.read_text("utf-8").replace("一千元", "五十元"), "utf-8")
    told.append(cli(*RUN, *DRAFT))
    riders = '\n[[segments]]\nname = "老城区的商户"\nshare = 0.05\nleaning = 0.2\n'
    scenario.write_text(scenario.read_text("utf-8") + riders, "utf-8")
    told += [
        cli(*RUN, *DRAFT),
        cli("interview", "研究", "老城区的商户", "你怎么看？", "--arm", "保持沉默"),
        cli("survey", "研究", "你支持吗？", "--option", "支持", "--option", "反对"),
        cli("ask", "研究", "哪一条招来的反对最多？"),
        cli("search", "研究", "充电"),
        cli("verify", "研究"),
    ]

    assert [english_in(said) for said in told] == [set()] * len(told)
    estimate, first, edited, widened, *_ = told
    assert "合计" in estimate.out
    assert re.search(r"^保持沉默 +\d", first.out, re.MULTILINE)
    assert "初稿：已解读文稿。" in edited.err
    assert "沿用基准方案已完成的推演。" in edited.err
    assert "老城区的商户（占人群的" in widened.err


@pytest.mark.parametrize(
    ("words", "mend", "typed"),
    [
        (("run", "无.md", *RUN[2:]), "无.md 不存在", ""),
        ((*RUN, "--variant", "初稿"), "名称=内容", "apology We are sorry"),
        ((*RUN, "--variant", "初稿=@无.md"), "无.md 不存在", ""),
        ((*RUN, "--drop", "初搞"), "可选：初稿", ""),
        ((*RUN, "--seed", 1), "不同之处是：随机种子", ""),
        ((*RUN, "--seed", "一"), "--seed 应为整数", ""),
        ((*RUN, "--sed", 1), "是想写 --seed 吗？", ""),
        ((*RUN, "--set", "activity=2"), "不得大于 1", "activity"),
        (RUN[:4], "需要 --out", "run"),
        (("interview", "研究", "张三", "你怎么看？"), "最接近的是", ""),
        (("interview", "研究", 0, "你怎么看？", "--arm", "终稿"), "可选：基准方案、初稿", ""),
        (("interview", "别处", 0, "你怎么看？"), "别处 里没有", ""),
        (("survey", "研究", "你支持吗？", "--option", "支持"), "个 --option", ""),
        (("ask", "研究", "？"), "问题是空的", ""),
        (("cite", "研究", "无"), "没有 '无' 这条引用", "cites"),
    ],
)
def test_a_likely_mistake_is_explained_in_chinese(home, cli, words, mend, typed):
    said = cli(*words, status=2)

    assert mend in said.err
    assert english_in(said) == set(typed.split())


@pytest.mark.parametrize(
    ("added", "told"),
    [
        ("[[segments]]\nname = 商户", r"第 \d+ 行第 8 列有误"),
        ('[[segments]]\nname = "商户"\nshar = 1', "shar：没有这个键；是想写“share”吗？"),
    ],
)
def test_a_broken_scenario_still_tells_its_language(home, cli, added, told):
    scenario = home / "研究" / "scenario.toml"
    scenario.write_text(f"{scenario.read_text('utf-8')}\n{added}\n", "utf-8")

    assert re.search(told, cli("simulate", scenario, "--out", "别处", status=2).err)


def test_nobody_recites_a_whole_draft_or_the_notes_on_their_casting(home):
    def asked(who, question):
        return folkmoot.interview("研究", who, question, arm="初稿", model="mock").answer

    results = json.loads((home / "研究" / "results.json").read_text("utf-8"))
    speaker = results["arms"]["初稿"]["speaker"]

    assert re.findall("第.条", asked(speaker, "你怎么看那份声明？")) == ["第一条"]
    assert re.findall("第.条", asked(speaker, "你怎么看声明里的定位芯片？")) == ["第六条"]
    cast = folkmoot.cast("研究").principals
    noted = [each for each in cast if re.search("着眼于|^个人$", each.persona)]
    assert noted
    assert not any(re.search("着眼于|（个人）", asked(each.id, "你是谁？")) for each in noted)


def test_the_language_is_each_commands_own_and_json_keeps_its_english(home, cli):
    cost = json.loads(cli(*RUN, "--dry-run", "--json").out)
    assert cost["notes"][-1].startswith("This was a dry run")
    assert "does not exist" in cli("read", "无.md", status=2).err
    assert "does not exist" in cli("run", "无.md", *RUN[2:], "--lang", "en", status=2).err
    assert "Nobody in" in cli("interview", "研究", "张三", "Why?", status=2).err


def test_a_world_whose_steps_ask_in_chinese_has_a_chinese_table(tmp_path, cli):
    world = {"module_type": "threshold_cascade_env", "kwargs": {}}
    (tmp_path / "init_config.json").write_text(json.dumps({"env_modules": [world]}))
    steps = [{"type": "run", "num_steps": 2}, {"type": "ask", "question": "现在有多少人参与？"}]
    schedule = {"start_t": "2027-03-01T08:00:00", "steps": steps}
    (tmp_path / "steps.yaml").write_text(json.dumps(schedule, ensure_ascii=False), "utf-8")
    size = ("--repeats", 2, "--workers", 1)
    said = cli("simulate", tmp_path / "init_config.json", "--out", tmp_path / "out", *size)

    assert said.err.startswith("运行模拟...")
    assert re.search(r"^指标 +平均值", said.out, re.MULTILINE)
    assert " to " not in said.out.partition("现在有多少人参与")[0]


def test_the_script_is_the_questions_and_a_name_is_left_as_written(home, cli):
    said = cli("run", "报纸.md", "--ask", "市民會如何看待這項辦法？", "--out", "別處", status=2)

    assert said.err == "报纸.md 不存在。請檢查路徑和文件名。\n"


def test_a_sentence_that_is_not_known_stays_among_those_that_are():
    told = "The moon is down. 草案.md does not exist. Check the path and its spelling."

    assert in_chinese(told) == "The moon is down. 草案.md 不存在。请检查路径和文件名。"
    assert in_chinese("Simulating a flood") == "Simulating a flood"
