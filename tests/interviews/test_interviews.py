import re
import shutil

import apsw
import numpy as np
import pytest

import folkmoot
from folkmoot import InputError, interview
from folkmoot.core.language import detect_language
from folkmoot.worlds.platforms.scenario import Scenario
from tests.commands.driving import SCENARIO, answer, command
from tests.interviews.ferry import (
    START,
    STATEMENTS,
    assert_grounded,
    busiest_writer,
    cited_rows,
    narrative_place,
    played,
    with_arms,
)
from tests.needs import local_judge
from tests.study.cases import CHINESE, ENGLISH, document, publish, scenario, snapshot

QUESTIONS = {
    "en": "Who are you?|Do you support it?|Why?|Who said that?|What did you post?|Tell me more"
    "|What have you heard?|What do you think of Ines Varga?|What changed your mind?"
    "|What worries you?|What would win you over?|What do you make of the statement?"
    "|Whom do you trust?|What does the other side say?|Did you like any posts?"
    "|Who opposes it?",
    "zh": "你是谁？|你支持吗？|为什么？|谁说的？|你发过什么？|还有呢？|你听说了什么？"
    "|你怎么看林云？|你的想法变过吗？|你担心什么？|怎样才能说服你？|你怎么看那份声明？|你最信任谁？",
}


def test_in_a_moved_study_a_member_recalls_their_own_posts(study):
    run = played(study)
    member = busiest_writer(run)
    said = answer("interview", study, member, "What did you post?", "--run", 0)
    log = run.action_log()
    mine = np.flatnonzero((log.actor == member) & (log.move <= 3))
    recalled = [row for row in mine if f"act-baseline.0.{row}" in said["cites"]]

    assert f"{len(mine)} posts" in said["answer"]
    assert recalled
    assert all(run.scenario.narratives[log.narrative[r]].text in said["answer"] for r in recalled)
    assert "exact words" in said["answer"]
    assert (said["origin"], said["who"], said["mock"]) == ("simulated", str(member), True)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("who", ["night", "union"])
def test_answers_differ_and_cite_only_what_was_seen_or_done(study, chinese, language, who):
    folder = study if language == "en" else chinese
    moment = {"arm": "rude", "run": 1, "round": 18}
    answers = [interview(folder, who, q, **moment) for q in QUESTIONS[language].split("|")]
    account = int(answers[0].who) if who == "night" else 301
    run = played(folder, "rude", 1, rounds=18, watch=account)
    log = run.action_log()
    known = np.flatnonzero((log.actor == account) | np.isin(log.item, run.sightings["item"]))

    assert len({said.answer for said in answers}) >= len(answers) - 2
    assert {row for said in answers for row in cited_rows(said)} <= set(known)
    assert all(detect_language(said.answer) == language for said in answers)
    assert not any(STATEMENTS[language][0] in said.answer for said in answers)
    for said in answers:
        assert_grounded(folder, said.answer, said.cites)
    assert answers[1].answer in folkmoot.cite(folder, answers[1].id).text


def test_only_those_who_met_the_statement_know_it(study):
    run, words = played(study, "rude"), STATEMENTS["en"][1]
    met = run.world.accounts.readings[:300, narrative_place(run, "arm-statement")] > 0
    reader, other = int(met.argmax()), int(met.argmin())

    def asked(who, **moment):
        return interview(study, who, "What do you think of the statement?", run=0, **moment)

    assert words in asked(reader, arm="rude").answer
    assert "put me off" in asked(reader, arm="rude").answer
    for said in (asked(other, arm="rude"), asked(reader, arm="rude", round=START), asked(reader)):
        assert "haven't seen" in said.answer
        assert words not in said.answer
    assert "kind and rude" in asked(reader).warnings[0]
    assert "mine" in asked("varga", arm="rude").answer
    assert "haven't seen" in asked("varga", arm="rude", round=START).answer


def test_the_reason_is_the_sentence_that_hurts_this_person_most(tmp_path):
    offences = {
        "commuters": ("Day boats will be cut too.", "imposes a cost", "day", "daytime crossings"),
        "night": ("Nurses should plan better.", "shifts the blame", "night", "getting home safely"),
    }
    tables = with_arms(ENGLISH, "en", STATEMENTS["en"]).model_dump()
    rude = tables["arms"][1]
    rude |= {"text": " ".join(each[0] for each in offences.values()), "reach": 1}
    rude["appraisal"] |= {
        "sentences": [
            {"text": text, "reads_as": [act], "effect": -0.3} for text, act, *_ in offences.values()
        ],
        "objections": [
            {"sentence": text, "name": act, "text": "Shame on them.", "appeal": {concern: 0.9}}
            for text, act, concern, _ in offences.values()
        ],
    }
    publish(tmp_path, Scenario.model_validate(tables))

    for who, (text, act, _, concern) in offences.items():
        for question in ("What do you think of the statement?", "Why?"):
            said = interview(tmp_path, who, question, arm="rude", model="mock")
            reason = said.answer.partition("The worst of it was this:")[2]
            assert re.match(f" “?{text}”? It {act}\\. .* I care about {concern}", reason), (
                said.answer
            )
            assert_grounded(tmp_path, said.answer, said.cites)


