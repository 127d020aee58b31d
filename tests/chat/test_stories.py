"""A chat model reads the story, and code draws the conclusion."""

import pytest

import folkmoot
from folkmoot.api.social.stories import StoryCase, answer_stories
from tests.chat.server import Says

STORY = "Ann entrusts her ring to the vase. Bo, alone, spirits it off to the urn."
QUESTION = "Whither will Ann turn for it?"
CHOICES = ["the urn", "the vase"]


def account(chain=("Ann",), **changes):
    quiet = {"kind": "fact", "speaker": "", "onlookers": [], "distracted": []}
    moments = [
        quiet | {"sentence": "s1", "choice": "c2", "witnesses": ["Ann", "Bo"]},
        quiet | {"sentence": "s2", "choice": "c1", "witnesses": ["Bo"]} | changes,
    ]
    reading = {"topic": "the ring", "chain": list(chain), "moments": moments, "no_idea": "none"}
    return Says({"reading": reading})


@pytest.mark.parametrize(
    ("reply", "right"),
    [
        (account(), "the vase"),
        (account(chain=()), "the urn"),
        (account(onlookers=["ann"]), "the urn"),
        (account(chain=("Bo", "Ann"), onlookers=["Ann"]), "the vase"),
    ],
)
def test_the_answer_follows_from_the_models_account(server, spec, reply, right):
    server.script = lambda call: reply
    found = folkmoot.social_answer(STORY, QUESTION, CHOICES, model=spec)
    assert found.answer == right
    assert found.trace[0] == f"Read by {spec}."
    assert "“Bo, alone, spirits it off to the urn.”" in found.trace[3]
    assert [call.data["story"]["s1"] for call in server.calls] == [STORY.partition(" Bo")[0]]


@pytest.mark.parametrize(
    "fault", [{"witnesses": ["Zed"]}, {"sentence": "s9"}, {"choice": "c3"}, {"kind": "claim"}]
)
def test_an_account_that_the_story_does_not_bear_out_gives_way_to_the_rules(server, fault):
    server.script = lambda call: account(**fault)
    story = "Ann puts her ring in the vase and leaves. Bo moves it to the urn."
    question = "Where will Ann look for the ring?"
    found = folkmoot.social_answer(story, question, CHOICES, model="openai:scripted")
    assert found.answer == "the vase"
    assert found.trace[0] == "openai:scripted gave no usable reading."


def test_each_story_costs_one_call_in_its_own_language(server):
    server.script = lambda call: account()
    cases = [
        StoryCase(story=STORY, question=QUESTION, choices=CHOICES),
        StoryCase(
            story="Ann把戒指放进花瓶。Bo把它移到罐子里。", question="在哪？", choices=CHOICES
        ),
    ]
    answers = list(answer_stories(cases, preset="belief-tracking", model="openai:scripted"))
    assert [found.trace[-1] for found in answers] == ["Answer: the vase", "答案：the vase"]
    assert sorted(call.instructions.isascii() for call in server.calls) == [False, True]
