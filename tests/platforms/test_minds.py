"""A principal's society, and each way of editing it."""

import re

import numpy as np
import pytest

from folkmoot.core.errors import InputError
from folkmoot.core.language import has_han
from folkmoot.worlds.platforms.competition import record_competition
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario_file import dump_scenario, parse_scenario
from tests.platforms.scenarios import EXAMPLE, ROOT, edited, replaced, rows, runs, town

CROWD = 600
EXTRA = {"id": "extra", "strength": 30, "votes_for": "post"}
CALLED = EXTRA | {"awake": False}
DAMPER = {"id": "second_thoughts", "damps": {"defend": 1}}


def council(**fields):
    return edited(town(CROWD, 72), "principals", 0, **fields)


def own_moves(scenario):
    logs = [rows(outcome.log) for outcome in runs(scenario, 2, log=True)]
    return [row for log in logs for row in log if row[1] == CROWD]


def agent(id, **fields):
    return {"agents": [{"id": id, **fields}]}


def watcher(**fields):
    return {"b_brains": [DAMPER | fields]}


def team(**fields):
    return {"agencies": [{"id": "team", "agents": ["persuade", "rally"], **fields}]}


def k_line(**fields):
    line = {"symbol": "siege", "activates": "extra", "when": "attack > 0.3", **fields}
    return {"agents": [CALLED], "k_lines": [line]}


def need(**fields):
    return {"needs": [{"id": "heard", "strength": 1, "votes_for": "post", **fields}]}


