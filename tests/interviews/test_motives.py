"""A principal's account of its own conduct is the recorded competition, and nothing else."""

import re
import shutil

import pytest

import folkmoot
from folkmoot import InputError, interview
from folkmoot.minds.words import figure
from folkmoot.store.study import open_study
from folkmoot.study.replay import competition
from folkmoot.study.runs import load_study
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_file import dump_scenario
from tests.chat.server import Says
from tests.commands.driving import answer
from tests.interviews.ferry import START, STATEMENTS, assert_grounded, with_arms
from tests.needs import local_judge
from tests.study.cases import ENGLISH, document, publish

REPLY = "Tell that to a nurse at 3 am. Who rows her home?"
MACHINERY = re.compile(r"\d\.\d|%|scored|得\d|\bround|urge|drive|caution|scenario|轮|冲动|情景")
PLAYBOOK = [
    {"move": "post", "serves": {"persuade": 0.5}, "narrative": "home"},
    {"move": "reply", "serves": {"defend": 0.9}, "narrative": "home", "line": REPLY},
    {"move": "wait", "serves": {"caution": 1}},
]


def quarrel(folder, **union):
    tables = with_arms(ENGLISH, "en", STATEMENTS["en"]).model_dump(mode="json", exclude_unset=True)
    tables["size"] |= {"rounds": 48, "repeats": 2}
    tables["principals"][1] |= {"playbook": PLAYBOOK, "follows": ["varga", "taxis"]} | union
    publish(folder, Scenario.model_validate(tables), [document()], model="mock", mock=True)
    (folder / "inputs.json").write_text('{"model": "mock", "given": {}}')
    return folder


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return quarrel(tmp_path_factory.mktemp("quarrel") / "study", restraint=0.2)


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "moved")


@pytest.fixture(scope="module")
def record(original):
    return recorded(original)


def recorded(folder):
    with open_study(folder / "study.db") as store:
        return competition(load_study(store).arms["baseline"], 0, "union").moments


def made(record, *moves):
    return [each for each in record if each.tick.action in moves and each.signals["turn"]]


def ask(folder, question, who="union", fresh=True, **options):
    return interview(folder, who, question, run=0, fresh=fresh, **options)


def told(said):
    return [int(cite.split(".")[2]) for cite in said.cites if cite.startswith("why-")]


def test_every_figure_of_every_move_is_the_records(folder, record):
    seen = set()
    for moment in made(record, "post", "reply"):
        said, tick = (
            ask(folder, f"Why did you post in round {moment.round}, in figures?"),
            moment.tick,
        )
        won = next(option for option in tick.options if option.action == tick.action)
        rival = next(option for option in tick.options if option is not won)
        before = record[moment.round - 1].tick.standings.get(tick.winner) if moment.round else None
        waited, standing = before.losses if before else 0, tick.standings[tick.winner]
        damped = -tick.standings["defend"].watched if "defend" in tick.standings else 0
        claims = {
            "Chance decided": won.score < rival.score,
            f"had lost for {waited} hours on end": waited > 1,
            f"by my caution, which cost it {figure(-standing.suppressed)}": standing.suppressed < 0,
            f"That took {figure(damped)} off my urge to defend": damped > 0,
            "remarked": bool(tick.watchers),
        }
        seen |= {place for place, holds in enumerate(claims.values()) if holds}

        assert told(said) == [moment.round]
        assert f"act-baseline.0.{moment.row}" in said.cites
        assert f"strength of {figure(tick.strengths[tick.winner])}." in said.answer
        assert f"scored {figure(won.score)}, against {figure(rival.score)} " in said.answer
        assert f" {won.score / sum(x.score for x in tick.options):.0%}." in said.answer
        assert {claim: claim in said.answer for claim in claims} == claims
        if foes := moment.signals["foes"]:
            assert f"{foes:.0f} went against my side" in said.answer
    assert len(seen) == len(claims)


@pytest.mark.parametrize(
    ("question", "more", "figures", "won"),
    [
        ("Why did you reply?", "Tell me more", "What were the scores?", "to stand up for myself"),
        ("你为什么回复？", "为什么？", "当时的得分是多少？", "想替自己说句话"),
    ],
)
def test_a_reason_is_given_in_words_and_its_scores_on_request(
    folder, record, question, more, figures, won
):
    last = made(record, "reply")[-1]
    said, deeper = ask(folder, question), ask(folder, more, fresh=False)

    for each in (said, deeper):
        assert won in each.answer
        assert not MACHINERY.search(each.heading + each.answer)
        assert told(each) == [last.round]
    cited = folkmoot.cite(folder, deeper.cites[0]).text
    assert f"round {last.round}," in cited
    assert "defend" in cited.lower()
    details = ask(folder, figures, fresh=False).answer
    assert figure(next(x.score for x in last.tick.options if x.action == "reply")) in details


