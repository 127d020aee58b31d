import json
import re

import pytest

import folkmoot
from folkmoot import Filter, InputError
from tests.chat.server import Says
from tests.commands.driving import answer, files_of
from tests.study import cases
from tests.study.drafts import draft, with_arms

# Each with what its answer must hold, and how one of its cites must begin.
ENGLISH = [
    ("Which draft is best, and why?", "does best is apology.*A night bus", "dif-apology."),
    ("Is the denial better than silence?", "Saying nothing does better", "dif-baseline.denial"),
    ("What objections does the denial draw?", "Nurses should plan better", "scn-objection.denial"),
    (
        "Which group opposes it most?",
        "greatest among Night workers",
        "est-baseline.opposition.night",
    ),
    ("Who is least opposed?", "smallest among Day commuters", "est-baseline.opposition.commuters"),
    ("How do commuters take the denial? Do they support it?", "Day commuters", "est-denial."),
    (
        "Which draft works best for night workers?",
        "Night workers, the draft apology",
        "dif-apology.",
    ),
    ("What did Varga say?", "documents say: “Ines Varga, who chairs", "src-1"),
    ("Who is against?", "Against: Nurses' Union", "scn-principal.union"),
    ("What does the result hang on?", "assumption", ("hinge-", "dif-")),
    ("When will the ferry stop?", "in March", "src-0"),
    ("How many more day boats would there be?", "4 more day boats", "src-1"),
    ("What did the Coastguard post?", "Coastguard posted", "act-baseline."),
]
CHINESE = [
    ("哪个版本最好？为什么？", "apology.*夜间巴士", "dif-apology."),
    ("哪个群体最反对？", "最高的是夜班工作者", "est-baseline.opposition.night"),
    ("哪個群體最支持？", "模擬結果.*日间通勤者", "est-baseline.support.commuters"),
    ("护士工会说了什么？", "文件原文：“护士工会警告说", "src-2"),
    ("省下的经费能增开几班船？", "4班日间船", "src-1"),
    ("Which group is most opposed?", "greatest among 夜班工作者", "est-baseline.opposition.night"),
    ("What does it hang on?", "Every run redraws", ("hinge-", "dif-")),
]


@pytest.mark.parametrize(
    ("study", "question", "holds", "cite"),
    [*(("english", *case) for case in ENGLISH), *(("chinese", *case) for case in CHINESE)],
)
def test_an_answer_addresses_the_question_and_cites(request, study, question, holds, cite):
    folder = request.getfixturevalue(study)
    found = folkmoot.ask(folder, question, model="mock")
    assert found.answered
    assert re.search(holds, found.answer, re.DOTALL), found.answer
    assert any(each.startswith(cite) for each in found.cites)
    assert all(folkmoot.cite(folder, each).text for each in found.cites)


@pytest.mark.parametrize(
    "question",
    [
        "What is the capital of France?",
        "What did Napoleon say?",
        "How will pensioners react?",
        "What is the best pizza?",
        "How much does a ferry ticket cost?",
        "'; DROP TABLE passages; -- {n} <b>",
        "明天会下雨吗？",
    ],
)
def test_it_says_when_the_study_does_not_answer(english, question):
    found = folkmoot.ask(english, question, model="mock")
    assert (found.answered, found.cites) == (False, [])
    assert re.search("does not answer|回答不了", found.answer)


def test_origins_are_kept_apart(english):
    found = folkmoot.ask(english, "Why do night workers oppose it?", model="mock")
    assert [claim.origin for claim in found.claims][:3] == ["inferred", "source", "simulated"]
    labels = [line.partition(":")[0] for line in found.answer.splitlines()]
    assert labels[:3] == ["Inferred, not observed", "The documents say", "In the simulation"]


def test_a_count_is_that_of_the_log(english):
    question = "How many likes did Ines Varga get with the apology, in run 3?"
    page = folkmoot.actions(english, arm="apology", run=3, where=Filter(move="like", to="varga"))
    found = folkmoot.ask(english, question, model="mock")
    assert found.cites == [page.cite]
    assert f": {page.total}." in found.answer


@pytest.mark.parametrize(
    ("question", "counted"),
    [
        ("How many times was Ines Varga reposted?", "repost.to-varga"),
        ("How many times was Varga reposted?", "repost.to-varga"),
        ("How often has Ines Varga been reposted?", "repost.to-varga"),
        ("How many times were Ines Varga's posts liked?", "like.to-varga"),
        ("How many times was Ines Varga reposted by Night workers?", "repost.who-night.to-varga"),
        ("How many likes did Ines Varga get from Night workers?", "like.who-night.to-varga"),
        ("How many times did Ines Varga repost?", "repost.who-varga"),
        ("How many times has Ines Varga reposted?", "repost.who-varga"),
        ("How many posts were reposted by Ines Varga?", "repost.who-varga"),
        ("How many times have Night workers reposted Ines Varga?", "repost.who-night.to-varga"),
        ("Ines Varga被转发了多少次？", "repost.to-varga"),
        ("Ines Varga被Night workers转发了多少次？", "repost.who-night.to-varga"),
        ("有多少帖子被Ines Varga转发？", "repost.who-varga"),
        ("Ines Varga转发了多少次？", "repost.who-varga"),
    ],
)
def test_a_count_tells_who_acts_from_who_is_acted_on(english, question, counted):
    (cite,) = folkmoot.ask(english, question, model="mock").cites
    assert cite.partition(".move-")[2] == counted