COSTLY = {"advertisements": [{"action": "post", "effects": {"persuade": 1, "caution": -1}}]}
EDITS = {
    "chance": ({}, {"chance": 0}),
    "count_costs": (COSTLY, COSTLY | {"count_costs": False}),
    "new agent": ({}, {"agents": [EXTRA]}),
    **{
        f"agent.{key}": ({}, agent(id, **{key: value}))
        for id, key, value in [
            ("persuade", "strength", 40),
            ("persuade", "awake", False),
            ("caution", "activates_when", "spoke > 1"),
            ("caution", "suppressed", True),
            ("caution", "votes_for", "post"),
            ("caution", "suppresses", {"persuade": 10}),
            ("caution", "amplifies", {"persuade": 10}),
            ("defend", "stirred_by", {"attack": 100}),
            ("defend", "growth", 1),
            ("persuade", "inertia", 1),
        ]
    },
    "agent.lasts": tuple(
        {"agents": [EXTRA | {"activates_when": "round == 1", "lasts": n}]} for n in (1, 60)
    ),
    "agent.connects_to": (
        {"agents": [CALLED]},
        {"agents": [CALLED, {"id": "rally", "connects_to": "extra"}]},
    ),
    "agent.censor": tuple(agent("post", strength=30, censor=flag) for flag in (False, True)),
    "need": ({}, need(rises=3)),
    "need.rises": (need(rises=0), need(rises=3)),
    "agency": ({}, team(votes_for="reply")),
    "agency.coordination": (team(coordination="compete"), team(coordination="sequence")),
    "k_line": ({"agents": [CALLED]}, k_line()),
    "k_line.when": (k_line(), k_line(when="round > 60")),
    "k_line.lasts": (k_line(when="round == 1"), k_line(when="round == 1", lasts=60)),
    "advertisement.score": ({}, {"advertisements": [{"action": "repost", "score": 50}]}),
    "advertisement.when": ({}, {"advertisements": [{"action": "post", "when": "mood > 0.9"}]}),
    "advertisement.effects": ({}, COSTLY),
    "room.activates": (
        {"agents": [CALLED]},
        {"agents": [CALLED], "rooms": [{"id": "microblog", "activates": "extra"}]},
    ),
    "room.suppresses": ({}, {"rooms": [{"id": "microblog", "suppresses": "persuade"}]}),
    "room.advertisements": (
        {},
        {"rooms": [{"id": "forum", "advertisements": [{"action": "post", "score": 90}]}]},
    ),
    "b_brain.damps": ({}, watcher()),
    "b_brain.boosts": ({}, watcher(damps={}, boosts={"defend": 1})),
    "b_brain.notices_at": (watcher(), watcher(notices_at=100)),
    "b_brain.observes": (watcher(), watcher(observes="rally")),
    "b_brain.when": (watcher(), watcher(when="defend.losses > 99")),
    "b_brain.lasts": tuple(watcher(observes="round", when="round == 1", lasts=n) for n in (1, 60)),
    "b_brain.enables": (
        {"agents": [CALLED]},
        {"agents": [CALLED]} | watcher(damps={}, enables="extra"),
    ),
    "c_brain": (
        watcher(),
        watcher() | {"c_brains": [{"id": "c", "damps": {"second_thoughts": 1}}]},
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_each_field_of_a_mind_changes_the_moves(edit):
    before, after = (own_moves(council(mind=mind)) for mind in EDITS[edit])
    assert before != after


def test_an_edit_changes_only_the_keys_that_it_gives():
    assert own_moves(council(mind=agent("Defend", function="Hits back"))) == own_moves(council())


def test_a_play_can_serve_the_users_own_agent():
    play = {"move": "post", "narrative": "gridlock", "serves": {"late": 1}}
    late = agent("late", activates_when="round >= 30")
    moves = own_moves(council(playbook=[play], mind=late))
    chosen = [row[0] for row in moves if row[0] > 0]  # Round 0 has a scheduled post.
    assert len(chosen) > 10
    assert min(chosen) >= 30


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_room_changes_conduct_on_its_own_platform(platform):
    mind = {"chance": 0, "rooms": [{"id": platform, "suppresses": "caution"}]}
    mind |= agent("caution", strength=40)
    chosen = [row for row in own_moves(council(mind=mind)) if row[0] > 0]
    assert len(chosen) > 5
    assert {PLATFORMS[row[2]] for row in chosen} == {platform}


def test_the_recorded_competition_accounts_for_each_chosen_move():
    scenario = town(CROWD, 72)
    recorded, log = (
        record_competition(scenario, 1, "traders-guild"),
        run_once(scenario, 1, True).log,
    )
    assert rows(recorded.log) == rows(log)
    moved = [moment for moment in recorded.moments if moment.row is not None]
    own = np.flatnonzero(log.actor == CROWD + 1).tolist()
    assert len(moved) == len(own) - 1 > 10  # One post is scheduled.
    for moment in moved:
        assert moment.row in own
        assert moment.signals["turn"] == 1
        assert log.round[moment.row] == moment.round
        assert PLATFORMS[log.platform[moment.row]] == moment.platform
        assert MOVES[log.move[moment.row]] == moment.play.move == moment.tick.action


def test_plays_of_one_move_have_names_of_their_own():
    posts = [{"move": "post", "narrative": n, "serves": {}} for n in ("gridlock", "done-deal")]
    scenario = council(playbook=[*posts, posts[0], {"move": "wait", "serves": {}}])
    offers = record_competition(scenario, 0, "council").society.advertisements
    assert [o.action for o in offers] == [
        "post:gridlock",
        "post:done-deal",
        "post:gridlock:2",
        "wait",
    ]


def test_a_chinese_study_has_a_chinese_society():
    society = record_competition(replaced(town(60, 2), language="zh"), 0, "council").society
    assert all(has_han(each.function) for each in society.agents)
    assert has_han(society.b_brains[0].reports)


def test_a_mind_survives_being_written():
    scenario = council(mind={"chance": 0.5} | k_line() | watcher())
    assert parse_scenario(dump_scenario(scenario)) == scenario


def with_mind(tables):
    text = EXAMPLE.read_text(encoding="utf-8")
    following = '[[principals]]\nid = "traders-guild"'
    return parse_scenario(text.replace(following, f"{tables}\n{following}"))


def test_the_pages_example_loads_and_changes_the_run():
    page = (ROOT / "docs" / "mind-files.md").read_text(encoding="utf-8")
    mind = with_mind(page.split("```toml")[1].split("```")[0]).principals[0].mind
    assert own_moves(council(mind=mind)) != own_moves(council())
    signals = re.findall(r"(?m)^\| `(\w+)`", page.split("## Signals")[1].split("\n## ")[0])
    assert signals == [*record_competition(town(60, 1), 0, "council").moments[0].signals, "room"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (
            'agents = [{ id = "rally", suppresses = "defnd" }]',
            '["rally"].suppresses: "defnd" is no agent that it can reach; did you mean "defend"',
        ),
        (
            'agents = [{ id = "defend", activates_when = "atack > 0" }]',
            'activates_when: "atack" is no signal or agent; did you mean "attack"',
        ),
        ('agents = [{ id = "defend", activates_when = "we are insulted" }]', "is prose"),
        ('agents = [{ id = "defend", activates_when = "attack >" }]', "not a valid expression"),
        (
            'agents = [{ id = "defend", stirred_by = { mood = 1 } }]',
            "cannot read mood; add it to knows",
        ),
        (
            'agents = [{ id = "rally", knows = ["praise", "gossip"] }]',
            'knows: "gossip" is no signal',
        ),
        ('agents = [{ id = "defend", grwth = 1 }]', 'grwth: unknown key; did you mean "growth"'),
        ('agents = [{ id = "defend", growth = 7 }]', "growth: should be less than or equal to 1"),
        ('agents = [{ id = "pride" }]', 'agents["pride"]: backs no play'),
        ('agents = [{ id = "pride", votes_for = "quote" }]', 'the playbook has no "quote"'),
        ('agents = [{ id = "x", censor = true, votes_for = "post" }]', "beside censor = true"),
        ('agents = [{ id = " " }]', "id: is blank"),
        ('agents = [{ id = "mood", votes_for = "post" }]', "mood is a signal"),
        ('agents = [{ id = "second_thoughts" }]', "defined 2 times"),
        ("agents = [{ strength = 1 }]", "agents[1].id: is missing"),
        ('agents = "defend"', "agents: should be a list"),
        ('needs = [{ id = "fame" }]', 'needs["fame"]: backs no play'),
        ('agencies = [{ id = "both", agents = ["rally"] }]', "backs no play; give it votes_for"),
        ('k_lines = [{ symbol = "siege", activates = "defend" }]', "nothing fires it"),
        ('rooms = [{ id = "pub" }]', 'rooms["pub"].id: is no platform'),
        ('advertisements = [{ action = "sue" }]', 'the playbook has no "sue"'),
        (
            "advertisements = [{ action = 'post', when = 'room == \"pub\"' }]",
            'write room == "microblog"',
        ),
        ('b_brains = [{ id = "b", damps = { anger = 1 } }]', 'damps: "anger" is no agent'),
        (
            'b_brains = [{ id = "second_thoughts", when = "defend > 1", notices_at = 3 }]',
            "notices_at: does nothing beside when",
        ),
        ('b_brains = [{ id = "b", when = "attack > 0" }]', "add it to observes"),
        (
            'c_brains = [{ id = "c", observes = "defend" }]',
            '"defend" is no agent that it can reach',
        ),
        ("ticks = 5", "ticks: does nothing in a simulation"),
        ("agnets = []", 'did you mean "agents"'),
    ],
)
def test_a_fault_in_a_mind_is_named_with_its_place(table, message):
    with pytest.raises(InputError) as caught:
        with_mind(f"[principals.mind]\n{table}")
    assert 'principals["council"].mind' in str(caught.value)
    assert message in str(caught.value)


def test_an_edit_to_a_drive_that_no_play_serves_is_refused_unless_it_works_on_others():
    posts = [{"move": "post", "narrative": "gridlock", "serves": {"persuade": 1}}]
    with pytest.raises(InputError, match="backs no play"):
        run_once(council(playbook=posts, mind=agent("rally", strength=9)), 0)
    playbook = [*posts, {"move": "wait", "serves": {"caution": 1}}]
    holding = agent("rally", strength=9, suppresses={"persuade": 10})
    held, free = (own_moves(council(playbook=playbook, mind=mind)) for mind in (holding, None))
    assert len(held) < len(free)


def test_a_mind_built_in_code_is_checked_before_it_runs():
    with pytest.raises(InputError, match="give this principal a playbook"):
        run_once(council(playbook=[], mind={"chance": 0}), 0)
