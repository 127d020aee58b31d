import json
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import folkmoot
from folkmoot.casting.response import fitting
from tests.backtest.messages.audiences import as_csv, case, measured, pair, past
from tests.chat.server import ScriptedServer
from tests.commands.driving import EXAMPLES, command
from tests.needs import local_judge
from tests.retesting.bench import Notes

NEW = {"en": case(*pair("farm", 99)), "zh": case(*pair("农场", 99, "zh"))}


def forecast(history=None, asked=NEW["en"], model="mock", **options):
    return folkmoot.forecast_messages([asked], history=history, model=model, **options)[0]


def learnt(history, **options):
    """How far the history moves the second arm against the first."""
    after, before = (forecast(each, **options).scores for each in (history, None))
    return (after[1] - after[0]) - (before[1] - before[0])


@pytest.mark.parametrize(("language", "lift"), [("en", 0.5), ("zh", 2)])
def test_a_history_teaches_the_size_of_its_readers_taste(language, lift):
    local_judge()
    plain, sorry = forecast(past(lift, 12, language), NEW[language], "local").scores
    assert sorry - plain == pytest.approx(log(lift), abs=0.25)


def test_with_no_history_plain_and_pointed_words_beat_an_office_s():
    local_judge()
    cases = [
        case("Notification of service adjustments", "This is why she missed her bus"),
        case("关于开展线路调整工作的通知", "她竟然因为这件事错过了末班车"),
        case("關於開展線路調整工作的通知", "她竟然因為這件事錯過了末班車"),
    ]
    english, simplified, traditional = folkmoot.forecast_messages(cases, model="local")
    assert english.scores[0] < english.scores[1]
    assert simplified.scores[0] < simplified.scores[1]
    assert traditional == simplified


def test_a_chat_back_end_learns_too_and_is_sent_nothing(monkeypatch):
    local_judge()
    with ScriptedServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        plain, sorry = forecast(past(2, 8), model="openai:scripted").scores
    assert sorry - plain > 0.4
    assert not server.calls


def test_little_evidence_leaves_the_general_model_nearly_as_it_was():
    def one_test(times):
        return [measured(1, pair("farm"), 100 * times, (times, 3 * times))]

    assert 0 < learnt(one_test(1)) < 0.05
    assert learnt(one_test(1)) < learnt(one_test(100)) < learnt(past(3))


def test_a_popular_story_does_not_make_its_words_look_good():
    def level(name, texts, clicks):
        return measured(name, texts, 9000, (clicks, clicks))

    history = [level(n, [f"Otter news {n}", f"Otter notes {n}"], 900) for n in range(10)]
    history += [level(n, [f"Heron news {n}", f"Heron notes {n}"], 90) for n in range(10, 20)]
    assert abs(learnt(history, asked=case("Heron news 77", "Otter news 77"))) < 0.05


def test_the_interval_narrows_with_history():
    fitted, general = forecast(past(2)), forecast()
    assert fitted.low[0] < fitted.scores[0] < fitted.high[0]
    assert fitted.high[0] - fitted.low[0] < general.high[0] - general.low[0]


def test_a_long_history_is_fitted_in_parts_to_the_same_effect(monkeypatch):
    whole = learnt(past(2, 48))
    monkeypatch.setattr(fitting, "_MOST_ARMS", 40)
    assert learnt(past(2, 48)) == pytest.approx(whole, rel=0.2)
    assert learnt(past(2, 48)) != whole


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=3))
def test_a_score_does_not_depend_on_what_else_is_asked(others):
    history = past(2, 6)
    together = forecast(history, case(*others, *pair("farm", 99)))
    assert together.scores[-2:] == pytest.approx(forecast(history).scores, abs=2e-4)


@pytest.mark.parametrize(
    ("head", "mark", "encoding"),
    [
        ("test,text,impressions,clicks", ",", "utf-8"),
        ("Test ID;Subject line;Delivered;Unique opens", ";", "utf-8-sig"),
        ("实验编号\t标题\t曝光量\t点击量", "\t", "utf-16"),
    ],
)
def test_an_export_with_a_row_for_each_arm_is_the_same_history(tmp_path, head, mark, encoding):
    history, file = past(2, 6), tmp_path / "tests.csv"
    file.write_text(as_csv(history[::-1], head, mark), encoding=encoding, newline="\r\n")
    assert forecast(file) == forecast(history)


def test_rates_merged_cells_and_an_arm_in_two_rows_are_understood(tmp_path):
    tidy, exported = tmp_path / "tidy.csv", tmp_path / "exported.csv"
    tidy.write_text("test,text,impressions,clicks\nmay,A report,2000,30\nMay,Sorry,1000,50\n")
    exported.write_text(
        'id,Experiment,Headline,Views,CTR\n7,1,A report,"1,000",1%\n8,,Sorry,"1,000",5%\n'
        '9,,A report,"1,000",2%\n10,2,Alone,500,1%\n'
    )
    notes = Notes()
    assert forecast(exported, progress=notes) == forecast(tidy)
    assert "left out 1 of 2 tests" in notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("test,text,impressions,clicks\n1,A,10,20\n1,B,10,2", "line 2.*more than the 10"),
        ("test,text,impressions,clicks\n1,A,10,2\n1,B,-5,2", "line 3.*not a count"),
        ("test,text,impressions\n1,A,10\n1,B,10", "no column for clicks"),
        ("text,impressions,clicks\nA,10,2\nB,10,1", "which test"),
        ("test,text,impressions,clicks\n1,A,10,2\n2,B,10,1", "no test compares"),
        ('{"id": 1, "arms": [{"text": "A"}, {"text": "B"}]}', '"impressions" is missing'),
        ('{"id": 1}', "there is no message"),
        ("", "no test compares"),
    ],
)
def test_a_bad_history_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "past").write_text(text)
    with pytest.raises(folkmoot.InputError, match=cause):
        forecast(tmp_path / "past")


def test_the_command_answers_each_line_in_order_with_its_id(tmp_path):
    lines = [case("One", "Two", "One") | {"id": 7, "week": 1}, {"id": "甲", "arms": ["只此一条"]}]
    (tmp_path / "new.jsonl").write_text("\n".join(map(json.dumps, lines)))
    history = EXAMPLES / "forecasts" / "messages-history.csv"
    done = command("forecast", "messages", tmp_path / "new.jsonl", "--history", history, "--json")
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["id"], second["id"], len(second["scores"])) == (7, "甲", 1)
    assert first["scores"][0] == first["scores"][2] != first["scores"][1]
    assert "MOCK" in done.stderr