def test_the_competition_can_be_cited_from_the_command_line(folder, record):
    said = answer("interview", folder, "union", "Why did you reply?", "--run", 0)
    last = made(record, "reply")[-1]
    cited = answer("cite", folder, f"why-baseline.0.{last.round}.301")

    assert cited["id"] in said["cites"]
    assert cited["origin"] == "simulated"
    assert all(figure(option.score) in cited["text"] for option in last.tick.options)
    assert_grounded(folder, said["answer"], said["cites"])
    assert answer("verify", folder)
    for absent in ("0.48.301", "2.3.301", "0.3.12", "0.3.304"):
        with pytest.raises(InputError):
            folkmoot.cite(folder, f"why-baseline.{absent}")


@pytest.mark.parametrize(
    "question",
    [
        "Why did you reply at hour {hour}?",
        "You hit back {hour} hours in. Why?",
        "What made you respond on day {day} at {clock}:00?",
        'Why did you first say "a nurse at 3 am. Who rows her home?"',
        "What prompted your first reply?",
        '"Who rows her home", round {hour}. Why?',
        "Why did it take you so long to answer?",
        "Why didn't you reply straight away?",
        "你为什么没有第一时间回应？",
        "你为什么在第{hour}小时回复？",
        "你為什麼在第{hour}輪回應？",
        "你第一次说“Who rows her home”是出于什么原因？",
    ],
)
def test_a_question_finds_the_move_that_it_means(folder, record, question):
    first, *later = made(record, "reply")
    day, clock = divmod(first.round + 8, 24)
    assert later
    said = ask(folder, question.format(hour=first.round, day=day + 1, clock=clock))
    assert told(said) == [first.round]


@pytest.mark.parametrize("follow_up", ["Why did you post that?", "Why?", "你为什么发这条？"])
def test_that_is_the_post_just_mentioned(folder, record, follow_up):
    posts = made(record, "post", "reply")
    mentioned = ask(folder, "What did you post?")
    rows = [each for each in posts if f"act-baseline.0.{each.row}" in mentioned.cites]

    assert told(ask(folder, follow_up, fresh=False)) == [rows[-1].round] != [posts[-1].round]
    assert "at rest" in ask(folder, "And in figures?", fresh=False).answer
    assert told(ask(folder, "Why did you post that?")) == [posts[-1].round]


@pytest.mark.parametrize(
    "question",
    [
        "Why didn't you answer the critics?",
        "你为什么不回应批评？",
        "都在等你回应，你为什么不回应？",
    ],
)
def test_silence_is_told_from_the_wait_under_the_hardest_attack(folder, record, question):
    worst = max(
        (x for x in made(record, "wait") if x.signals["foes"]), key=lambda x: x.signals["attack"]
    )
    scores = {option.action: figure(option.score) for option in worst.tick.options}
    said = ask(folder, question)

    assert told(said) == [worst.round]
    details = ask(folder, "Give me the numbers.", fresh=False).answer
    assert scores["wait"] in details
    assert scores["reply"] in details
    assert str(len(made(record, "reply"))) in said.answer[:30]
    chances = [x for x in made(record, "wait", "post", "reply") if x.signals["foes"]]
    counts = [
        len(made(record, "reply")),
        2,  # Days.
        len(chances),
        len(chances) - len(made(record, "reply")),
    ]
    assert re.findall(r"\d+", said.answer)[:4] == list(map(str, counts))


def test_a_delay_is_counted_and_no_later_round_is_known(folder, record):
    first = made(record, "reply")[0].round
    away = sum(not each.signals["turn"] for each in record[:first])
    said = ask(folder, "Why did you wait so long to reply?")
    early = ask(folder, "Why did you reply?", round=first)

    assert told(said) == [first]
    assert said.answer.startswith(f"It took me {first} hours: {away} hours away from the screen")
    assert early.answer.startswith("I didn't reply at any time.")
    assert all(round < first for round in told(early))


@pytest.mark.parametrize(
    ("question", "by_round", "time"),
    [
        ("Why did you reply on {}?", "round {}", r"(day \d).+?about (\d+:00)"),
        ("你为什么在{}回复？", "第{}轮", r"(第\d天..).+?那是(\d+点)"),
    ],
)
def test_a_time_is_told_as_it_can_be_asked_about(folder, record, question, by_round, time):
    for moment in made(record, "reply")[:3]:
        said = ask(folder, question.format(by_round.format(moment.round))).answer
        again = ask(folder, question.format(" ".join(re.search(time, said).groups())))
        assert told(again) == [moment.round]


def test_a_false_premise_is_corrected(folder, record):
    away = next(each.round for each in record if not each.signals["turn"])
    replied = made(record, "reply")[0].round
    for question, opening in {
        'Why did you say "Ferries are for cowards"?': "I haven't posted those words.",
        f"Why did you reply at hour {away}?": "I did nothing of the kind at that time.",
        f"Why were you silent at hour {away}?": "I was away from the screen",
        f"Why were you silent at hour {replied}?": "I did speak up, once.",
        "Why did you post at hour 900?": "That time lies outside",
        "Why did you repost that?": "I didn't repost at any time. It isn't my way",
        "Why did you apologise?": "I have made no statement.",
    }.items():
        assert ask(folder, question).answer.startswith(opening)


