"""One function for each command. Their docstrings are the help."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Model, Simulation, Study, Unused
from folkmoot.cli.terminal import MOCK, complain, show, show_json, show_table, showing_progress

if TYPE_CHECKING:
    from folkmoot import Results, Statement

_USUAL = Simulation()


@app.command(sort_key=0)
def run(
    files: list[Path],
    /,
    *,
    ask: Annotated[str, Parameter(allow_leading_hyphen=True)],
    out: Path,
    lang: Literal["en", "zh"] | None = None,
    cast: int = 12,
    simulation: Simulation = _USUAL,
    model: Model = None,
    max_calls: int | None = None,
    json: Json = False,
) -> None:
    """Make a study from documents and a question. The same command again resumes it.

    Args:
        files: PDF, DOCX, Markdown, HTML or text files.
        ask: The question. Name the decision in it.
        out: The study's folder.
        lang: The report's language. Usually the question's.
        cast: The most principals to cast.
        max_calls: Pause, with exit status 3, after this many model calls.
    """
    with showing_progress() as progress:
        results = folkmoot.run(
            files,
            ask=ask,
            out=out,
            lang=lang,
            cast=cast,
            model=model,
            max_calls=max_calls,
            progress=progress,
            **simulation.keywords(),
        )
    _show_results(results, out, json)


@app.command(sort_key=1)
def simulate(
    config: Path,
    /,
    *,
    out: Path,
    simulation: Simulation = _USUAL,
    model: Unused = None,
    json: Json = False,
) -> None:
    """Run a scenario.toml, with no model.

    Args:
        config: The scenario. Options left out keep its values.
        out: The study's folder.
    """
    with showing_progress() as progress:
        results = folkmoot.simulate(config, out=out, progress=progress, **simulation.keywords())
    _show_results(results, out, json)


@app.command(sort_key=2)
def cast(study: Study, /, *, model: Unused = None, json: Json = False) -> None:
    """List a study's principals and segments."""
    found = folkmoot.cast(study)
    if json:
        show_json(found.model_dump(mode="json"))
        return
    show(f"From -1 (against) to +1 (for): {found.proposal}\n")
    show_table(
        ("Principal", "Stance", "Who", "Rests on"),
        [(p.name, f"{p.stance:+.2f}", p.persona, _rests_on(p.cites)) for p in found.principals],
    )
    show("")
    show_table(
        ("Segment", "Leaning", "Share", "Rests on"),
        [
            (s.name, f"{s.leaning:+.2f}", f"{s.share:.0%}", _rests_on(s.cites))
            for s in found.segments
        ],
    )


@app.command(sort_key=3)
def cite(study: Study, id: str, /, *, model: Unused = None, json: Json = False) -> None:
    """Show what a citation stands for.

    Args:
        id: A citation, from the report's notes or from results.json.
    """
    statement = folkmoot.cite(study, id)
    if json:
        show_json(_as_json(statement))
    else:
        show(_as_text(statement))


@app.command(sort_key=4)
def search(
    study: Study,
    query: str,
    /,
    *,
    origin: Literal["source", "inferred"] | None = None,
    limit: int = 10,
    model: Model = None,
    json: Json = False,
) -> None:
    """Search a study's evidence, by words and by meaning.

    Args:
        query: What to look for, in either language.
        origin: Only passages (source), or only what was derived from them (inferred).
        limit: The most matches to show.
    """
    with showing_progress() as progress:
        found = folkmoot.search(
            study, query, origin=origin, limit=limit, model=model, progress=progress
        )
    if json:
        show_json({"matches": [_as_json(statement) for statement in found]})
    else:
        show("\n\n".join(map(_as_text, found)) or "Nothing matches.")


@app.command(sort_key=5)
def verify(study: Study, /, *, model: Unused = None, json: Json = False) -> int:
    """Check every citation, quotation and number of a study."""
    faults = folkmoot.verify(study)
    if json:
        show_json({"ok": not faults, "faults": faults})
    else:
        show("\n".join(faults) or "Every citation, quotation and number holds.")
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


def _show_results(results: "Results", out: Path, json: bool) -> None:
    if results.mock:
        complain(MOCK)
    if json:
        show_json(results.model_dump(mode="json"))
    else:
        show(f"\n{results.proposal}\n→ {results.answer}\n\n{out / 'report.html'}")


def _rests_on(cites: list[str]) -> str:
    return cites[0] if cites else "assumed"


def _as_json(statement: "Statement") -> dict[str, object]:
    return vars(statement) | {"assumed": statement.assumed}


def _as_text(statement: "Statement") -> str:
    origin = "inferred, assumed" if statement.assumed else statement.origin
    rests_on = f"\nRests on: {', '.join(statement.cites)}" if statement.cites else ""
    return f"{statement.id} ({origin})\n{statement.text}{rests_on}"
