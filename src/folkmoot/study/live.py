"""Runs with live voices: making one, and the form in which its script is stored."""

import zlib

from pydantic import BaseModel

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.roles.performer import Performer
from folkmoot.core.tasks import Backend
from folkmoot.study.folder import STUDY
from folkmoot.worlds.platforms.live.growth import MOST_NARRATIVES
from folkmoot.worlds.platforms.live.script import LIVE_VERSION, Act, Script
from folkmoot.worlds.platforms.scenario import Scenario


class _StoredScript(BaseModel):
    format: int
    acts: list[Act]


def check_room(scenario: Scenario) -> None:
    """Refuse a live run that could write more new texts than a run can hold."""
    principals, rounds = len(scenario.principals), scenario.size.rounds
    most = (MOST_NARRATIVES - len(scenario.narratives)) // max(principals, 1)
    if rounds > most:
        raise InputError(
            f"{principals} live principals could write more in {rounds} rounds than a run can "
            f"hold. Give at most {most} rounds, or fewer principals."
        )


def performer_of(backend: Backend | None) -> Performer:
    if backend is None or backend.performer is None:
        raise InputError(
            "Live voices need a chat model. Give one with --model, as openai:NAME, ollama:NAME "
            'or anthropic:NAME, or set voice = "playbook".'
        )
    return backend.performer


def pack_script(script: Script) -> bytes:
    stored = _StoredScript(format=LIVE_VERSION, acts=list(script))
    return zlib.compress(stored.model_dump_json().encode())


def unpack_script(packed: bytes) -> Script:
    try:
        stored = _StoredScript.model_validate_json(zlib.decompress(packed))
    except (ValueError, zlib.error) as error:
        raise FolkmootError(f"{STUDY} holds a damaged script. Restore it from a copy.") from error
    if stored.format != LIVE_VERSION:
        raise FolkmootError(
            "These live runs were made by another version of Folkmoot, so they cannot be played "
            "again. Use that version, or run the same command again; the earlier results are kept."
        )
    return stored.acts
