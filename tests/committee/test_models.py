"""The local models read the evidence; a chat model also words the debate, and cannot change it."""

import pytest

import folkmoot
from folkmoot.api.minds.debates import as_markdown
from folkmoot.core.errors import ModelError
from tests.chat import conftest
from tests.chat.scripts.dramatist import OPENINGS
from tests.chat.server import Says
from tests.commands.driving import EXAMPLES
from tests.committee.papers import COST, MOTION, RUMOUR, SURVEY, meet, said
from tests.needs import local_judge

server = conftest.server
LIBRARY = EXAMPLES / "minds" / "committee"


@pytest.fixture(autouse=True)
def _models():
    local_judge()


def sides(minutes):
    return {speech.quotes[0].text: speech.side for speech in said(minutes, "argues")}


def written(folder, *sentences):
    (folder / "notes.md").write_text("\n\n".join(sentences), encoding="utf-8")
    return folder / "notes.md"


@pytest.mark.parametrize("name", ["library.yml", "library.zh.yml"])
def test_the_examples_go_through_every_stage(name):
    minutes = folkmoot.mind_debate(LIBRARY / name, model="local")
    assert [side for text, side in sides(minutes).items() if "86%" in text] == ["for"]
    assert [side for text, side in sides(minutes).items() if " 14 " in text or "14人" in text] == [
        "against"
    ]
    assert "hearsay" in {each.ground for each in minutes.conceded}
    assert (minutes.amendment.status, minutes.motion.status) == ("carried", "carried")
    assert minutes.vote.minority_view
    unweighed = [quote.text for quote in minutes.evidence.undecided]
    assert any("roof" in text or "屋顶" in text for text in unweighed)
    assert all(text in as_markdown(minutes) for text in unweighed)


def test_good_news_of_a_thing_is_against_stopping_it(tmp_path):
    news = "Sunday opening improved the library, and visits rose by 30%."
    start, stop = (
        folkmoot.mind_debate(motion=motion, evidence=written(tmp_path, news), model="local")
        for motion in (MOTION, "Stop opening the library on Sundays")
    )
    assert (sides(start), sides(stop)) == ({news: "for"}, {news: "against"})
    assert (len(start.cautions), len(stop.cautions)) == (0, 1)


def test_evidence_on_another_subject_decides_nothing(tmp_path):
    evidence = written(tmp_path, "A hot oven gives the loaf a better crust.")
    minutes = folkmoot.mind_debate(motion=MOTION, evidence=evidence, model="local")
    assert (minutes.motion.status, minutes.evidence.relevant) == ("died", 0)


def scenes(server):
    return [call for call in server.calls if call.data["task"] == "word_scene"]


def test_one_call_words_the_meeting_and_the_outcome_stands(server, tmp_path):
    committee = "members: {maya: {voice: Growls.}, frankie: {}, vic: {}}"
    plain, worded = (
        meet(tmp_path, [SURVEY], [COST, RUMOUR], committee, model=model)
        for model in ("local", "openai:scripted")
    )
    assert len(scenes(server)) == 1
    assert "Growls." in scenes(server)[0].prompt
    assert (worded.vote, worded.changes, worded.motion) == (plain.vote, plain.changes, plain.motion)
    assert [s.text for s in worded.speeches] == [OPENINGS["en"] + s.text for s in plain.speeches]


def test_a_model_that_drops_the_quotations_is_overruled_openly(server, tmp_path):
    def script(call):
        scene = call.answer()["scene"]
        return Says({"scene": {k: v | {"line": "The motion fails."} for k, v in scene.items()}})

    server.script = script
    plain, worded = (meet(tmp_path, [SURVEY], model=m) for m in ("local", "openai:scripted"))
    assert (worded.speeches, worded.vote) == (plain.speeches, plain.vote)
    assert "did not pass the checks" in worded.wording


@pytest.mark.parametrize(("side", "status"), [("for", "carried"), ("against", "failed")])
def test_a_chat_model_judges_the_sides(server, tmp_path, side, status):
    def script(call):
        return (
            Says(dict.fromkeys(call.answer(), side))
            if call.data["task"] == "judge_stance"
            else None
        )

    server.script = script
    minutes = meet(tmp_path, evidence=written(tmp_path, SURVEY), model="openai:scripted")
    assert (sides(minutes), minutes.motion.status) == ({SURVEY: side}, status)


def test_a_model_that_cannot_read_is_an_error_and_no_outcome(server, tmp_path):
    server.script = lambda _: Says("I would rather not.")
    with pytest.raises(ModelError):
        meet(tmp_path, evidence=written(tmp_path, SURVEY), model="openai:scripted")


def test_that_a_thing_was_proposed_is_no_argument_for_it(tmp_path):
    evidence = written(tmp_path, "A developer has applied to build a hotel on the east marsh.")
    minutes = folkmoot.mind_debate(
        motion="Build a hotel on the east marsh", evidence=evidence, model="local"
    )
    assert (minutes.motion.status, len(minutes.evidence.undecided)) == ("died", 1)
    assert "no side in 1 of the 1 passages" in minutes.cautions[0]


def test_passages_that_contradict_each_other_are_confronted(tmp_path):
    rose, fell = "Sunday visits rose by 30% in May.", "Sunday visits fell by 30% in May."
    minutes = meet(tmp_path, [rose], [fell], model="local")
    challenge = said(minutes, "challenges")[0]
    assert (challenge.ground, {q.text for q in challenge.quotes}) == ("contradicted", {rose, fell})
