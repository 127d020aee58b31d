import re

from folkmoot.crowd.network import NetworkShape
from folkmoot.worlds.platforms import scenario
from folkmoot.worlds.platforms.kernel import constants
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario_file import adjust, parse_scenario
from tests.platforms.scenarios import ROOT

MODEL = (ROOT / "docs" / "platform-model.md").read_text(encoding="utf-8")
FORMAT = (ROOT / "docs" / "scenario.md").read_text(encoding="utf-8")


def spelled(value):
    if isinstance(value, dict):
        return ", ".join(f"{name} {number}" for name, number in value.items())
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def listed(heading):
    section = MODEL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return dict(re.findall(r"(?m)^\| (`.*?) \| (.*?) \|", section))


def test_the_page_lists_every_constant_with_its_value():
    values = {name: value for name, value in vars(constants).items() if name.isupper()}
    expected = {f"`REACTIONS` {name}": row for name, row in values.pop("REACTIONS").items()}
    expected |= {f"`{name}`": v for name, v in (values | constants.Mechanism()._asdict()).items()}
    assert listed("Constants") == {name: spelled(value) for name, value in expected.items()}


def test_the_page_lists_every_setting_with_its_default():
    assert listed("Settings") == {f"`{key}`": str(value) for key, value in scenario.Settings()}


def test_the_format_page_names_every_field():
    tables = (*scenario.Table.__subclasses__(), *scenario.Cited.__subclasses__())
    for table in tables:
        for field in () if table is scenario.Settings else table.model_fields:
            assert re.search(rf"`\[*{field}\]*`", FORMAT), f"{table.__name__}.{field}"


def test_the_small_scenario_runs_and_wins_support():
    small = parse_scenario(FORMAT.split("```toml")[1].split("```")[0], "the page")
    outcome = run_once(adjust(small, {"crowd": 1000}, {}), 0)
    assert outcome.support[-1, 0] > outcome.support[0, 0] + 0.05


def test_the_page_lists_the_follow_graphs_constants():
    shape = NetworkShape()._asdict()
    assert listed("The follow graph") == {f"`{name}`": str(value) for name, value in shape.items()}
