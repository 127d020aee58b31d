"""Drafts an `init_config.json` from chosen modules."""

from collections.abc import Mapping, Sequence
from typing import Any

from folkmoot.worlds.modules.config.configured import Configured, Layer
from folkmoot.worlds.modules.config.experiment import Experiment
from folkmoot.worlds.modules.config.prefill import Prefill
from folkmoot.worlds.modules.registry.entries import Entry
from folkmoot.worlds.modules.registry.interface import keys_of
from folkmoot.worlds.modules.registry.parameters import plain
from folkmoot.worlds.modules.registry.written_keys import NO_DEFAULT

_USUAL_COUNT = 4
_SIZES = ("num_agents", "Z")
SEATS = (*_SIZES, "num_pairs", "agent_ids", "agent_id_name_pairs")
"""The parameters of a world that a draft fills from its agents."""


def draft(
    envs: Sequence[Entry], agents: Mapping[Entry, int | None], prefill: Prefill
) -> Experiment:
    """Unchecked. A type of agent with no count gets the number that the worlds expect."""
    worlds = [Configured(entry, (_defaults(entry), *prefill.layers(entry))) for entry in envs]
    sizes = (
        value.value * (2 if value.name == "num_pairs" else 1)
        for world in worlds
        for value in world.values()
        if value.name.removeprefix("config.") in (*_SIZES, "num_pairs")
        and isinstance(value.value, int)
    )
    free = next(sizes, _USUAL_COUNT) - sum(count or 0 for count in agents.values())
    uncounted = [entry for entry, count in agents.items() if count is None]
    shares = {e: max(1, len(range(at, free, len(uncounted)))) for at, e in enumerate(uncounted)}
    cast = [entry for entry, count in agents.items() for _ in range(count or shares[entry])]
    people = tuple(
        Configured(entry, (*prefill.layers(entry), Layer("config", {"name": _name(at)})), at)
        for at, entry in enumerate(cast)
    )
    return Experiment(tuple(_seated(w, len(people)) if people else w for w in worlds), people)


def _name(number: int) -> str:
    return f"Agent_{number}"


def _defaults(entry: Entry) -> Layer:
    """Those that JSON holds as they are, for the user to edit."""
    defaults = {name: p.default for name, p in keys_of(entry.load(), entry.kind).named.items()}
    return Layer(
        "default",
        {
            name: default
            for name, default in defaults.items()
            if default is not NO_DEFAULT and type(default) in (bool, int, float, str)
            if plain(default) == default
        },
    )


def _seated(world: Configured, count: int) -> Configured:
    """Fills the parameters that must agree with the list of agents."""
    seats: dict[str, Any] = dict.fromkeys(_SIZES, count) | {
        "num_pairs": max(1, count // 2),
        "agent_ids": list(range(count)),
        "agent_id_name_pairs": [[number, _name(number)] for number in range(count)],
    }
    kwargs: dict[str, Any] = {}
    for place in world.parameters():
        if place[-1] in seats and place[:-1] in ((), ("config",)):
            (kwargs.setdefault("config", {}) if place[:-1] else kwargs)[place[-1]] = seats[
                place[-1]
            ]
    return Configured(world.entry, (*world.layers, Layer("config", kwargs)))
