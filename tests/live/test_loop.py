"""A live study from end to end, through the public functions."""

import pytest

import folkmoot
from folkmoot.worlds.platforms.scenario_file import dump_scenario
from tests.chat.server import Says
from tests.commands.driving import SCENARIO, answer, command, study_arguments
from tests.live.stage import ferry
from tests.platforms.test_arms import statement
from tests.study.cases import CHINESE, ENGLISH


def written(folder, case):
    """As a hand-written file, which cites nothing."""
    tables = case.model_dump(exclude={"proposal_cites"})
    for table in ("segments", "narratives", "principals"):
        tables[table] = [row | {"cites": ()} for row in tables[table]]
    (folder / "case.toml").write_text(dump_scenario(type(case)(**tables)), encoding="utf-8")
    return folder / "case.toml"


@pytest.mark.parametrize(
    ("words", "language", "asked", "said"),
    [
        (ENGLISH, "en", "What did you post?", "I back this plan"),
        (CHINESE, "zh", "你发过什么帖子？", "我赞成这项方案"),
    ],
    ids=["en", "zh"],
)
def test_a_live_study_is_reported_verified_and_interviewed_with_the_server_gone(
    server, tmp_path, words, language, asked, said
):
    case = ferry(words, language, repeats=2, arms=[statement("sorry", 0.8)])
    config = written(tmp_path, case)
    results = folkmoot.simulate(config, out=tmp_path / "first", model="openai:scripted")
    server.stop()
    study = (tmp_path / "first").rename(tmp_path / "moved")
    (study / "ledger.db").unlink()

    assert any(said in claim.text for claim in results.claims)
    assert folkmoot.verify(study) == []
    assert said in folkmoot.interview(study, "varga", asked, run=1, model="mock").answer


def test_many_failed_turns_in_one_arm_leave_no_winner(server, tmp_path):
    server.script = lambda call: Says("Busy.") if "We are sorry" in call.prompt else None
    case = ferry(repeats=2, rounds=12, arms=[statement("sorry", 0.8)])
    results = folkmoot.simulate(
        written(tmp_path, case), out=tmp_path / "s", model="openai:scripted"
    )
    assert results.decision.verdict == "too_many_failures"
    assert results.arms["baseline"].failed_turns == 0 < results.arms["sorry"].failed_turns


def test_the_local_models_are_refused_before_any_work(tmp_path):
    arguments = study_arguments(tmp_path / "study", "--voice", "live", "--model", "local")
    assert "need a chat model" in command(*arguments, status=2).stderr
    assert not (tmp_path / "study").exists()


def test_mock_voices_say_that_they_are_mock(tmp_path):
    size = ("--crowd", 200, "--rounds", 8, "--repeats", 2)
    results = answer("simulate", SCENARIO, "--voice", "live", "--out", tmp_path, *size)
    assert (results["mock"], results["voice"]) == (True, "live")
    assert any("[mock] I " in claim["text"] for claim in results["claims"])
