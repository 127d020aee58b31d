"""Vega-Lite passes over a misspelt property in silence, so the charts are held to its schema."""

import json
from importlib.metadata import files

import pytest
import vl_convert
from jsonschema import Draft7Validator

import folkmoot
from folkmoot.backtest.result import Axis, Plot, Series
from folkmoot.backtest.wording import Wording
from folkmoot.report.backtest_chart import plot_svg
from folkmoot.report.charts import to_svg
from folkmoot.report.layers import Layer
from tests.commands.minding import HUNGER
from tests.study.cases import publish, scenario
from tests.study.drafts import apology_and_denial, with_arms


@pytest.fixture
def faults(monkeypatch):
    """For each chart that is drawn, what the schema finds wrong with its layers."""
    path = max(file for file in files("altair") if file.name == "vega-lite-schema.json")
    definitions = json.loads(path.read_binary())["definitions"]
    schema = Draft7Validator({"$ref": "#/definitions/UnitSpec", "definitions": definitions})
    found = []

    def draw(spec, **options):
        layers = json.loads(json.dumps(spec["layer"]))
        found.append([error.message for layer in layers for error in schema.iter_errors(layer)])
        return "<svg></svg>"

    monkeypatch.setattr(vl_convert, "vegalite_to_svg", draw)
    return found


def test_a_misspelt_property_is_found(faults):
    to_svg([Layer().mark("rule", colour="red")], {}, 0, 0)
    assert "colour" in faults[0][0]


@pytest.mark.parametrize("case", [scenario(repeats=3), with_arms(*apology_and_denial("en"))])
def test_the_charts_of_a_study(faults, tmp_path, case):
    publish(tmp_path, case)
    assert len(faults) >= len(list(tmp_path.glob("charts/*"))) > 1
    assert not any(faults)


def test_the_charts_of_a_mind_and_of_a_backtest(faults, tmp_path):
    folkmoot.mind_explain(HUNGER, out=tmp_path / "why.svg")
    name = Wording(en="size", zh="规模")
    x, y = Axis(title=name, log=True), Axis(title=name, share=True)
    series = [Series(name=name, points=[(1, 0.2), (30, 0.7)])]
    plot_svg(Plot(key="sizes", title=name, x=x, y=y, series=series, diagonal=True), "en")
    assert faults == [[], []]
