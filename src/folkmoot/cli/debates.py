"""The `mind debate` command."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.mind_app import mind
from folkmoot.cli.options import Json, Model
from folkmoot.cli.terminal import complain, show, show_json, showing_progress


@mind.command(sort_key=40)
def debate(
    file: Path | None = None,
    /,
    *,
    motion: str | None = None,
    evidence: Annotated[list[Path] | None, Parameter(consume_multiple=True)] = None,
    majority: Literal["simple", "two-thirds"] | None = None,
    rounds: int = 2,
    earlier: Path | None = None,
    out: Path | None = None,
    seed: int = 0,
    lang: Literal["en", "zh"] | None = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Have a committee debate a motion over your evidence, and print the minutes.

    Args:
        file: A committee in YAML. Without one, maya, frankie and vic sit.
        motion: What is proposed, unless the file says.
        evidence: Documents for the members to read.
        majority: What the motion needs. Usually simple.
        rounds: How often each member may speak, and how often challenge.
        earlier: The JSON minutes of an earlier meeting. What was conceded there stays conceded.
        out: Write the minutes here too: as JSON if it is named *.json, else as Markdown.
        seed: Sets the order of speaking.
        lang: The language of the minutes. Usually the motion's.
    """
    from folkmoot.api.minds.debates import as_markdown

    with showing_progress() as progress:
        minutes = folkmoot.mind_debate(
            file,
            motion=motion,
            evidence=evidence or (),
            majority=majority,
            rounds=rounds,
            earlier=earlier,
            out=out,
            seed=seed,
            lang=lang,
            model=model,
            progress=progress,
        )
    if json:
        show_json(minutes.model_dump(mode="json"))
    else:
        show(as_markdown(minutes).rstrip())
    if out:
        complain(f"The minutes are in {out}.")