def test_what_was_scheduled_is_not_told_as_a_choice(folder):
    statement = ask(folder, "Why did you make that statement?", "varga", arm="kind")
    opening = ask(folder, "Why did you write your first post?", "varga")

    assert STATEMENTS["en"][0] in statement.answer
    assert f"at about {8 + START}:00. That statement was planned beforehand" in statement.answer
    assert "That was planned beforehand" in opening.answer
    assert told(statement) == told(opening) == []
    assert "I have made no statement" in ask(folder, "Why did you apologise?", arm="kind").answer


def test_other_questions_and_the_crowd_are_answered_as_before(folder):
    for question in ("Why do you oppose it?", "你为什么反对？"):
        said = ask(folder, question)
        assert ("src-2" in said.cites, told(said)) == (True, [])
    for question in ("Why do you oppose the announcement?", "Why did you ignore the statement?"):
        assert ask(folder, question).answer.startswith("I haven't seen any such statement.")
    assert not told(ask(folder, "Why did Ines Varga post that?"))
    assert not told(ask(folder, 'Why did Ines Varga say "Who rows her home?"'))
    for question in (
        'Why do you care about the "nurse"?',
        "为什么“夜班渡轮”这么重要？",
        "Why did you change your mind on day 2?",
        "What surprised you in the replies?",
        "你第2天怎么了？",
    ):
        assert not told(said := ask(folder, question))
        assert "没有发过这样的话" not in said.answer
    assert not told(ask(folder, "Why did you say that?"))
    assert not told(ask(folder, "Why did you post that?", "night"))


def test_an_agent_that_the_user_adds_changes_the_answer(folder, tmp_path):
    pride = {"id": "wounded_pride", "function": "Never lets a slight pass.", "strength": 60}
    edited = quarrel(tmp_path / "edited", mind={"agents": [pride | {"votes_for": "reply"}]})
    last = made(recorded(edited), "reply")[-1]
    said = ask(edited, "Why did you reply, in figures?").answer

    strength = figure(last.tick.strengths["wounded_pride"])
    assert f"ounded pride (Never lets a slight pass) won, at a strength of {strength}" in said
    assert "pride" not in ask(folder, "Why did you reply?").answer


@pytest.mark.parametrize(
    ("question", "scored", "form"),
    [
        ("Why did you reply, in figures?", "scored {},", "Replying came to {}."),
        ("按分数说，你为什么回复？", "得{}分", "回复这一项当时得了{}分。"),
    ],
)
def test_a_chat_model_is_briefed_with_the_record_and_held_to_it(
    folder, record, server, question, scored, form
):
    last = made(record, "reply")[-1]
    score = figure(next(x.score for x in last.tick.options if x.action == "reply"))

    def script(call):
        key = next(x for x, text in call.data["memories"].items() if scored.format(score) in text)
        claimed = "99.9" if call.number == 1 else score
        return Says({"reply": {"memories": [key], "answer": form.format(claimed)}})

    server.script = script
    said = ask(folder, question, model="openai:scripted")

    assert (said.answer, told(said)) == (form.format(score), [last.round])
    assert len(server.calls[0].prompt.encode()) < 6500


def test_a_live_voices_move_is_said_to_be_the_models(folder, tmp_path):
    tables = with_arms(ENGLISH, "en", STATEMENTS["en"]).model_dump(mode="json", exclude_unset=True)
    tables |= {"voice": "live", "arms": [], "size": {"crowd": 100, "rounds": 12, "repeats": 2}}
    config, live = folder / "live.toml", tmp_path / "live"
    config.write_text(dump_scenario(Scenario.model_validate(tables)), encoding="utf-8")
    folkmoot.simulate(config, out=live, model="mock")

    assert "chosen by the model" in ask(live, "Why did you post that?", "taxis").answer
    assert "a model voiced me" in ask(live, "Why were you silent at hour 3?", "coastguard").answer
    assert "planned" in ask(live, "Why did you write your first post?", "varga").answer
    with pytest.raises(InputError):
        folkmoot.cite(live, "why-baseline.0.3.101")


def test_meaning_catches_the_wordings_that_no_pattern_knows(folder, record):
    local_judge()
    moved = {each.round for each in made(record, "reply", "post")}
    for question, is_move in (
        ("What was the point of that message?", True),
        ("You bit your tongue for days. What finally made you snap?", True),
        ("Did you type that in a rage?", True),
        ("你写那些话是一时赌气吧？", True),
        ("Any reason for the radio silence?", False),
        ("你是不是没胆量回话？", False),
    ):
        rounds = told(ask(folder, question, model="local"))
        assert rounds, question
        assert (rounds[-1] in moved) == is_move, question
    for question in (
        "What did you say on the forum?",
        "What was the last thing you posted?",
        "Why did you buy a boat?",
        "What was the point of that message from the mayor?",
        "你转发过什么？",
        "你有什么感受？",
    ):
        assert not told(ask(folder, question, model="local")), question
