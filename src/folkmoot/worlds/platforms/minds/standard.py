"""A principal's society: the standard one, with its `mind` table laid over it."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, Self, get_args

from folkmoot.core.language import Language, is_traditional
from folkmoot.core.phrases import load_phrases
from folkmoot.minds.directory import Directory
from folkmoot.minds.kernel.constants import FULL, OFF_THE_FLOOR
from folkmoot.minds.names import canonical
from folkmoot.minds.offers import offers_of
from folkmoot.minds.society import Society
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.scenario import Drive, Principal, Scenario

Tables = dict[str, Any]

DRIVES: tuple[Drive, ...] = get_args(Drive)
SIGNALS = (
    *("attack", "praise", "quiet", "foes", "friends"),
    *("spoke", "silence", "mood", "round", "turn"),
)
ANSWERS = ("reply", "quote")
NAMED_BY = {
    "agents": "id",
    "needs": "id",
    "agencies": "id",
    "k_lines": "symbol",
    "advertisements": "action",
    "rooms": "id",
    "b_brains": "id",
    "c_brains": "id",
}
"""The lists that a `mind` table may have, and the key by which their entries are matched."""


class Setting(NamedTuple):
    """All that a society takes from the rest of the scenario."""

    ageing: float
    calm: float
    language: Language
    traditional: bool

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        traditional = scenario.language == "zh" and is_traditional(scenario.question)
        return cls(scenario.clock.ageing, scenario.clock.calm, scenario.language, traditional)


def society_of(principal: Principal, setting: Setting) -> Society:
    society = Society.model_validate(laid_over(standard(principal, setting), principal.mind or {}))
    # A drive that no play serves must not become an action of its own.
    actions = [offer.advertisement.action for offer in offers_of(society, Directory(society))]
    unserved = set(DRIVES).intersection(actions)
    agents = [
        a.model_copy(update={"censor": True}) if a.id in unserved else a for a in society.agents
    ]
    return society.model_copy(update={"agents": tuple(agents)})


def action_names(principal: Principal) -> list[str]:
    """One for each play: its move, and only where that is not enough its narrative and a count."""
    moves, names, taken = Counter(play.move for play in principal.playbook), [], set()
    for play in principal.playbook:
        stem = f"{play.move}:{play.narrative}" if moves[play.move] > 1 and play.narrative else ""
        name, count = stem or play.move, 1
        while canonical(name) in taken:
            count += 1
            name = f"{stem or play.move}:{count}"
        taken.add(canonical(name))
        names.append(name)
    return names


def standard(principal: Principal, setting: Setting) -> Tables:
    say = load_phrases("folkmoot.worlds.platforms", setting.language, setting.traditional)

    def drive(name: Drive, signal: str, **fields: object) -> Tables:
        return {
            "id": name,
            "function": say[f"mind.{name}"],
            "strength": round(FULL * principal.drives.get(name, 0), 6),
            "awake": True,
            "stirred_by": {signal: c.STIRRING},
            "inertia": round(setting.calm, 4),
            "growth": 0,
            "knows": [signal],
        } | fields

    # A play that needs no foe can serve `defend` at any time, so then it never sleeps.
    unprovoked = any(
        play.serves.get("defend") for play in principal.playbook if play.move not in ANSWERS
    )
    # Caution that no play serves never wins, so it never has a winner's say.
    heeded = any("caution" in play.serves for play in principal.playbook)
    return {
        "name": principal.name,
        "description": principal.persona,
        "language": setting.language,
        "chance": 1,
        "signals": dict.fromkeys(SIGNALS, 0),
        "agents": [
            drive("persuade", "quiet"),
            drive(
                "defend",
                "attack",
                awake=unprovoked,
                activates_when=["foes > 0"],
                lasts=max(1, round(c.BROODING / setting.ageing)),
                growth=round(c.RESENTMENT * setting.ageing, 4),
                knows=["attack", "foes"],
            ),
            drive("rally", "praise"),
            # The signal fades by itself, so caution needs no inertia.
            drive(
                "caution",
                "spoke",
                stirred_by={"spoke": c.RETICENCE},
                inertia=0,
                suppresses={"defend": 1 if heeded else OFF_THE_FLOOR},
            ),
        ],
        "advertisements": [
            {"action": name, "effects": play.serves}
            for name, play in zip(action_names(principal), principal.playbook, strict=True)
        ],
        "rooms": [
            {"id": room, "description": say[f"mind.{room}"], "activates": [called]}
            for room, called in (("microblog", "persuade"), ("forum", "rally"))
        ],
        "b_brains": [
            {
                "id": "second_thoughts",
                "observes": ["defend"],
                "notices_at": c.NOTICED,
                "reports": say["mind.second_thoughts"],
                "damps": {"defend": principal.restraint} if principal.restraint else {},
            }
        ],
    }


def laid_over(tables: Tables, mind: Mapping[str, Any]) -> Tables:
    """An entry with a known name changes the keys that it gives. Any other is added."""
    merged = tables | dict(mind)
    for section in NAMED_BY.keys() & mind.keys():
        key = NAMED_BY[section]
        entries = {canonical(entry[key]): entry for entry in tables.get(section, ())}
        for entry in mind[section]:
            known = entries.get(canonical(entry[key]), entry)
            if "activates_when" in entry:
                known = known | {"awake": None}  # Or it would be awake whatever the condition.
            entries[canonical(entry[key])] = known | entry | {key: known[key]}
        merged[section] = list(entries.values())
    return merged
