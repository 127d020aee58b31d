"""A config with no agents, with a title, and with results that it expects."""

import json
from types import SimpleNamespace

import pytest

import folkmoot
from tests.worlds.studies.drift import CONFIG, SIZE, drift_config

WORLDS = {"env_modules": CONFIG["env_modules"]}
EXPECTED = [
    {"metric": "place", "value": 0},
    {"metric": "place", "where": {"push": 2}, "value": 20, "source": "<b>Ten steps</b> of 2"},
    {"metric": "place", "arm": "push=2", "value": [None, 5]},
    {"metric": "ahead", "arm": "push = 2", "value": [0.6, 0.9]},
    {"metric": "place", "where": {"push": 7}, "value": [70, None]},
    {"metric": "plase", "value": 0},
]


def config_with(folder, **keys):
    path = drift_config(folder)
    path.write_text(json.dumps(WORLDS | keys))
    return path


def test_each_result_stands_beside_what_was_expected(tmp_path, cli):
    config, out, notes = config_with(tmp_path, expected=EXPECTED), tmp_path / "out", []
    progress = SimpleNamespace(note=notes.append, advance=lambda *_: None)
    options = {"out": out, "sweep": {"push": [0, 2]}, **SIZE}
    results = folkmoot.simulate_world(config, progress=progress, **options)

    assert [(each.arm, each.agrees) for each in results.expected] == [
        ("baseline", True),
        ("push=2", True),
        ("push=2", False),
        ("push=2", True),  # Four runs out of four are no proof of a share above 0.9.
        ("push=7", None),
        ("baseline", None),
    ]
    pushed, runs = results.expected[1], results.metrics["place"]["push=2"].runs
    deviation = (sum((each - pushed.mean) ** 2 for each in runs) / 3) ** 0.5
    assert pushed.high - pushed.mean == pytest.approx(5.841 * deviation / 2, rel=1e-3)
    assert any("push=7" in each for each in notes)
    assert any('Did you mean "place"?' in each for each in notes)
    page = (out / "report.html").read_text("utf-8")
    for words in ("at most 5", "at least 70", "no such arm was run", "&lt;b&gt;Ten steps"):
        assert words in "".join(each.text for each in results.claims) + page
    assert "<b>Ten" not in page
    assert "agree with 3 of the 4" in folkmoot.cite(out, "run-expected").text
    assert results.question == "Drift"
    assert "How the agents acted" not in page
    assert folkmoot.verify(out) == []

    config_with(tmp_path, expected=EXPECTED[2:3], title="推力")
    said = cli(
        *("simulate", config, "--out", out, "--sweep", "push=0,2", "--lang", "zh"),
        *("--steps", 10, "--repeats", 4, "--workers", 1),
    )
    again = folkmoot.WorldResults.model_validate_json((out / "results.json").read_bytes())
    assert (again.question, again.seconds) == ("推力", results.seconds)  # No run was made again.
    assert any("不高于5" in each.text and "不符" in each.text for each in again.claims)
    assert len([line for line in said.out.splitlines() if line.startswith("place")]) == 1
    assert not (out / "earlier").exists()


def test_one_run_tests_nothing_and_a_built_in_world_has_a_name(tmp_path):
    config = tmp_path / "init_config.json"
    world = {"module_type": "bounded_confidence_env", "kwargs": {"population": 20}}
    expected = [{"metric": "clusters", "value": [0, None]}]
    config.write_text(json.dumps({"env_modules": [world], "agents": [], "expected": expected}))
    results = folkmoot.simulate_world(config, out=tmp_path / "out", steps=1, repeats=1, lang="zh")
    assert results.question == "有界信任"
    assert results.expected[0].mean is not None
    assert results.expected[0].agrees is None
    assert folkmoot.verify(tmp_path / "out") == []


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"env_modules": [{"module_type": "public_goods_env"}]}, "PublicGoodsEnv needs agents"),
        ({"env_modules": [{"module_type": "ReputationGameEnv"}], "agents": []}, "needs agents"),
        ({"agents": "none"}, "agents: should be a list"),
        ({"title": 3}, "title: should be a text"),
        ({"expect": []}, 'Did you mean "expected"?'),
        ({"expected": [{"metric": "x", "value": "0.5"}]}, "expected[0].value: should be a number"),
        ({"expected": [{"metric": "x", "value": [None, None]}]}, "should be a number"),
        ({"expected": [{"metric": "x", "value": [2, 1]}]}, "higher end first"),
        ({"expected": [{"metric": "x", "value": 1, "where": {"bond": 1}}]}, "expected[0].where"),
    ],
)
def test_a_slip_is_named(tmp_path, keys, cause):
    config = tmp_path / "init_config.json"
    config.write_text(json.dumps({"env_modules": [{"module_type": "ThresholdCascadeEnv"}]} | keys))
    [error] = folkmoot.modules_validate(config).errors
    assert cause in error


def test_a_questionnaire_needs_somebody_to_answer_it(tmp_path):
    config = tmp_path / "init_config.json"
    config.write_text(json.dumps({"env_modules": [{"module_type": "threshold_cascade_env"}]}))
    questions = [{"id": "mood", "prompt": "How are you?"}]
    steps = [{"type": "questionnaire", "questionnaire_id": "q", "questions": questions}]
    (tmp_path / "steps.yaml").write_text(json.dumps({"start_t": "2024-01-01", "steps": steps}))
    assert "lists nobody" in folkmoot.modules_validate(config).errors[0]