def test_no_winner_is_named_where_it_is_too_close(tied):
    for question in ("Which draft is best?", "Is warm better than kind?"):
        assert "too close to call" in folkmoot.ask(tied, question, model="mock").answer


def test_a_moved_read_only_study_answers_and_is_left_alone(copy):
    before = files_of(copy)
    paths = [copy, *copy.rglob("*")]
    for path in paths:
        path.chmod(path.stat().st_mode & ~0o222)
    try:
        found = answer("ask", copy, "Who replied the most?")
    finally:
        for path in paths:
            path.chmod(path.stat().st_mode | 0o200)
    assert found["mock"]
    assert found["cites"][0].startswith("cnt-")
    assert files_of(copy) == before


@pytest.mark.parametrize("question", ["", " ?! ", "why " * 1000])
def test_an_unusable_question_is_bad_input(english, question):
    with pytest.raises(InputError):
        folkmoot.ask(english, question, model="mock")


def test_a_chat_model_answers_through_tools_and_is_checked(copy, server):
    published = (copy / "results.json").read_bytes()

    def script(call):
        if call.data["task"] in ("write_findings", "mend_sentences"):
            honest = call.answer()["sentences"][:2] if "faulty" not in call.data else []
            return Says({"sentences": [*honest, {"cites": ["F1"], "text": "Fully 12,345 object."}]})
        return None

    server.script = script
    found = folkmoot.ask(copy, "Who gets the likes?", model="openai:scripted")
    assert [turn.call.tool for turn in found.tool_calls] == ["insight", "search", "count"]
    assert (sum(claim.by == "model" for claim in found.claims), found.dropped) == (2, 1)
    assert "12,345" not in json.dumps(found.model_dump())
    assert "was dropped" in found.answer
    assert (copy / "results.json").read_bytes() == published


@pytest.mark.parametrize(("judged", "dropped"), [("stated", 0), ("neither", 1), ("la la", 1)])
def test_a_paraphrase_is_judged_and_shown_as_the_models_beside_the_passage(
    copy, server, judged, dropped
):
    reading = "More day boats would come from the savings."

    def script(call):
        if call.data["task"] == "entail":
            return Says({"1": judged})
        cites = [key for key, text in call.data["findings"].items() if "savings" in text][:1]
        return Says({"step": {"tool": "finish"}, "sentences": [{"cites": cites, "text": reading}]})

    server.script = script
    found = folkmoot.ask(copy, "What would the savings pay for?", model="openai:scripted")
    assert (found.dropped, reading in found.answer) == (dropped, not dropped)
    if not dropped:
        assert found.answer.splitlines() == [
            f"The model's reading of the documents: {reading}",
            f"The documents say: “{cases.ENGLISH['passages'][1]}”",
        ]
        origins = [(claim.by, claim.origin) for claim in found.claims]
        assert origins == [("model", "inferred"), ("code", "source")]


def test_another_word_for_the_same_direction_finds_the_passage(english):
    assert folkmoot.ask(english, "How many extra boats?", model="mock").cites == ["src-1"]


def test_a_chat_model_may_decline_and_a_useless_one_gives_way_to_the_rules(copy, server):
    server.script = lambda call: Says({"step": {"tool": "finish"}, "sentences": []})
    assert not folkmoot.ask(copy, "Is the ferry painted blue?", model="openai:scripted").answered
    server.script = lambda call: Says("la la la")
    found = folkmoot.ask(copy, "Which draft is best?", model="openai:scripted")
    assert re.search("does best is apology.*comes from rules", found.answer, re.DOTALL)


def test_a_sentence_that_both_drafts_have_is_not_why_one_does_better(tmp_path):
    shared, worse, better = "Nobody needs the night ferry.", "Fares will double.", "We are sorry."
    arms = []
    for name, appeal, own, effect in (("kind", 0.7, better, 0.3), ("harsh", -0.5, worse, -0.3)):
        arms.append(draft(name, appeal, f"{shared} {own}"))
        effects = {shared: -0.8, own: effect}
        arms[-1]["appraisal"]["sentences"] = [{"text": t, "effect": e} for t, e in effects.items()]
    cases.publish(tmp_path, with_arms(*arms, repeats=12), [cases.document()])
    said = folkmoot.ask(tmp_path, "Why does kind do better than harsh?").answer
    assert (better in said, worse in said, shared in said) == (True, True, False)
    assert "Of the sentences that only" in said
