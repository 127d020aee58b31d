"""The `social answer` command."""

from dataclasses import asdict

from folkmoot.cli.json_lines import read_lines, write_line
from folkmoot.cli.options import Json, Model
from folkmoot.cli.social_app import Lines, Preset, social
from folkmoot.cli.terminal import showing_progress


@social.command(sort_key=30)
def answer(
    file: Lines, /, *, preset: Preset = "belief-tracking", model: Model = None, json: Json = False
) -> None:
    """Answer questions about who believes what in a story, and show the reasoning.

    A line in has "story", "question" and "choices". A line out has "answer", "trace" and "guess".
    """
    from folkmoot.api.social.stories import StoryCase, answer_stories

    cases = read_lines(file, StoryCase)
    with showing_progress() as progress:
        answers = answer_stories(cases, preset=preset, model=model, progress=progress)
        for found, case in zip(answers, cases, strict=True):
            write_line({"id": case.id, **asdict(found)})
