import csv
import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import folkmoot
from folkmoot import InputError, survey
from tests.commands.driving import answer, command
from tests.interviews.ferry import START, assert_grounded
from tests.needs import local_judge

FOR, AGAINST = "Day commuters", "Night workers"
SUPPORT = "Do you support the plan?"


def test_support_in_the_survey_is_support_in_the_results(study):
    found = answer(
        "survey", study, SUPPORT, "--option", "Yes", "--option", "No", "--option", "Unsure"
    )
    results = json.loads((study / "results.json").read_text())

    assert list(found["segments"]) == [segment.name for segment in folkmoot.cast(study).segments]
    for place, metric in enumerate(("support", "opposition")):
        told = results["metrics"][metric]["baseline"]
        for ours, theirs in (("shares", "mean"), ("low", "low"), ("high", "high")):
            assert found["overall"][ours][place] == pytest.approx(told[theirs], abs=1e-4)
    assert_grounded(study, "", found["cites"])


@pytest.mark.parametrize(
    ("question", "in_favour", "against"),
    [
        ("Do you oppose the plan?", "No", "Yes"),
        ("Should the plan be scrapped?", "No", "Yes"),
        ("Should the night ferry be scrapped?", "Yes", "No"),
        ("Should the night ferry be kept?", "Disagree", "Agree"),
        ("Should the night ferry keep running?", "No", "Yes"),
        ("Should they bring back the night ferry?", "No", "Yes"),
        ("What should be done?", "End the late crossing", "Continue the late crossing"),
        ("Do you oppose the plan?", "Support", "Oppose"),
        ("Would you buy from them again?", "Likely", "Not at all likely"),
        ("Do you still trust Ines Varga?", "Yes", "No"),
        ("What should happen to the night ferry?", "Stop it", "Keep it running"),
        ("Which worries you most?", "Crowded decks", "Getting home"),
        ("Whom do you trust more?", "Ines Varga", "The Nurses' Union"),
        ("你反对这项计划吗？", "否", "是"),
        ("你支不支持取消这项计划？", "反对", "支持"),
    ],
)
def test_answers_follow_the_meaning_and_not_the_order(study, question, in_favour, against):
    found = survey(study, question, [in_favour, against])
    swapped = survey(study, question, [against, in_favour])

    assert found.segments[FOR].shares[0] > 0.6 > 0.4 > found.segments[AGAINST].shares[0]
    for name, shares in found.segments.items():
        assert swapped.segments[name].shares == shares.shares[::-1]
        assert swapped.segments[name].high == shares.high[::-1]


def test_arms_and_rounds_differ(study):
    def share(question, **moment):
        return survey(study, question, ["Yes", "No"], **moment).overall.shares[0]

    heard = "Have you heard the statement?"
    assert share(SUPPORT, arm="kind") > share(SUPPORT) > share(SUPPORT, arm="rude")
    assert share(SUPPORT, arm="kind", round=START) == share(SUPPORT, round=START)
    assert share(heard) == share(heard, arm="kind", round=START) == 0
    assert 0.35 < share(heard, arm="kind", round=START + 1) < share(heard, arm="kind") < 1
    assert share("Is the statement sincere?", arm="kind") > 0.8
    assert share("Is the statement sincere?", arm="rude") < 0.2


def test_a_scale_runs_the_way_that_its_ends_say(study):
    rising = survey(study, SUPPORT, scale=5)
    falling = survey(
        study, "Where do you stand?", scale=5, ends=("Strongly for", "Strongly against")
    )
    likert = ["Strongly oppose", "Oppose", "Neutral", "Support", "Strongly support"]

    assert rising.options == ["1", "2", "3", "4", "5"]
    assert rising.overall.shares == pytest.approx(falling.overall.shares[::-1])
    assert rising.overall.shares == pytest.approx(
        survey(study, SUPPORT, likert).overall.shares, abs=0.03
    )
    assert np.argmax(rising.segments[AGAINST].shares) == 0


