"""What holds for every back end, and what a chat model's answers must pass."""

import random

import pytest

from folkmoot.casting.rating import concerns_for
from folkmoot.casting.statements import appraise_arms, needs_appraisal, seat_speaker
from folkmoot.casting.statements.amounts import amounts_in
from folkmoot.core.errors import InputError, ModelError
from folkmoot.core.graph import Entity, Graph, Occurrence
from folkmoot.core.progress import Silent
from folkmoot.models.backends import open_backend
from folkmoot.store.ledger import Ledger
from folkmoot.worlds.platforms.arms import arm_scenarios
from folkmoot.worlds.platforms.scenario import Arm, News, Principal, StatementAppraisal
from tests.chat.server import Says, ScriptedServer
from tests.statements.cases import APOLOGY, DENIAL, appraisals, crisis, mock, with_arms, worth


def changed(scenario, **changes):
    return scenario.model_copy(update={"arms": (scenario.arms[0].model_copy(update=changes),)})


def test_an_appraisal_depends_on_neither_the_name_nor_the_other_arms():
    denial, apology, twin = appraisals(mock(), DENIAL, APOLOGY, APOLOGY)
    assert [apology] == [twin] == appraisals(mock(), APOLOGY)
    assert worth(apology) > 0 > worth(denial)


def test_only_a_change_to_what_was_judged_needs_another_appraisal():
    unjudged = with_arms(crisis(), APOLOGY)
    judged = appraise_arms(unjudged, mock())
    assert needs_appraisal(unjudged)
    assert not needs_appraisal(changed(judged, name="other", round=5, speaker="fan"))
    assert needs_appraisal(changed(judged, text=DENIAL))
    assert needs_appraisal(changed(judged, speaker="league"))
    assert needs_appraisal(changed(judged, news=(News(round=1, text="A fire."),)))
    assert needs_appraisal(judged.model_copy(update={"concerns": judged.concerns[1:]}))


def test_a_users_own_figures_are_kept_and_cost_nothing():
    ledger = Ledger(None)
    own = changed(with_arms(crisis(), DENIAL), appraisal=StatementAppraisal(appeal={"safety": 1}))
    assert appraise_arms(own, mock(ledger)) == own
    assert ledger.usage.calls == 0


def test_a_statement_that_does_nothing_wins_nothing():
    (empty,) = appraisals(mock(), "Good morning, everyone.")
    assert worth(empty) < 0
    assert not empty.objections


def test_a_text_without_words_is_refused():
    with pytest.raises(InputError, match="no words"):
        appraisals(mock(), "?! 123")


def test_a_speaker_who_opposes_the_proposal_pulls_against_it():
    (critic,) = appraisals(mock(), "Acme must refund every injured owner.", speaker="league")
    assert critic.stance == -1
    assert critic.appeal["redress"] > critic.appeal["business"] > 0


@pytest.mark.parametrize("seed", range(30))
def test_any_text_gives_verbatim_sentences_and_a_scenario_that_runs(seed):
    pieces = [
        *DENIAL.split(),
        "但是",
        "我們不會退款",
        "，",
        "。",
        "; ",
        "\n",
        "\r\n\r\n",
        ", but ",
        "£0",
    ]
    pieces += ["<b>", "{0}", "“", "9" * 400 + "%", "\t", "😀", "Mr.", "- ", "百分之", "²元"]
    text = "So " + " ".join(random.Random(seed).choices(pieces, k=4 * seed))
    scenario = appraise_arms(with_arms(crisis(), text), mock())
    sentences = [sentence.text for sentence in scenario.arms[0].appraisal.sentences]
    assert all(sentence in text for sentence in sentences)
    assert [*filter(str.isalpha, "".join(sentences))] == [*filter(str.isalpha, text)]
    for objection in scenario.arms[0].appraisal.objections:
        assert any(objection.sentence in sentence for sentence in sentences)
    assert len(arm_scenarios(scenario)) == 2


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("from $9 to $1,400.50", {"money": 1400.5}),
        ("a £2 million fund and 15 per cent off", {"money": 2e6, "share": 15}),
        ("每戶三百五十元，上調百分之十二", {"money": 350, "share": 12}),
        ("Call 0800 123 by 5 May", {}),
    ],
)
def test_amounts_are_read_in_either_language(text, amounts):
    assert amounts_in(text) == amounts


