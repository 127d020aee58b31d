import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import folkmoot
from folkmoot.api.social.stories import StoryCase, answer_stories
from tests.needs import local_judge, outside_data

LABELLED = Path(__file__).parents[3] / "benchmarks" / "labelled" / "stories.toml"
SALLY = "Sally and Anne are in the den. Sally puts the marble in the basket and leaves. "
MOVED = SALLY + "Anne moves it to the box."
WHERE = "Where will Sally look for the marble?"
PLACES = ["box", "basket", "drawer"]


def answer(story, question, choices=PLACES, **options):
    return folkmoot.social_answer(story, question, choices, **{"model": "mock", **options})


def command(*arguments, given):
    line = [sys.executable, "-m", "folkmoot", "social", "answer", "-", *arguments]
    return subprocess.run(line, input=given, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize(
    ("story", "question", "right"),
    [
        (MOVED + " Sally comes back.", WHERE, "basket"),
        (MOVED + " Sally watches through the window.", WHERE, "box"),
        (
            MOVED + " Sally watches through the window.",
            "Where does Anne think Sally will look for the marble?",
            "basket",
        ),
        (MOVED + " Anne tells Sally that the marble is in the drawer.", WHERE, "drawer"),
        (
            MOVED + " Anne tells Sally that the marble is in the drawer.",
            "Where is the marble?",
            "box",
        ),
        (SALLY + "Anne wants to move it to the box.", "Where is the marble?", "basket"),
        (SALLY + "Anne does not move it to the box.", "Where is the marble?", "basket"),
        (SALLY + "Sally returns. Anne moves it to the box.", WHERE, "box"),
        (SALLY + "Sally returns. Anne secretly moves it to the box.", WHERE, "basket"),
        (SALLY + "Anne moves it to the box after Sally returns.", WHERE, "box"),
        (SALLY + "Anne moves it to the box before Sally returns.", WHERE, "basket"),
        (SALLY + "Anne moves it to the transparent box. Sally returns.", WHERE, "box"),
        (MOVED + " Sally returns and opens the box.", WHERE, "box"),
    ],
)
def test_one_detail_turns_the_answer(story, question, right):
    found = answer(story, question)
    assert (found.answer, found.guess) == (right, False), found.trace


def test_the_labelled_stories_that_the_rules_were_mended_on():
    local_judge()
    asked = [
        (StoryCase(story=each["story"], question=question, choices=choices), right)
        for stories in tomllib.loads(LABELLED.read_text("utf-8")).values()
        for each in stories
        for question, right, *others in each["ask"]
        for choices in [[*others, right] if others else each["choices"]]
    ]
    answers = answer_stories([case for case, _ in asked], preset="belief-tracking", model="local")
    wrong = [
        case.question
        for found, (case, right) in zip(answers, asked, strict=True)
        if found.answer != right or found.guess
    ]
    known_faults = [
        "What does Zack think is in the parcel?",  # to pack is to see
        "On Tuesday, where will Femi look for his badge?",  # right, but a guess
        "Where will Femi look for the letter?",  # to watch by video is taken for leaving
        "Where does Femi think the key is?",  # news at second hand
        "林夏认为钥匙在哪里？",  # the same
        "报告早上在哪里？",  # a time of day in the question is not read
        "龙雪预计哥哥会先翻哪里？",  # right, but a guess: nobody is called 哥哥
    ]
    assert sorted(wrong) == sorted(known_faults)


def test_the_preset_changes_the_answer():
    question = "Where does Anne think Sally will look for the marble?"
    story = MOVED + " Sally watches through the window."
    assert answer(story, question, preset="belief-tracking").answer == "basket"
    assert answer(story, question, preset="default").answer == "box"


def test_the_trace_says_who_saw_what_and_quotes_the_story():
    trace = answer(MOVED, WHERE).trace
    assert "2. box; seen by Anne. “Anne moves it to the box.”" in trace
    assert trace[-1] == "Answer: basket"


def test_a_chinese_story_has_a_chinese_trace():
    story = "小红把球放进篮子里就出去了。小明把球移到盒子里。"
    trace = answer(story, "小红会去哪里找球？", ["盒子", "篮子"]).trace
    assert trace[-1] == "答案：篮子"
    assert not any(letter.isascii() and letter.isalpha() for letter in "".join(trace))


def test_what_cannot_be_read_is_called_a_guess():
    found = answer("Colourless green ideas.", "How many?", ["three", "green"])
    assert found.guess
    assert "a guess" in found.trace[-1]


def test_a_choice_in_other_words_is_matched_by_meaning():
    local_judge()
    story = SALLY + "Anne moves it to the cabinet."
    found = answer(story, "Where is the marble?", ["basket", "river", "cupboard"], model="local")
    assert found.answer == "cupboard"
    assert any("nearest in meaning" in line for line in found.trace)


def test_the_command_answers_each_line_in_order():
    lines = [
        {"id": "b", "story": MOVED, "question": WHERE, "choices": PLACES, "other": 1},
        {"id": "a", "story": MOVED, "question": "Where is the marble?", "choices": PLACES},
    ]
    done = command("--json", "--model", "mock", given="\n".join(map(json.dumps, lines)))
    printed = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["id"], each["answer"]) for each in printed] == [("b", "basket"), ("a", "box")]
    assert all(each["trace"] for each in printed)


def test_a_line_without_choices_is_bad_input():
    done = command(given=json.dumps({"story": MOVED, "question": WHERE, "choices": []}))
    assert done.returncode == 2
    assert "line 1" in done.stderr
    assert "at least one choice" in done.stderr


@pytest.mark.parametrize(
    ("name", "least"), [("hitom", 0.9), ("tombench_en", 0.8), ("tombench_zh", 0.8)]
)
def test_public_sets(name, least):
    marks = []
    for line in outside_data(f"tom/{name}.jsonl").read_text("utf-8").splitlines():
        case = json.loads(line)
        found = answer(case["story"], case["question"], case["choices"])
        marks.append(found.answer == case["answer"])
    assert sum(marks) / len(marks) >= least
