import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from folkmoot.core.errors import InputError
from folkmoot.core.language import has_han
from folkmoot.worlds.platforms.scenario import Segment
from folkmoot.worlds.platforms.scenario_file import (
    adjust,
    dump_scenario,
    load_scenario,
    parse_scenario,
)
from tests.platforms.scenarios import EXAMPLE, edited, replaced, town
from tests.platforms.strategies import scenarios

TEXT = EXAMPLE.read_text(encoding="utf-8")
CHINESE = replaced(
    edited(town(), "segments", 0, id="商户", name="码头一带的商户和他们的店员"),
    language="zh",
    question="如果市政府禁止汽车进入码头，居民会有什么反应？",
)


def faults(text):
    with pytest.raises(InputError) as caught:
        parse_scenario(text, "mine.toml")
    assert "mine.toml" in str(caught.value)
    return str(caught.value)


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(scenarios())
def test_any_scenario_survives_the_round_trip(scenario):
    text = dump_scenario(scenario)
    assert parse_scenario(text, "dumped") == scenario
    assert dump_scenario(parse_scenario(text, "dumped")) == text


def test_each_field_is_explained_once_above_its_first_use():
    text = dump_scenario(town())
    explained = f"# {Segment.model_fields['leaning'].description}\nleaning = -0.35\n"
    assert explained in text
    assert text.count(explained.splitlines()[0]) == 1


def test_a_chinese_scenario_has_chinese_comments():
    comments = [line for line in dump_scenario(CHINESE).splitlines() if line.startswith("# ")]
    assert len(comments) > 50
    assert all(map(has_han, comments))


def test_a_table_can_be_added_to_a_file_that_had_none_of_its_kind():
    text = dump_scenario(replaced(town(), events=[]))
    text += '[[events]]\nround = 3\ntext = "A storm"\nnarrative = "gridlock"\n'
    assert parse_scenario(text, "edited").events[0].text == "A storm"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030"])
def test_a_file_loads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "情景.toml"
    path.write_text(dump_scenario(CHINESE), encoding=encoding, newline=newline)
    assert load_scenario(path) == CHINESE


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            "leaning = 0.25",
            "leening = 0.25",
            '["families"].leening: unknown key; did you mean "leaning"',
        ),
        ("[[events]]", "[[event]]", 'event: unknown key; did you mean "events"'),
        ("[[events]]", "[events]", "events: should be a list"),
        (
            '{ move = "like"',
            '{ mvoe = "like"',
            'playbook[3].mvoe: unknown key; did you mean "move"',
        ),
        ("leaning = 0.25", "leaning = 25", "should be less than or equal to 1, not 25"),
        ("leaning = 0.25", "leaning = nan", "should be a finite number"),
        ("share = 0.24", "", 'segments["families"].share: is missing'),
        ('id = "young"', 'id = "older"', '"older" is used twice'),
        ('id = "young"', 'id = "young people"', "an id takes only"),
        ('rhythm = "late"', 'rhythm = "night"', "'late' or 'steady', not \"night\""),
        (
            "{ voice = 0.9",
            "{ vioce = 0.9",
            'no [[concerns]] has the id "vioce"; did you mean "voice"',
        ),
        ('author = "parents"', 'author = "parent"', "posts[3].author: no [[principals]] has"),
        ('["council", "parents"]', '["mayor"]', 'principals["pask"].follows: no [[principals]]'),
        ('"post", narrative = "gridlock"', '"post"', "playbook[1]: a post has to argue something"),
        ("{ persuade = 0.9 }", "{ sway = 0.9 }", "serves.sway: should be 'persuade'"),
        (
            "format = 1",
            "format = 2\nnew = 1",
            "format 2, and this Folkmoot reads format 1. Upgrade",
        ),
        ("share = 0.24", "share = 24%", "not valid TOML"),
        ('name = "Town life"', "name = “Town life”", 'straight "quotes"'),
    ],
)
def test_a_fault_is_named_with_its_place_and_mend(right, wrong, message):
    assert right in TEXT
    assert message in faults(TEXT.replace(right, wrong, 1))


def test_all_faults_are_listed_together_and_control_characters_stay_text():
    text = TEXT.replace("crowd = 10000", "crowd = 9")
    text = text.replace('author = "parents"', 'author = "\\u001b[2J"')
    message = faults(text)
    assert "size.crowd" in message
    assert "posts[3].author" in message
    assert "\x1b" not in message


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(list(re.finditer(r"(?m)^\w+ = (.*[^\[])$", TEXT))),
    st.sampled_from(
        ["[]", "[[1]]", "{}", "{ id = [] }", '""', "-1", "1e999", "2020-01-01", "[{}]"]
    ),
)
def test_any_wrong_value_gives_a_scenario_or_a_listed_fault(line, value):
    try:
        scenario = parse_scenario(TEXT[: line.start(1)] + value + TEXT[line.end(1) :], "mine")
    except InputError as error:
        message = str(error)
    else:
        message = dump_scenario(scenario)
    assert "\n" in message or "TOML" in message


@pytest.mark.parametrize("content", [None, b"", bytes(range(256)), b"%PDF-1.7\n"])
def test_a_file_that_is_no_scenario_is_named(tmp_path, content):
    path = tmp_path / "odd.toml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"odd\.toml"):
        load_scenario(path)


def test_a_scenario_built_in_code_is_checked_too():
    with pytest.raises(ValidationError, match="nobody"):
        edited(town(), "posts", 0, author="nobody")


def test_options_are_parsed_and_leave_the_rest_alone():
    changed = adjust(town(), {"seed": 4}, {"activity": " ０．２５", "viral_threshold": "7"})
    assert (changed.size.seed, changed.size.crowd) == (4, town().size.crowd)
    assert (changed.settings.activity, changed.settings.viral_threshold) == (0.25, 7)
    assert changed.segments == town().segments


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ({}, {"echo-chamber": "1"}, 'did you mean "echo_chamber"'),
        ({}, {"zzz": "1"}, "choose from activity, recency_weight"),
        ({}, {"activity": "1.5"}, "less than or equal to 1"),
        ({}, {"activity": "nan"}, "finite"),
        ({}, {"viral_threshold": "0.5"}, "valid integer"),
        ({"repeats": 0}, {}, "--repeats: should be greater"),
    ],
)
def test_a_bad_option_is_refused(size, options, message):
    with pytest.raises(InputError, match=message):
        adjust(town(), size, options)


def test_a_crowd_needs_a_person_for_each_segment():
    many = replaced(town(), segments=[{"id": f"s{n}", "name": "S", "share": 1} for n in range(60)])
    with pytest.raises(InputError, match="too small for 60 segments"):
        adjust(many, {"crowd": 50}, {})
