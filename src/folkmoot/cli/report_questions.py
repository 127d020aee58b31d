"""Commands that question a finished study. Their docstrings are the help."""

from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Model, Study, Unused
from folkmoot.cli.terminal import MOCK, complain, show, show_json, show_table, showing_progress
from folkmoot.cli.wording import arm_name, own_words, speak_as, speak_as_asked, speak_as_study

if TYPE_CHECKING:
    from folkmoot import ActionPage, Statement

Text = Annotated[str, Parameter(allow_leading_hyphen=True)]
Arm = Annotated[str | None, Parameter(help="The arm. Usually the baseline.")]
Run = Annotated[int | None, Parameter(help="The run, counted from 0. Usually the typical one.")]


@app.command(sort_key=2.6)
def ask(
    study: Study,
    text: Text,
    /,
    *,
    model: Model = None,
    max_calls: int | None = None,
    json: Json = False,
) -> None:
    """Ask the report a question, and get a short, cited answer.

    Args:
        text: The question, in English or Chinese.
        max_calls: Pause, with exit status 3, rather than make more model calls than this.
    """
    speak_as_asked(study, text)
    with showing_progress() as progress:
        answer = folkmoot.ask(study, text, model=model, max_calls=max_calls, progress=progress)
    speak_as(text, answer.language)
    if answer.mock:
        complain(MOCK)
    if json:
        show_json(answer.model_dump(mode="json"))
    else:
        rests_on = own_words()["answer.rests-on"]
        cites = "\n\n" + rests_on.format(cites=", ".join(answer.cites)) if answer.cites else ""
        show(answer.answer + cites)


@app.command(sort_key=2.7)
def write(
    study: Study,
    /,
    *,
    model: Model = None,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    replay: bool = False,
    json: Json = False,
) -> None:
    """Have a chat model add checked chapters to a study's report. The same command resumes.

    Args:
        max_calls: Pause, with exit status 3, rather than make more model calls than this.
        max_tokens: Pause rather than spend more tokens than this.
        replay: Call no model: take every reply from the folder's ledger.
    """
    speak_as_study(study)
    with showing_progress() as progress:
        results = folkmoot.write(
            study,
            model=model,
            max_calls=max_calls,
            max_tokens=max_tokens,
            replay=replay,
            progress=progress,
        )
    if results.mock:
        complain(MOCK)
    if json:
        show_json(results.model_dump(mode="json"))
    else:
        show(str(study / "report.html"))


@app.command(sort_key=3)
def cite(study: Study, id: str, /, *, model: Unused = None, json: Json = False) -> None:
    """Show what a citation stands for.

    Args:
        id: An id from the report's notes or from any command, or a label such as "doc 4".
    """
    speak_as_study(study)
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
    origin: Literal["source", "inferred", "simulated"] | None = None,
    arm: Arm = None,
    run: Run = None,
    limit: int = 10,
    model: Model = None,
    json: Json = False,
) -> None:
    """Search a study's evidence, or what happened in one of its runs.

    Args:
        query: What to look for, in either language.
        origin: Only passages (source), only what was derived from them (inferred), or instead
            the posts and ties of one run (simulated).
        limit: The most matches to show.
    """
    speak_as_study(study)
    with showing_progress() as progress:
        found = folkmoot.search(
            study,
            query,
            origin=origin,
            arm=arm,
            run=run,
            limit=limit,
            model=model,
            progress=progress,
        )
    if json:
        show_json({"matches": [_as_json(statement) for statement in found]})
    else:
        show("\n\n".join(map(_as_text, found)) or own_words()["search.none"])


@app.command(sort_key=4.5)
def actions(
    study: Study,
    /,
    *,
    arm: Arm = None,
    run: Run = None,
    move: str | None = None,
    who: str | None = None,
    person: int | None = None,
    to: str | None = None,
    narrative: str | None = None,
    platform: str | None = None,
    since: int | None = None,
    until: int | None = None,
    by: list[Literal["who", "move", "to", "narrative", "platform", "round"]] | None = None,
    cursor: int = 0,
    limit: int = 50,
    model: Unused = None,
    json: Json = False,
) -> None:
    """Page through the simulated events of any run, or count them.

    Args:
        move: post, reply, repost, quote, like, dislike, follow, mute or search.
        who: Who acted: a principal, a segment or news, by id or name.
        person: The number of the crowd member who acted.
        to: Whose post it answered, given as for --who.
        narrative: The argument carried, by id or name.
        platform: microblog or forum.
        since: The first round, counted from 0.
        until: The last round.
        by: Count the events for each of these, instead of listing them. It can be repeated.
        cursor: Where to go on, as the page before gave it.
        limit: The most rows to show, up to 1000.
    """
    speak_as_study(study)
    where = folkmoot.Filter(move, who, person, to, narrative, platform, since, until)
    page = folkmoot.actions(
        study, arm=arm, run=run, where=where, by=by or (), cursor=cursor, limit=limit
    )
    if page.mock:
        complain(MOCK)
    if json:
        show_json(page.model_dump(mode="json"))
        return
    words = own_words()
    arm = arm_name(page.arm)
    heading = words["actions.heading"].format(run=page.run, arm=arm, n=page.total, cite=page.cite)
    show(heading + "\n")
    _show_counts(page) if by else _show_events(page)
    if page.next is not None:
        show("\n" + words["actions.more"].format(cursor=page.next))


def _show_counts(page: "ActionPage") -> None:
    for_table = [
        (*map(str, each.group.values()), f"{each.events:,}", each.id) for each in page.counts
    ]
    if page.counts:
        show_table(_heads(*page.counts[0].group, "events", "id"), for_table)


def _heads(*keys: str) -> list[str]:
    return [own_words()[f"actions.{key}"] for key in keys]


def _term(id: str) -> str:
    return own_words().get(f"term.{id}", id)


def _show_events(page: "ActionPage") -> None:
    rows = [
        (
            each.id,
            str(each.round),
            page.names[each.who] + ("" if each.person is None else f" #{each.person}"),
            _term(each.move),
            page.names.get(each.to or "", ""),
            _term(each.platform),
            each.text or page.arguments.get(each.narrative or "", ""),
        )
        for each in page.events
    ]
    show_table(_heads("id", "round", "who", "move", "to", "platform", "words"), rows)


def _as_json(statement: "Statement") -> dict[str, object]:
    return vars(statement) | {"assumed": statement.assumed}


def _as_text(statement: "Statement") -> str:
    words = own_words()
    origin = words[f"origin.{'assumed' if statement.assumed else statement.origin}"]
    rests_on = "\n" + words["answer.rests-on"].format(cites=", ".join(statement.cites))
    return f"{statement.id} ({origin})\n{statement.text}{rests_on if statement.cites else ''}"
