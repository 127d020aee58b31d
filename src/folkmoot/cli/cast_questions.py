"""Commands that question the cast."""

from typing import Annotated

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Model, Study
from folkmoot.cli.terminal import MOCK, complain, show, show_json, showing_progress

_Arm = Annotated[str | None, Parameter(help="The arm. Usually the baseline, with no statement.")]
_Round = Annotated[
    int | None, Parameter(help="Ask after this many rounds; 0 is the start. Usually at the end.")
]
_MaxCalls = Annotated[
    int | None, Parameter(help="Pause, with exit status 3, after this many model calls.")
]


@app.command(sort_key=2.1)
def interview(
    study: Study,
    who: str,
    text: str,
    /,
    *,
    arm: _Arm = None,
    run: int | None = None,
    round: _Round = None,
    fresh: bool = False,
    model: Model = None,
    max_calls: _MaxCalls = None,
    json: Json = False,
) -> None:
    """Ask one member of the cast, who knows only what they saw. Ask again to follow up.

    Args:
        who: A principal's name or id, a crowd member's number, or a segment's name or id.
        text: The question, in English or Chinese.
        run: The run, counted from 0. Usually the arm's typical one.
        fresh: Start the conversation over.
    """
    with showing_progress() as progress:
        said = folkmoot.interview(
            study,
            who,
            text,
            arm=arm,
            run=run,
            round=round,
            fresh=fresh,
            model=model,
            max_calls=max_calls,
            progress=progress,
        )
    if said.mock:
        complain(MOCK)
    if json:
        show_json(said.model_dump(mode="json"))
    else:
        show(f"{said.heading}\n\n{said.answer}\n\n[{', '.join(said.cites)}]")
