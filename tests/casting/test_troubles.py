"""Casting the story of an organisation in trouble, with the real local models."""

import tomllib
from pathlib import Path

import pytest

from folkmoot.api.arguments import load_documents
from folkmoot.casting.compile import compile_scenario
from folkmoot.casting.statements import seat_speaker
from folkmoot.core.language import detect_language
from folkmoot.core.progress import Silent
from folkmoot.evidence.extraction import build_graph
from folkmoot.worlds.platforms.scenario import Size
from tests.casting.test_casting import side
from tests.statements.cases import local

STORIES = tomllib.loads(Path(__file__).with_name("troubles.toml").read_text("utf-8"))["stories"]


def cast(folder, text, question):
    """The scenario, and the principal who would make a statement."""
    file = folder / "story.txt"
    file.write_text(text, encoding="utf-8")
    documents, backend = load_documents([file], Silent()), local()
    graph = build_graph(documents, question, backend, Silent())
    options = {"language": detect_language(question), "cast": 12, "size": Size()}
    casting = compile_scenario(documents, graph, backend, question=question, **options)
    scenario, speaker = seat_speaker(casting.scenario, None, documents, casting.graph)
    assert scenario == casting.scenario
    return scenario, next(p for p in scenario.principals if p.id == speaker)


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story["id"])
def test_support_is_the_organisations_side_and_the_harmed_start_against(tmp_path, story):
    scenario, speaker = cast(tmp_path, story["text"], story["question"])
    assert speaker.name == story["organisation"]
    assert speaker.name in scenario.proposal
    assert side(next(s for s in scenario.segments if s.id == story["harmed"]).leaning) == -1
    for name, expected in story["sides"].items():
        assert [side(p.stance) for p in scenario.principals if name in p.name] == [expected], name


def test_a_measure_that_follows_a_death_is_still_the_proposal(tmp_path):
    story = (
        "Easton City Council plans to charge drivers to enter the centre, after two cyclists were "
        "killed there in a year of accidents and complaints."
    )
    question = "Which statement should the council publish about the congestion charge?"
    scenario, speaker = cast(tmp_path, story, question)
    assert (scenario.proposal, speaker.name) == ("the congestion charge", "Easton City Council")


def test_a_body_that_answers_anothers_decision_has_its_own_side_as_the_proposal(tmp_path):
    story = (
        "The Ministry of the Interior announced that it will ban the video app Clipz.\n\n"
        "Clipz condemned the ban and said it would challenge the order in court."
    )
    scenario, speaker = cast(tmp_path, story, "How should Clipz respond to the ban?")
    assert scenario.proposal.startswith("Taking the side of Clipz against")
    assert (speaker.name, side(speaker.stance)) == ("Clipz", 1)
    assert next(s for s in scenario.segments if s.id == "app_users").leaning > 0
    assert next(p for p in scenario.principals if "Ministry" in p.name).stance < 0


def test_a_name_for_the_decision_is_never_taken_for_its_opposite(tmp_path):
    story = (
        "Easton City Council plans to charge for parking, with paid permits for residents.\n\n"
        'The Easton Drivers Association opposes the plan. Its chair, Ida Brandt, called it "an '
        'unfair tax on people who need a car".'
    )
    scenario, speaker = cast(tmp_path, story, "Will residents accept the permit scheme?")
    assert (speaker.name, side(speaker.stance)) == ("Easton City Council", 1)
    assert {side(p.stance) for p in scenario.principals if "Drivers Ass" in p.name} == {-1}
    assert all(p.stance <= 0 for p in scenario.principals if "Brandt" in p.name)


def test_a_call_for_a_boycott_is_a_trouble_and_not_the_proposal(tmp_path):
    story = (
        "Calls for boycott of Norland Foods over withheld wages\n\nNorland Foods kept overtime "
        "pay meant for its packers, according to payroll records published on Monday."
    )
    scenario, speaker = cast(tmp_path, story, "Will people boycott Norland Foods?")
    assert speaker.name == "Norland Foods"
    assert scenario.proposal.startswith("Taking the side of Norland Foods")


@pytest.mark.parametrize(
    ("story", "question"),
    [
        (
            "Tenants of Norland Housing have lived with mould for two winters.\n\nRepairs went "
            "undone at Norland Housing.\n\nSome hope that spring will dry the walls.",
            "Which letter should Norland Housing send?",
        ),
        (
            "主办方北辰文化公司超售九千张门票，数千名观众排队六小时仍无法入场。",
            "乐迷会怎么看主办方的回应？",
        ),
    ],
    ids=["en", "zh"],
)
def test_a_response_with_no_decision_behind_it_is_about_the_organisation(tmp_path, story, question):
    scenario, speaker = cast(tmp_path, story, question)
    assert speaker.name in scenario.proposal
    assert scenario.proposal_cites == ()
    assert side(speaker.stance) == 1


def test_a_charity_can_be_in_trouble_and_a_stray_word_does_not_name_the_trouble(tmp_path):
    story = "爱爪基金会把捐款用于修建别墅，收容所的食物却断了。\n\n唐立表示，别墅是用于培训的。"
    scenario, speaker = cast(tmp_path, story, "捐款人会原谅爱爪基金会吗？")
    assert speaker.name == "爱爪基金会"
    assert "食品安全" not in scenario.proposal


def test_nobody_posts_anothers_words_as_their_own(tmp_path):
    story = (Path(__file__).parents[2] / "examples" / "recall" / "article.md").read_text("utf-8")
    scenario, company = cast(tmp_path, story, "Which statement should Brindle publish?")
    texts = {narrative.id: narrative.text for narrative in scenario.narratives}
    said = [(post.author, post.text or texts[post.narrative]) for post in scenario.posts]
    said += [
        (principal.id, play.line or texts[play.narrative])
        for principal in scenario.principals
        for play in principal.playbook
        if play.narrative
    ]
    for speaker, words in {
        "raj_patel": "They have always treated my customers fairly",
        "helen_marsh": "We have made safe products",
        "maya_okonkwo": "Nobody even called me back",
    }.items():
        sayings = {(who, line.startswith(words)) for who, line in said if words in line}
        assert {who for who, as_own in sayings if as_own} == {speaker}
        borrowed = [line for who, line in said if words in line and who != speaker]
        assert all(line.startswith("Someone else put it well") for line in borrowed)
    assert any(line.startswith("Someone else") for who, line in said if who == company.id)


def test_an_inspector_is_no_insider_and_a_fall_in_shares_is_no_speech(tmp_path):
    story = (
        "Larkfield Foods is recalling its oat bars after nine children fell ill, the Food Safety "
        "Agency said.\n\nThe agency said that it was told late. “That delay is unacceptable,” said "
        "Helen Okoro, the agency's chief inspector.\n\nLarkfield's chief executive, Tom Ashby, "
        "said that its other products were safe.\n\nShares in Larkfield fell 14 per cent, and "
        "investors are worried about lawsuits."
    )
    scenario, _ = cast(tmp_path, story, "Which statement should Larkfield publish?")
    sides = {principal.name: side(principal.stance) for principal in scenario.principals}
    assert (sides["Helen Okoro"], sides["Tom Ashby"]) == (-1, 1)
    assert not any("Shares" in n.text for n in scenario.narratives if n.stance > 0)
