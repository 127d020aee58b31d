import numpy as np
import pytest

from folkmoot.core.errors import InputError
from folkmoot.worlds.platforms.arms import STATEMENT, arm_scenarios, objection_id
from folkmoot.worlds.platforms.run import Run, run_once
from folkmoot.worlds.platforms.scenario_file import dump_scenario, parse_scenario
from tests.platforms.scenarios import rows
from tests.study.cases import scenario

START = 6


def statement(name, appeal, text="We are sorry.", **more):
    both = {"day": appeal, "night": appeal}
    objection = {"sentence": text, "name": "Too late", "text": "Too late.", "appeal": {"night": 1}}
    appraisal = {"appeal": both, "objections": [objection]}
    said = {"name": name, "text": text, "speaker": "varga", "round": START}
    return said | {"appraisal": appraisal} | more


def arms(*tables):
    return arm_scenarios(scenario(arms=tables, size={"crowd": 600, "rounds": 24}))


@pytest.mark.parametrize(
    "arm",
    [
        statement("a", 0.8),
        {"name": "a", "round": START, "settings": {"activity": 1}},
        {"name": "a", "news": [{"round": START, "text": "Hm.", "appraisal": {"appeal": {}}}]},
    ],
    ids=["statement", "settings", "news"],
)
def test_an_arm_shares_the_baselines_history_until_it_begins(arm):
    logs = [run_once(each, 2, log=True).log for each in arms(arm).values()]
    before = [np.count_nonzero(log.round < START) for log in logs]

    assert before[0] == before[1] > 20
    assert rows(logs[0])[: before[0]] == rows(logs[1])[: before[0]]
    assert rows(logs[0]) != rows(logs[1])


def test_a_name_changes_nothing():
    found = arms(statement("a", 0.8), statement("b", 0.8))
    assert found["a"] == found["b"]


def test_words_that_land_win_support_and_words_that_backfire_lose_it():
    found = arms(statement("good", 0.9, reach=0.8), statement("bad", -0.9, "No.", reach=0.8))
    support = {name: run_once(each, 0).metrics["support"] for name, each in found.items()}
    assert support["good"] > support["baseline"] > support["bad"]


def test_only_those_who_met_the_statement_think_of_objecting_to_it():
    case = arms(statement("a", -0.5))["a"]
    ids = [narrative.id for narrative in case.narratives]
    log = run_once(case, 0, log=True).log
    objections = log.round[log.narrative == ids.index(objection_id(0))]

    assert len(objections) > 0
    assert objections.min() >= log.round[log.narrative == ids.index(STATEMENT)].min() == START


def test_a_diary_holds_what_was_read_and_changes_nothing():
    case = arms(statement("a", 0.8, reach=1))["a"]
    run = Run(case, 1, log=True, watch=7)
    for now in range(1, 25):
        run.play_until(now)
    log = run.action_log()
    read = [log.narrative[np.argmax(log.item == item)] for item in run.sightings["item"]]

    assert rows(log) == rows(run_once(case, 1, log=True).log)
    assert START in run.sightings["round"]
    assert set(run.sightings["item"]) <= set(log.item)
    assert (run.world.accounts.readings[7, read] > 0).all()


def test_those_who_post_are_the_authors_in_the_log():
    outcome = run_once(scenario(), 0, log=True)
    log = outcome.log
    wrote = np.isin(log.move, (0, 1, 3)) & (log.segment >= 0)
    assert outcome.posters.sum() == len(set(log.actor[wrote])) > 0


def test_arms_survive_the_file():
    case = scenario(arms=[statement("道歉", 0.8), {"name": "b", "settings": {"activity": 1}}])
    assert parse_scenario(dump_scenario(case)) == case


def test_words_that_nobody_appraised_are_refused():
    with pytest.raises(InputError, match="appraisal"):
        arms({"name": "a", "text": "Sorry.", "speaker": "varga"})
