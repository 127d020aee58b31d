"""The `review` command."""

from pathlib import Path
from typing import Literal

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Model, Study
from folkmoot.cli.terminal import MOCK, complain, show, show_json, showing_progress
from folkmoot.cli.wording import speak_as, speak_as_study


@app.command
def review(
    study: Study,
    /,
    *,
    out: Path | None = None,
    workspace: Path | None = None,
    lang: Literal["en", "zh"] | None = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Have the expert panel read a finished study, and propose arms for it.

    Args:
        out: A folder for the review and the files that its commands name. Usually DIR/review.
        workspace: The folder with a world's custom/ modules. They are run, to try each arm.
        lang: The language of the review. Usually the study's.
    """
    if lang:
        speak_as(language=lang)
    else:
        speak_as_study(study)
    with showing_progress() as progress:
        found = folkmoot.review_study(
            study, out=out, workspace=workspace, lang=lang, model=model, progress=progress
        )
    if found.mock:
        complain(MOCK)
    if json:
        show_json(found.model_dump(mode="json"))
        return
    show(f"\n{found.question}\n→ {found.answer}")
    for point in found.points:
        show(f"\n{point.expert}: {point.text} [{', '.join(point.cites)}]")
        for arm in found.arms:
            if (arm.expert, arm.cites) == (point.expert, point.cites):
                show(f"  + {arm.name}: {arm.why}")
    for line in (*found.notes, found.command):
        show(f"\n{line}" if line else "")
    show(f"\n{(out or study / 'review') / 'review.html'}")
