"""The `social` commands that read events, check drafts, and work on the stored state."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.json_lines import read_lines, write_line
from folkmoot.cli.options import Json, Model, Unused
from folkmoot.cli.social_app import Lines, Preset, social
from folkmoot.cli.terminal import MOCK, complain, show, show_json, showing_progress
from folkmoot.core.errors import InputError

if TYPE_CHECKING:
    from folkmoot.social import Circle

AlwaysJson = Annotated[bool, Parameter(help="Changes nothing: the output is always JSON.")]
Store = Annotated[
    Path | None, Parameter(help="The SQLite file. Usually social.db in FOLKMOOT_HOME.")
]
Audience = Annotated[
    list[str], Parameter(help="A name, once for each member. Only what all have heard is shown.")
]
Requester = Annotated[
    list[str] | None,
    Parameter(help="A name, once for each member. Without one, secrets are included."),
]


@social.command(sort_key=10)
def events(
    file: Lines, /, *, preset: Preset = "default", model: Unused = None, json: AlwaysJson = False
) -> None:
    """Find the preferences, promises, facts, secrets, relationships and repairs in messages.

    Args:
        preset: Is checked, but every preset reads the same events.
    """
    from folkmoot.api.social.cases import Text
    from folkmoot.social.configurations import configure

    configure(preset)
    for found in folkmoot.social_events(read_lines(file, Text)):
        write_line(found.as_dict())


@social.command(sort_key=20)
def check(
    file: Lines,
    /,
    *,
    preset: Preset = "default",
    mode: Literal["allow", "warn", "block"] | None = None,
    model: Model = None,
    json: AlwaysJson = False,
) -> int:
    """Check each draft against the messages of its case. The status is 1 if any is blocked.

    Args:
        mode: The decision on a draft with a finding. Usually the preset's, warn or block.
    """
    from folkmoot.api.arguments import model_spec
    from folkmoot.api.social.cases import CheckCase

    cases, blocked = read_lines(file, CheckCase), False
    if model_spec(model) == "mock":
        complain(MOCK)
    with showing_progress() as progress:
        for case in folkmoot.social_check(
            cases, preset=preset, mode=mode, model=model, progress=progress
        ):
            write_line(case.as_dict())
            blocked |= case.ruling.decision == "block"
    return int(blocked)


@social.command(sort_key=50)
def observe(
    file: Lines, /, *, store: Store = None, model: Unused = None, json: Json = False
) -> None:
    """Add messages to the stored state."""
    from folkmoot.api.social.cases import Said

    messages = read_lines(file, Said)
    with _circle(store, create=True) as circle:
        circle.observe(*(said.message() for said in messages))
    _report(json, {"observed": len(messages)}, f"Messages stored: {len(messages)}.")


@social.command(sort_key=51)
def context(
    *,
    audience: Audience,
    about: str = "",
    preset: Preset = "default",
    tokens: int | None = None,
    store: Store = None,
    model: Unused = None,
    json: Json = False,
) -> None:
    """Print the notes that a prompt for this audience may hold.

    Args:
        about: Facts that bear on this come first. Usually the last message.
        tokens: The budget. Usually the preset's.
    """
    with _circle(store, preset, tokens) as circle:
        _note_strangers(circle, audience)
        notes = circle.context(audience, about)
    _report(json, {"context": notes}, notes)


@social.command(sort_key=52)
def search(
    query: str,
    /,
    *,
    audience: Audience,
    limit: int = 10,
    store: Store = None,
    model: Unused = None,
    json: Json = False,
) -> None:
    """Search what this audience may know.

    Args:
        query: Words, in English or Chinese.
        limit: The most records to show.
    """
    with _circle(store) as circle:
        _note_strangers(circle, audience)
        hits = circle.search(query, audience, limit)
    _report(json, {"hits": list(map(asdict, hits))}, "\n".join(hit.text for hit in hits))


@social.command(sort_key=53)
def believes(
    topic: str,
    /,
    *chain: str,
    audience: Requester = None,
    preset: Preset = "default",
    store: Store = None,
    model: Unused = None,
    json: Json = False,
) -> None:
    """Ask the preset's layers what is so, or what someone thinks.

    Args:
        topic: Such as "the launch".
        chain: Ann asks what Ann thinks; Ann Bo asks what Ann thinks that Bo thinks.
    """
    with _circle(store, preset) as circle:
        _note_strangers(circle, [*chain, *(audience or ())])
        held = circle.believes(topic, chain, audience)
    answer = f"{held.value} ({held.probability:.0%})" if held.value else "No idea."
    _report(json, asdict(held), "\n  ".join([answer, *held.trace]))


@social.command(sort_key=54)
def status(
    *,
    audience: Requester = None,
    preset: Preset = "default",
    store: Store = None,
    model: Unused = None,
    json: Json = False,
) -> None:
    """Count what is stored."""
    with _circle(store, preset) as circle:
        _note_strangers(circle, audience)
        counts = circle.status(audience)
    _report(json, counts, "\n".join(f"{name:<16}{count}" for name, count in counts.items()))


@social.command(sort_key=55)
def export(
    *,
    audience: Requester = None,
    store: Store = None,
    model: Unused = None,
    json: AlwaysJson = False,
) -> None:
    """Print the beliefs, relations, preferences, commitments and events."""
    with _circle(store) as circle:
        _note_strangers(circle, audience)
        show_json(circle.export(audience).as_dict())


@social.command(sort_key=56)
def erase(person: str, /, *, store: Store = None, model: Unused = None, json: Json = False) -> None:
    """Forget one person for good: their messages, and their name in other people's.

    Args:
        person: The name, as in the messages.
    """
    with _circle(store) as circle:
        count = circle.erase(person)
    if not count:
        complain(f"No stored message has {person!r} in it. Check the spelling, and --store.")
    if (roster := _roster(store)).exists():
        from folkmoot.social.roster import Roster

        Roster(roster).forget_person(person)
    _report(json, {"erased": count}, f"Messages removed or altered: {count}.")


@social.command(sort_key=57)
def reset(
    *, yes: bool = False, store: Store = None, model: Unused = None, json: Json = False
) -> None:
    """Forget everything, for good.

    Args:
        yes: Go ahead.
    """
    if not yes:
        raise InputError("This forgets every message and record, for good. Add --yes to go ahead.")
    with _circle(store) as circle:
        circle.reset()
    _roster(store).unlink(missing_ok=True)
    _report(json, {"reset": True}, "The social state is empty.")


def _circle(
    store: Path | None, preset: str = "default", tokens: int | None = None, *, create: bool = False
) -> "Circle":
    """Only `observe` makes a file."""
    from folkmoot.api.social.circles import default_store
    from folkmoot.social import Circle

    if store and not (create or store.exists()):
        raise InputError(f"{store} does not exist. Check --store, or fill it with: social observe")
    path = store or default_store()
    return Circle(
        preset=preset, context_tokens=tokens, path=path if create or path.exists() else None
    )


def _note_strangers(circle: "Circle", names: list[str] | None) -> None:
    """A misspelt name has heard nothing, which would look like an empty store."""
    from folkmoot.social.messages import person_key

    for name in names or ():
        if person_key(name) not in circle.people:
            several = set(name) & set(",，、")
            mend = "Give each name apart." if several else "Check the spelling, and --store."
            complain(f"No person named {name!r} has said or heard anything. {mend}")


def _roster(store: Path | None) -> Path:
    """Where the bridge keeps which account has which name."""
    from folkmoot.api.social.circles import default_store

    return (store or default_store()).with_suffix(".roster.json")


def _report(json: bool, value: object, text: str) -> None:
    if json:
        show_json(value)
    elif text:
        show(text)
