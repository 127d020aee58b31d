"""A meeting follows the rules, and its outcome follows the evidence and the members."""

import random

import pytest

import folkmoot
from folkmoot.api.minds.debates import as_markdown
from folkmoot.minds.committee.evidence.cues import news
from folkmoot.minds.committee.procedure import OutOfOrderError, Procedure, carries
from tests.committee.papers import (
    CHILDREN,
    COST,
    INJURY,
    MOTION,
    NORTHFIELD,
    RUMOUR,
    STAFF,
    SURVEY,
    meet,
    paper,
    said,
)

PROS, CONS = [SURVEY, CHILDREN, NORTHFIELD], [COST, STAFF, INJURY]


@pytest.mark.parametrize(
    ("pros", "cons", "ballot", "status"),
    [(PROS, [], "aye", "carried"), ([], CONS, "nay", "failed")],
)
def test_the_standard_committee_follows_one_sided_evidence(tmp_path, pros, cons, ballot, status):
    minutes = meet(tmp_path, pros, cons)
    assert minutes.vote.votes == dict.fromkeys(("frankie", "maya", "vic"), ballot)
    assert (minutes.motion.status, minutes.amendment) == (status, None)
    assert minutes.motion.second.by != minutes.motion.mover
    assert "one side only" in minutes.deliberation.evidence_gaps[0]


def test_without_evidence_the_motion_dies_and_the_members_say_what_to_bring():
    minutes = folkmoot.mind_debate(motion=MOTION, model="mock")
    assert (minutes.motion.status, minutes.vote, minutes.speeches) == ("died", None, ())
    assert "vic would ask: What will it cost, and who pays?" in minutes.deliberation.evidence_gaps


def test_propensities_split_the_vote_and_the_minority_is_heard(tmp_path):
    minutes = meet(tmp_path, PROS, CONS)
    assert (minutes.vote.votes["frankie"], minutes.vote.votes["maya"]) == ("aye", "nay")
    assert minutes.vote.minority_view.startswith("maya would have rejected it")
    assert any(text in minutes.vote.minority_view for text in CONS)
    assert minutes.deliberation.key_tensions


def test_a_rumour_is_conceded_and_a_vote_changes(tmp_path):
    minutes = meet(tmp_path, [SURVEY], [RUMOUR])
    assert [(each.quote.text, each.ground) for each in minutes.conceded] == [(RUMOUR, "hearsay")]
    (change,) = minutes.changes
    assert (change.member, change.before, change.after) == ("maya", "nay", "aye")
    assert (change.cause, RUMOUR in change.reason) == ("cross_examination", True)


def test_a_challenge_is_met_with_a_better_passage(tmp_path):
    sourced = "The auditor found 2 secret contracts."
    minutes = meet(tmp_path, [SURVEY], [RUMOUR, sourced])
    assert [speech.quotes[0].text for speech in said(minutes, "answers")] == [sourced]
    assert not minutes.conceded


def test_what_was_conceded_earlier_is_not_argued_again(tmp_path):
    meet(tmp_path, [SURVEY], [RUMOUR], out=tmp_path / "first.json")
    minutes = meet(tmp_path, [SURVEY], [RUMOUR], earlier=tmp_path / "first.json")
    assert minutes.deliberation.positions["maya"].opening == "aye"
    assert all(RUMOUR not in speech.text for speech in minutes.speeches)


def test_an_amendment_answers_the_objection_and_wins_a_vote(tmp_path):
    minutes = meet(tmp_path, [SURVEY, CHILDREN], [COST])
    assert minutes.amendment.status == "carried"
    assert minutes.motion.as_amended.startswith(f"{MOTION}, provided that its cost is capped")
    assert ("maya", "aye", "amendment") in [(c.member, c.after, c.cause) for c in minutes.changes]


def test_a_reason_that_debate_left_out_is_heard_last_and_examined(tmp_path):
    minutes = meet(
        tmp_path, [SURVEY, CHILDREN], [RUMOUR, "Insiders claim a hidden deal.", COST], rounds=1
    )
    point = next(s.quotes[0] for s in said(minutes, "sums_up") if s.speaker == "maya")
    assert all(point not in speech.quotes for speech in said(minutes, "argues"))
    assert point in [each.quote for each in minutes.conceded]
    assert "This is hearsay" in as_markdown(minutes).partition("## Last words")[2]