def test_doubt_grows_as_the_simulation_bears_less_on_the_question(study):
    questions = (SUPPORT, "Would you buy from them again?", "Do you like pineapple on pizza?")
    found = [survey(study, question, ["Yes", "No"]) for question in questions]
    widths = [each.overall.high[0] - each.overall.low[0] for each in found]

    assert [each.bearing for each in found] == ["direct", "indirect", "none"]
    assert widths[0] < widths[1] < widths[2] == 1
    assert "no bearing" in command("survey", study, questions[2], "--scale", 3).stderr


def test_free_text_is_tallied_by_theme_with_cited_examples(chinese):
    found = survey(chinese, "你为什么支持或反对？", segments=["夜班工作者"])
    again = folkmoot.interview(chinese, found.examples[0].who, found.question)

    assert found.options[0] == "反对：回不了家"
    assert sum(found.overall.shares) == pytest.approx(1)
    assert (again.answer, again.segment) == (found.examples[0].answer, "night")
    for example in found.examples:
        assert_grounded(chinese, example.answer, example.cites)


def test_principals_can_be_asked_and_know_only_what_they_read(study):
    found = survey(study, SUPPORT, ["Yes", "No"], segments=["Varga", "union", "night"])
    heard = survey(
        study,
        "Have you seen the statement?",
        ["Yes", "No"],
        segments=["principals"],
        arm="kind",
        round=START + 1,
    )

    assert [found.segments[name].shares[0] for name in ("Ines Varga", "Nurses' Union")] == [1, 0]
    assert found.overall.shares == found.segments[AGAINST].shares
    assert heard.segments["Ines Varga"].shares[0] == 1 > heard.overall.shares[0]


def test_the_csv_opens_in_excel_and_runs_no_formula(chinese, tmp_path):
    path, options = tmp_path / "表.csv", ["支持", '=HYPERLINK("x"),反对']
    found = survey(chinese, "@你支持这项计划吗？", options, csv=path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))

    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert len(rows) == 2 * (len(found.segments) + 1)
    assert (rows[1]["group"], rows[1]["option"]) == ("日间通勤者", "'" + options[1])
    assert float(rows[1]["share"]) == round(found.segments["日间通勤者"].shares[1], 4)
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        ({"options": ["Yes"]}, "2 to 26"),
        ({"options": ["Yes", "yes "]}, "the same"),
        ({"options": ["Yes", " "]}, "empty"),
        ({"options": ["Yes", "No"], "scale": 5}, "not both"),
        ({"scale": 1}, "2 to 11"),
        ({"ends": ("a", "b")}, "Add --scale"),
        ({"segments": ["Night owls"]}, "Night workers"),
        ({"csv": "results.json"}, r"\.csv"),
    ],
)
def test_bad_input_names_its_mend(study, options, mend):
    with pytest.raises(InputError, match=mend):
        survey(study, SUPPORT, **options)


_WORDS = "support oppose not plan statement heard worried who most ban ferry Varga"
_WORDS += " 1 5 -2 ( {} 不 支持 声明 担心 是"
_TEXTS = st.lists(
    st.sampled_from(_WORDS.split()) | st.text(max_size=3), min_size=1, max_size=4
).map(" ".join)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(question=_TEXTS, options=st.lists(_TEXTS, max_size=4))
def test_any_survey_is_refused_or_has_shares_that_add_up(study, question, options):
    with suppress(InputError):
        for group in survey(study, question, options, arm="rude", round=10).segments.values():
            assert sum(group.shares) == pytest.approx(1)
            bounds = zip(group.low, group.shares, group.high, strict=True)
            assert all(0 <= low <= share <= high <= 1 for low, share, high in bounds)


def test_the_local_encoder_reads_a_question_in_the_other_language(chinese):
    local_judge()
    found = survey(
        chinese, "Which worries you most?", ["Safety", "Overcrowded boats"], model="local"
    )
    assert found.segments["夜班工作者"].shares[0] > 0.6 > found.segments["日间通勤者"].shares[0]