def graph_of(*names):
    at = (Occurrence("p1", 0, 1),)
    entities = (Entity(n[0], n[0], "organization", "company", n[1:], at) for n in names)
    return Graph((), tuple(entities), ())


@pytest.mark.parametrize(
    ("who", "speaker"),
    [
        (None, "acme"),
        ("fan", "fan"),
        ("ACME tools", "acme"),
        ("bl", "league"),
        ("Moss", "fan"),
        ("Toolco", "acme"),
    ],
)
def test_a_speaker_is_found_by_id_name_or_alias(who, speaker):
    graph = graph_of(("Acme Tools Ltd", "Toolco"))
    assert seat_speaker(crisis(), who, (), graph) == (crisis(), speaker)


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(InputError, match='Did you mean "Ada Moss"'):
        seat_speaker(crisis(), "Ada Mos", (), None)


def test_the_usual_speaker_is_added_once_if_not_cast_and_never_opposes():
    opposed = crisis(principals=[Principal(id="league", name="Buyers League", stance=-0.8)])
    for graph, name in ((graph_of(("Acme Tools",)), "Acme Tools"), (None, "The organisation")):
        scenario, speaker = seat_speaker(opposed, None, (), graph)
        added = scenario.principals[-1]
        assert (added.id, added.name, added.assumed) == (speaker, name, graph is None)
        assert added.stance > 0
        assert seat_speaker(scenario, None, (), graph) == (scenario, speaker)


def test_a_new_segment_brings_its_concerns_and_the_narratives_are_rated_on_them():
    scenario, weights = concerns_for(crisis(), "Tenants who fear surveillance", mock())
    assert list(weights) == ["privacy", "housing", "cost"]
    assert set(weights) <= {concern.id for concern in scenario.concerns}
    assert set(scenario.narratives[0].appeal) == set(weights)


def by_chat(monkeypatch, scenario, **answer):
    def script(call):
        if answer and call.data["task"] == "read_statement":
            return Says({key: own | answer for key, own in call.answer().items()})
        return None

    with ScriptedServer(script) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        with open_backend("openai:scripted", Ledger(None), Silent()) as backend:
            return appraise_arms(scenario, backend).arms[0], len(server.calls)


def test_a_chat_model_reads_a_statement_in_one_call_and_words_its_objections(monkeypatch):
    said = {"words": "misused", "objection": "We used it as the box says.", "alarms": ["safety"]}
    arm, calls = by_chat(monkeypatch, with_arms(crisis(), DENIAL), **said)
    assert calls == 1
    assert ("misused", said["objection"]) in [
        (o.sentence, o.text) for o in arm.appraisal.objections
    ]
    assert min(arm.appraisal.appeal, key=arm.appraisal.appeal.get) == "safety"


@pytest.mark.parametrize(
    "said",
    [
        {"words": "abused it", "objection": "That is an insult."},
        {"words": "misused", "objection": "That is an insult to 400 owners."},
    ],
)
def test_an_objection_with_an_altered_quote_or_a_new_figure_is_dropped(monkeypatch, said):
    arm, _ = by_chat(monkeypatch, with_arms(crisis(), "Customers misused it."), **said)
    (objection,) = arm.appraisal.objections
    assert objection.sentence == "Customers misused it."
    assert "insult" not in objection.text


def test_a_statement_that_a_model_cannot_judge_is_an_error(monkeypatch):
    with pytest.raises(ModelError, match="could not judge"):
        by_chat(monkeypatch, with_arms(crisis(), DENIAL), does=["sings"])


def test_a_chat_model_judges_which_side_the_news_helps(monkeypatch):
    arms = (Arm(name="leak", news=(News(round=2, text="Experts condemn the unsafe drill."),)),)
    arm, _ = by_chat(monkeypatch, crisis().model_copy(update={"arms": arms}))
    assert arm.news[0].appraisal.stance < 0