def test_rounds_seed_and_language_each_change_the_minutes(tmp_path):
    assert len(said(meet(tmp_path, PROS, CONS, rounds=1), "argues")) == 3
    assert len(said(meet(tmp_path, PROS, CONS, rounds=2), "argues")) == 6
    assert len({meet(tmp_path, PROS, seed=seed).speeches[0].speaker for seed in range(5)}) > 1
    assert meet(tmp_path, PROS, CONS, seed=3) == meet(tmp_path, PROS, CONS, seed=3)
    assert meet(tmp_path, PROS, lang="zh").deliberation.recommendation == "建议采纳动议。"


def test_three_votes_to_two_are_not_two_thirds(tmp_path):
    seats = [
        f"{name}: {{risk_tolerance: {risk}}}" for name, risk in zip("abcde", "11100", strict=True)
    ]
    committee = f"members: {{{', '.join(seats)}}}"
    simple, strict = (
        meet(tmp_path, PROS, CONS, committee, majority=m).vote for m in ("simple", "two-thirds")
    )
    assert simple.result == strict.result == {"for": 3, "against": 2, "abstain": 0}
    assert (simple.outcome, strict.outcome) == ("carried", "failed")


def test_any_meeting_quotes_verbatim_and_accounts_for_every_vote(tmp_path):
    draw = random.Random(0)
    texts = [*PROS, *CONS, RUMOUR, "It will probably cause noise.", "Staff like it very much."]
    for seed in range(25):
        chosen = draw.sample(texts, draw.randint(2, len(texts)))
        cut = draw.randint(0, len(chosen))
        minutes = meet(tmp_path, chosen[:cut], chosen[cut:], seed=seed, rounds=draw.randint(1, 3))
        document = folkmoot.read(tmp_path / "paper.md").text
        for speech in minutes.speeches:
            for quote in speech.quotes:
                assert document[quote.start : quote.end] == quote.text
                assert quote.text in speech.text
        ballots = {name: each.opening for name, each in minutes.deliberation.positions.items()}
        for change in minutes.changes:
            assert ballots[change.member] == change.before
            ballots[change.member] = change.after
        assert ballots == minutes.vote.votes


def test_chinese_evidence_gives_chinese_minutes(tmp_path):
    pro, rumour = "调查中86%的读者表示满意。", "据说这只是关闭分馆的借口。"
    evidence = paper(tmp_path, [pro], [rumour], ("支持动议", "反对动议"))
    minutes = folkmoot.mind_debate(motion="图书馆周日开放", evidence=evidence, model="mock")
    assert [(each.quote.text, each.ground) for each in minutes.conceded] == [(rumour, "hearsay")]
    assert "通过：3票赞成" in as_markdown(minutes)


def test_the_words_of_users_stay_text(tmp_path):
    page = as_markdown(meet(tmp_path, PROS, motion="<b>Open</b> [now](x) {motion}\n# Carried"))
    assert "<b>" not in page.replace("\\<", "")
    assert "[now](x)" not in page
    assert "\n# Carried" not in page


def test_a_tie_fails_and_abstentions_are_not_counted():
    assert not carries(["aye", "nay"])
    assert carries(["aye", "abstain", "abstain"])
    assert carries(["aye", "aye", "nay"], "two-thirds")


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda rules: rules.second("a"), "another member"),
        (lambda rules: rules.second("z"), "no member"),
        (lambda rules: rules.speak("b"), "awaits a second"),
        (lambda rules: rules.vote({"a": "aye", "b": "aye"}), "awaits a second"),
    ],
)
def test_a_step_out_of_order_is_refused(step, cause):
    rules = Procedure("ab")
    rules.call_to_order()
    rules.move("a")
    with pytest.raises(OutOfOrderError, match=cause):
        step(rules)


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("Complaints went from 22 a month to 9.", 1),
        ("Sales went from 1,200 to 900.", -1),
        ("投诉从9件变成了22件。", -1),
        ("此后再没有发生过电池起火。", 1),
    ],
)
def test_less_of_an_ill_is_good_news_and_less_of_a_good_is_bad(text, sign):
    assert news(text) == sign
