"""Questions about who believes what in a story."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import AfterValidator

from folkmoot.api.arguments import model_spec
from folkmoot.api.social.cases import Case, Name, validated
from folkmoot.core.progress import Progress, Silent
from folkmoot.models.backends import open_for_once
from folkmoot.social.configurations import configure
from folkmoot.social.stories.accounts import tale_of
from folkmoot.social.stories.answering import StoryAnswer, answer

__all__ = ["StoryAnswer", "StoryCase", "answer_stories", "social_answer"]

_AHEAD = 32
"""Stories that a chat model is handed at once, so that its calls can overlap."""


def _some(choices: tuple[str, ...]) -> tuple[str, ...]:
    if not choices or not all(map(str.strip, choices)):
        raise ValueError("it should list at least one choice, and none blank")
    return choices


class StoryCase(Case):
    story: Name
    question: Name
    choices: Annotated[tuple[str, ...], AfterValidator(_some)]


def social_answer(
    story: str,
    question: str,
    choices: Sequence[str],
    *,
    preset: str = "belief-tracking",
    model: str | None = None,
    progress: Progress | None = None,
) -> StoryAnswer:
    """Pick one of `choices`, and show how it follows from the story."""
    case = validated(StoryCase, {"story": story, "question": question, "choices": choices})
    (found,) = answer_stories([case], preset=preset, model=model, progress=progress)
    return found


def answer_stories(
    cases: Iterable[StoryCase], *, preset: str, model: str | None, progress: Progress | None = None
) -> Iterator[StoryAnswer]:
    """In order, with the model opened once."""
    layers, spec, pending = configure(preset).preset, model_spec(model), list(cases)
    with open_for_once(
        spec, progress or Silent(), eager=False, sent="the stories and their questions"
    ) as backend:
        for at, case in enumerate(pending):
            if backend.reader and at % _AHEAD == 0:
                # The ledger keeps these replies for the calls below.
                ahead = pending[at : at + _AHEAD]
                backend.reader.read_tales([tale_of(c.story, c.question, c.choices) for c in ahead])
            yield answer(case.story, case.question, case.choices, layers, backend)
