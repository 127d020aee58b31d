import json

from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.models.chat.parsing import find_object, read_choice, without_reasoning
from folkmoot.models.chat.wording import checked_wording

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)
clutter = st.lists(
    st.sampled_from(["{", "}", "[", "```", "json", "\n", " so ", '{"note": 1}', "好", ":"])
).map("".join)


@quick
@given(st.text(), clutter, clutter, clutter)
def test_an_answer_survives_any_clutter(value, thought, before, after):
    reply = f'<think>{thought}{{"1": 0}}</think>{before}{json.dumps({"1": value})}{after}'
    assert find_object(without_reasoning(reply), ["1"]) == {"1": value}


def test_a_tag_inside_an_answer_is_not_reasoning():
    reply = json.dumps({"1": "a </think> b"})
    assert without_reasoning(reply) == reply


def test_endless_nesting_is_no_answer():
    assert find_object(without_reasoning('{"2":' * 1500), ["1"]) == {}


@quick
@given(st.text("abcdeＢ()。. yesno\n"))
def test_a_choice_is_an_option_or_nothing(written):
    assert read_choice(written, ["yes", "no"]) in ("yes", "no", None)


@quick
@given(st.integers(0, 10**7), st.integers(0, 10**7))
def test_only_the_given_figure_passes(given_figure, written_figure):
    line = f"It will cost {written_figure:,} pounds."
    checked = checked_wording(line, f"It costs {given_figure} pounds.", "en", 280)
    assert checked == (line if given_figure == written_figure else None)