@pytest.mark.parametrize(
    ("passage", "posted", "shared"),
    [
        (ENGLISH["passages"][1], ENGLISH["passages"][1], True),
        (
            '"We can run more boats," said Ines Varga.',
            "We can run more boats",
            False,
        ),
        (ENGLISH["passages"][1], "I stand by the plan.", False),
    ],
)
def test_a_reporters_sentence_is_shared_and_not_their_own(tmp_path, passage, posted, shared):
    words = ENGLISH | {"passages": [ENGLISH["passages"][0], passage, *ENGLISH["passages"][2:]]}
    words["spans"] = ["We can run more boats", ENGLISH["spans"][1]]
    posts = [{"author": "varga", "narrative": "boats", "text": posted}]
    publish(tmp_path, scenario(words, repeats=1, posts=posts), [document(words)])
    said = interview(tmp_path, "varga", "What did you post?", round=1, model="mock")
    assert f"“{posted}”" in said.answer
    assert (f"sharing this line from the coverage: “{posted}”" in said.answer) == shared


def test_the_stance_and_its_change_are_those_of_the_run(study):
    people = played(study, "rude").world.accounts.people[:300]
    turned = int(np.argmax((abs(people["anchor"]) < 0.15) & (people["opinion"] < -0.15)))
    said = interview(study, turned, "Did you change your mind?", arm="rude", run=0)

    assert "I started out undecided, and now I'm against it" in said.answer
    assert said.opinion == people["opinion"][turned]
    assert interview(study, turned, "You?", run=0, round=0).opinion == people["anchor"][turned]


@pytest.mark.parametrize(
    "question",
    [
        "What is the capital of Peru?",
        "What do you think of Italian opera?",
        "What do most people think?",
    ],
)
def test_they_admit_what_they_cannot_know(study, question):
    said = interview(study, "night", question)
    assert said.answer.startswith(("That's outside", "I can't know"))
    assert not cited_rows(said)


@pytest.mark.parametrize(
    ("question", "of_the_union", "of_varga"),
    [
        ("Do you support the plan?", "No.", "Yes."),
        ("Should the plan be scrapped?", "Yes.", "No."),
        ("你反对这项计划吗？", "是的。", "不。"),
    ],
)
def test_a_yes_or_no_follows_the_way_the_question_is_put(study, question, of_the_union, of_varga):
    assert interview(study, "union", question).answer.startswith(of_the_union)
    assert interview(study, "varga", question).answer.startswith(of_varga)


def test_a_principal_knows_its_own_passages_and_no_others(study):
    said = interview(study, "union", "Why are you against it?", round=0)
    assert ENGLISH["passages"][2] in said.answer
    assert [cite for cite in said.cites if cite.startswith("src-")] == ["src-2"]


def test_the_answer_takes_the_questions_language_and_quotes_keep_theirs(chinese):
    english = interview(chinese, "护士工会", "Why do you oppose it?").answer
    traditional = interview(chinese, "護士工會", "你為什麼反對？").answer

    assert english.startswith("On the proposal")
    assert "堅決反對" in traditional
    assert CHINESE["passages"][2] in english
    assert CHINESE["passages"][2] in traditional


def test_a_conversation_goes_on_until_it_is_started_over(study):
    opening = interview(study, "night", "Who said that?")
    heard = interview(study, "night", "What have you heard?")
    source = interview(study, heard.who, "Who said that?")

    assert "haven't told you" in opening.answer
    assert (source.turn, source.segment) == (3, "night")
    assert cited_rows(source) == cited_rows(heard) != []
    assert interview(study, "night", "Who said that?") == source
    assert interview(study, "night", "What have you heard?").answer == heard.answer
    assert interview(study, "night", "Who said that?", round=20).turn == 1
    assert interview(study, "night", "Who said that?", fresh=True) == opening


