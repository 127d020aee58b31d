"""The `doctor` command."""

from typing import TYPE_CHECKING, Literal

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Model
from folkmoot.cli.terminal import show, show_json, show_table, showing_progress

if TYPE_CHECKING:
    from folkmoot import Fitness


@app.command(sort_key=20)
def doctor(
    *, model: Model = None, lang: Literal["en", "zh"] | None = None, json: Json = False
) -> int:
    """Test whether a model is fit for a study. The exit status is 1 if it is not.

    Args:
        lang: Test this language only. Usually both.
    """
    with showing_progress() as progress:
        fitness = folkmoot.doctor(model=model, lang=lang, progress=progress)
    if json:
        show_json(fitness.model_dump(mode="json"))
    elif fitness.verdict == "mock":
        show("MOCK: this is a script and not a model, so there is nothing to test.")
    else:
        _show_checks(fitness)
    return 1 if fitness.faults else 0


def _show_checks(fitness: "Fitness") -> None:
    show_table(
        ("Check", "Result", "Found", "Needed", "What is counted"),
        [
            (
                _words(check.name),
                "FAIL" if check.status == "fail" else _words(check.status),
                f"{check.count} of {check.of} ({check.measure:.0%})" if check.of else "",
                f"{_words(check.bound)} {check.threshold:.0%}",
                check.counts,
            )
            for check in fitness.checks
        ],
    )
    tested = " and ".join(fitness.languages)
    worse = "; each count is from the worse of the two" if len(fitness.languages) > 1 else ""
    show(f"\n{fitness.model} is {fitness.verdict} (tested in {tested}{worse}).")
    for check in fitness.faults:
        show(f"- {_words(check.name).capitalize()}: {check.mend}")


def _words(name: str) -> str:
    return name.replace("_", " ")
