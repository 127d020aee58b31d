"""One function for each command. Their docstrings are the help."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Model, Study, Unused
from folkmoot.cli.terminal import (
    MOCK,
    complain,
    show,
    show_json,
    show_table,
    showing_progress,
    worded,
)
from folkmoot.cli.wording import own_words, speak_as_study

if TYPE_CHECKING:
    from folkmoot.minds.society import Society


@app.command(sort_key=2)
def cast(
    study: Study, /, *, mind: str | None = None, model: Unused = None, json: Json = False
) -> None:
    """List a study's principals and segments.

    Args:
        mind: A principal's id or name. Prints its society of agents, as YAML for `folkmoot mind`.
    """
    speak_as_study(study)
    if mind is not None:
        _show_mind(folkmoot.principal_mind(study, mind), json)
        return
    found = folkmoot.cast(study)
    if json:
        show_json(found.model_dump(mode="json"))
        return
    words = own_words()

    def rests_on(cites: list[str]) -> str:
        return cites[0] if cites else words["cast.assumed"]

    show(words["cast.scale"].format(proposal=found.proposal) + "\n")
    show_table(
        [words[f"cast.{key}"] for key in ("principal", "stance", "who", "rests-on")],
        [(p.name, f"{p.stance:+.2f}", p.persona, rests_on(p.cites)) for p in found.principals],
    )
    show("")
    show_table(
        [words[f"cast.{key}"] for key in ("segment", "leaning", "share", "rests-on")],
        [
            (s.name, f"{s.leaning:+.2f}", f"{s.share:.0%}", rests_on(s.cites))
            for s in found.segments
        ],
    )


@app.command(sort_key=5)
def verify(study: Study, /, *, model: Unused = None, json: Json = False) -> int:
    """Check every citation, quotation and number of a study."""
    speak_as_study(study)
    faults = folkmoot.verify(study)
    if json:
        show_json({"ok": not faults, "faults": faults})
    else:
        from folkmoot.api.asking.lookups import unverified

        show(worded("\n".join(faults or [own_words()["verify.holds"], *unverified(study)])))
    return 1 if faults else 0


@app.command(sort_key=6)
def read(file: Path, /, *, model: Unused = None, json: Json = False) -> None:
    """Print a document's text as Folkmoot understands it.

    Args:
        file: A PDF, DOCX, Markdown, HTML or text file.
    """
    with showing_progress() as progress:
        reading = folkmoot.read(file, progress=progress)
    if json:
        show_json(reading.model_dump(mode="json"))
    else:
        show(reading.text)


@app.command(sort_key=7)
def graph(files: list[Path], /, *, ask: str = "", model: Model = None, json: Json = False) -> None:
    """List the entities that documents name, and their relations.

    Args:
        files: PDF, DOCX, Markdown, HTML or text files.
        ask: A question to fit the types to.
    """
    with showing_progress() as progress:
        found = folkmoot.graph(files, ask=ask, model=model, progress=progress)
    if json:
        show_json(found.model_dump(mode="json"))
        return
    if found.mock:
        complain(MOCK)
    show_table(
        ("Entity", "Type", "Passages", "Also called"),
        [(e.name, e.type, str(len(e.cites)), ", ".join(e.aliases)) for e in found.entities],
    )
    show("")
    show_table(("From", "Relation", "To"), [(r.source, r.type, r.target) for r in found.relations])


@app.command(sort_key=8)
def download(folder: Path, /, *, json: Json = False) -> None:
    """Copy the local models into a folder, for a machine with no network.

    Args:
        folder: Where to put them. Use it as --model local:FOLDER.
    """
    with showing_progress() as progress:
        folkmoot.download(folder, progress=progress)
    if json:
        show_json({"model": f"local:{folder}"})
    else:
        show(f"The models are ready. Use them with --model local:{folder}")


def _show_mind(society: "Society", json: bool) -> None:
    import yaml

    tables = {"format": society.format} | society.model_dump(mode="json", exclude_defaults=True)
    if json:
        show_json(tables)
    else:
        style: dict[str, Any] = {"sort_keys": False, "default_flow_style": None, "width": 200}
        show(yaml.safe_dump(tables, allow_unicode=True, **style).rstrip())