def test_an_old_conversation_does_not_attach_to_a_changed_scenario(study):
    interview(study, "union", "What have you heard?", run=0)
    publish(study, with_arms(ENGLISH, "en", STATEMENTS["en"], settings={"activity": 0.9}))
    assert interview(study, "union", "Why?", run=0, model="mock").turn == 1


@pytest.mark.parametrize("name", ["varga", "Ines Varga", "ms VARGA", "Ines Vraga", " Ines "])
def test_a_name_is_forgiving(study, name):
    assert interview(study, name, "Who are you?", round=0).who == "varga"


@pytest.mark.parametrize(
    ("who", "question", "options", "mend"),
    [
        ("Coast Patrol", "Why?", {}, "Coastguard"),
        ("300", "Why?", {}, "0 to 299"),
        ("-1", "Why?", {}, "no member -1"),
        ("varga", " ? ", {}, "empty"),
        ("varga", "Why?", {"arm": "sorry"}, "baseline, kind, rude"),
        ("varga", "Why?", {"run": 6}, "0 to 5"),
        ("varga", "Why?", {"round": -1}, "0 to 24"),
    ],
)
def test_bad_input_names_its_mend(study, who, question, options, mend):
    with pytest.raises(InputError, match=mend):
        interview(study, who, question, **options)


def test_questions_change_nothing_but_their_own_records(study):
    before = snapshot(study)
    interview(study, "night", "Do you support it?")
    folkmoot.survey(study, "What worries you?")
    after = snapshot(study)

    assert {name for name in after if after[name] != before.get(name)} <= {
        "inquiry.db",
        "ledger.db",
    }
    assert folkmoot.verify(study) == []


def test_a_read_only_study_answers_and_says_that_nothing_is_saved(study):
    before = snapshot(study)
    study.chmod(0o555)
    done = command("interview", study, "Night workers", "Do you support it?")
    said = interview(study, "night", "Do you support it?")

    assert "nothing is saved" in done.stderr
    assert said.answer in done.stdout
    assert said.id is None
    assert_grounded(study, said.answer, said.cites)
    assert snapshot(study) == before
    study.chmod(0o755)


def test_conversations_from_a_newer_release_are_refused(study):
    apsw.Connection(str(study / "inquiry.db")).pragma("user_version", 99)
    with pytest.raises(InputError, match="newer"):
        interview(study, "varga", "Why?")


def test_a_scenario_with_no_evidence_and_no_concerns_can_be_questioned(tmp_path):
    config = tmp_path / "bare.toml"
    config.write_text(
        'question = "Will it do?"\nproposal = "a new pier"\n'
        'segments = [{id = "all", name = "All", share = 1, leaning = 0.6}]\n'
        'narratives = [{id = "n", name = "N", text = "Piers are nice.", stance = 1}]\n'
        "[size]\ncrowd = 50\nrounds = 4\nrepeats = 1\n"
    )
    folkmoot.simulate(config, out=tmp_path / "made", workers=1)
    folder = shutil.move(tmp_path / "made", tmp_path / "bare")
    for question in QUESTIONS["en"].split("|"):
        said = interview(folder, "all", question, model="mock")
        assert_grounded(folder, said.answer, said.cites)
    found = folkmoot.survey(folder, "Do you want a new pier?", ["Yes", "No"], model="mock")
    assert found.overall.shares[0] > 0.7
    assert sum(folkmoot.survey(folder, "Any worries?", model="mock").overall.shares) == 1


def test_a_live_principal_recalls_the_words_that_it_wrote(tmp_path):
    size = {"crowd": 200, "rounds": 12, "repeats": 1, "workers": 1}
    folkmoot.simulate(SCENARIO, out=tmp_path, voice="live", model="mock", **size)
    run = played(tmp_path)
    log = run.action_log()
    last = np.flatnonzero((log.actor >= 200) & (log.move <= 3))[-1]
    author = run.scenario.principals[log.actor[last] - 200]
    said = interview(tmp_path, author.id, "What was your last post?", model="mock")

    assert run.scenario.narratives[log.narrative[last]].id.startswith("live-")
    assert f"act-baseline.0.{last}" in said.cites
    assert run.scenario.narratives[log.narrative[last]].text in said.answer
    assert_grounded(tmp_path, said.answer, said.cites)


def test_the_local_encoder_finds_a_topic_across_languages(chinese):
    local_judge()
    said = interview(chinese, "night", "What have you heard about late shifts?", model="local")
    assert CHINESE["spans"][1] in said.answer or CHINESE["event"] in said.answer
    assert (said.model, said.mock) == ("local", True)
