"""Stories in words that no list has, which the encoder or the shape of the story must settle."""

import pytest

from folkmoot.api.social.stories import StoryCase, answer_stories
from tests.needs import local_judge

OPENING = "Nia and Otto are in the studio. The brush is in the tub. "
MOVE = " Otto puts the brush in the crate."
WHERE = "Where will Nia look for the brush?"
GONE = OPENING + "Nia leaves." + MOVE
TOLD = GONE + " Otto rings Nia and says that the brush is in the crate."
PLAN = (
    "The guide tells Nia and Otto that lunch will be in the tub. "
    "Later the guide phones Otto to say that it has moved to the crate."
)
MARKED = 'A tin has "tea" printed on its lid, but it holds nails. Otto takes a sniff. Nia walks by.'
CHINESE = "阿芳把刷子放进木桶，{}。阿勇把刷子挪到了纸箱里。"
PLACES, CONTENTS = ("crate", "tub"), ("nails", "tea")

CASES = [
    (OPENING + "Nia catches the tram to her evening class." + MOVE, WHERE, PLACES, "tub"),
    (OPENING + "Nia is partial to apricots." + MOVE, WHERE, PLACES, "crate"),
    (OPENING + "Nia does not catch the tram." + MOVE, WHERE, PLACES, "crate"),
    (GONE + " He pins up a note. Nia reads the note later.", WHERE, PLACES, "crate"),
    (GONE + " He pins up a note. Nia never reads the note.", WHERE, PLACES, "tub"),
    (GONE, "Where will Nia reach for the brush?", PLACES, "tub"),
    (GONE, "In Nia's recollection, where is the brush?", PLACES, "tub"),
    (GONE, "Which person has a true belief about the brush?", ("Nia", "Otto"), "Otto"),
    (TOLD, "Where does Nia think the brush is?", PLACES, "crate"),
    (TOLD, "Before the call, where did Nia think the brush was?", PLACES, "tub"),
    (PLAN, "Where will Nia go for lunch?", PLACES, "tub"),
    (PLAN, "Where will Otto go for lunch?", PLACES, "crate"),
    (MARKED, "What does Nia think is in the tin?", CONTENTS, "tea"),
    (MARKED, "What does Otto think is in the tin?", CONTENTS, "nails"),
    (CHINESE.format("然后坐车赶集"), "阿芳会去哪里找刷子？", ("纸箱", "木桶"), "木桶"),
    (CHINESE.format("然后坐着没动"), "阿芳会去哪里找刷子？", ("纸箱", "木桶"), "纸箱"),
]


@pytest.fixture(scope="module")
def answers():
    local_judge()
    cases = [StoryCase(story=s, question=q, choices=c) for s, q, c, _ in CASES]
    return list(answer_stories(cases, preset="belief-tracking", model="local"))


@pytest.mark.parametrize("number", range(len(CASES)))
def test_one_unlisted_detail_turns_the_answer(answers, number):
    found = answers[number]
    assert (found.answer, found.guess) == (CASES[number][-1], False), found.trace
