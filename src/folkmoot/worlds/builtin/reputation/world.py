"""The reputation game as a world: who sits where, and the tools."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import Field

from folkmoot.core.errors import InputError
from folkmoot.worlds.builtin.opinion.observer import ObserverAgent
from folkmoot.worlds.builtin.reputation.config import NORMS, STRATEGIES, ReputationGameConfig
from folkmoot.worlds.builtin.reputation.kernel.state import DONATIONS, FREE, HELPS
from folkmoot.worlds.builtin.reputation.settling import steps_to_settle
from folkmoot.worlds.builtin.reputation.trend import convergence
from folkmoot.worlds.modules.agent import AgentBase
from folkmoot.worlds.modules.environment import EnvBase
from folkmoot.worlds.modules.tools import Move, ToolError, tool
from folkmoot.worlds.remarks import remark

if TYPE_CHECKING:
    from folkmoot.worlds.builtin.reputation.game import Game

Reply = dict[str, Any]
Action = Annotated[str, Field(json_schema_extra={"enum": ["cooperate", "defect"]})]

_WILLING = {"cooperate": True, "合作": True, "defect": False, "背叛": False}
_ACTIONS_SHOWN = 5


class Donor(AgentBase):
    """An agent that is there for this game, and so must have a seat."""


class ReputationGameEnv(EnvBase):
    """A donation game in which a social norm gives each donor a good or a bad reputation.

    A step is Z donations. Seats that no agent takes are played by the rule `config.others`.
    """

    unsaved = ("config",)

    def __init__(self, config: ReputationGameConfig | dict[str, Any] | None = None) -> None:
        super().__init__()
        self.config = ReputationGameConfig.model_validate({} if config is None else config)
        self._seat_everyone()

    async def init(self, start_datetime: datetime) -> None:
        await super().init(start_datetime)
        self._seat_everyone()
        for name in self.config.idle_settings():
            self.note(remark("reputation.not_evolving", name=name))
        self.game = self._new_game(int(self.random.integers(2**63)))

    async def step(self, tick: int, t: datetime) -> None:
        self.game.play()

    async def close(self) -> None:
        game = vars(self).get("game")
        if game is None or (game.players["strategy"] != STRATEGIES.index("discriminator")).any():
            return
        if steps := steps_to_settle(self.config, game.steps):
            self.note(remark("reputation.unsettled", steps=steps))

    def leap(self, steps: int) -> Mapping[str, list[float]]:
        return self.game.curves(steps)

    def metrics(self) -> Mapping[str, float]:
        return self.game.means()

    def needs_agents(self) -> bool:
        return "others" not in self.config.model_fields_set or self.config.others == "passive"

    def plays(self, agent: AgentBase) -> bool:
        return agent.strategy in STRATEGIES or isinstance(agent, ObserverAgent)

    def moves(self, agent: AgentBase) -> Sequence[Move]:
        if agent.id not in self._seats or self.game.donations_chosen(self._seats[agent.id]):
            return ()
        recipient, good = self._turn(self._seats[agent.id])
        return [self._move(recipient, good, helps) for helps in (True, False)]

    async def restore(self, workspace_path: Path) -> bool:
        _ = self.game  # A saved game can be read only once its class is imported.
        return await super().restore(workspace_path)

    @cached_property
    def game(self) -> "Game":
        """For use without `init`. The constructor makes none, so that it compiles nothing."""
        return self._new_game(0)

    def strategy_of(self, agent_id: int) -> str | None:
        """The rule that the player follows now, which imitation may have changed."""
        code = int(self.game.players["strategy"][self._seat(agent_id)])
        return None if code == FREE else STRATEGIES[code]

    @tool(readonly=True, kind="observe")
    async def get_donation_turn(self, agent_id: int) -> Reply:
        """Whom you may help in this step, and their reputation as you see it."""
        seat = self._seat(agent_id)
        recipient, good = self._turn(seat)
        return {
            "recipient_id": recipient,
            "recipient_reputation": _word(good),
            "decided": self.game.donations_chosen(seat) > 0,
        }

    @tool(readonly=True, kind="observe")
    async def get_agent_reputation(self, agent_id: int) -> Reply:
        """A player's reputation, good or bad. Where views are private, it is the majority's."""
        standing = float(self.game.standings()[self._seat(agent_id)])
        reply = {"agent_id": agent_id, "reputation": _word(standing >= 0.5)}
        return reply | ({"held_good_by": standing} if self.config.assessment == "private" else {})

    @tool(readonly=True, kind="observe")
    async def get_agent_payoff(self, agent_id: int) -> Reply:
        """All that a player has received, less what it has paid."""
        return {"agent_id": agent_id, "payoff": float(self.game.payoffs()[self._seat(agent_id)])}

    @tool(readonly=False)
    async def execute_donation(self, donor_id: int, recipient_id: int, action: Action) -> Reply:
        """Help the recipient at a cost (cooperate), or refuse (defect), and be judged."""
        donor, recipient = self._seat(donor_id), self._seat(recipient_id)
        willing = _WILLING.get(str(action).strip().lower())
        if willing is None:
            raise ToolError(f"The action is {action!r}. Give cooperate or defect.")
        if donor == recipient:
            raise ToolError(f"Player {donor_id} cannot give to itself. Name another recipient.")
        self.game.donate(donor, recipient, willing)
        (entry,) = self._entries(self.game.recent()[-1:])
        shown = ("donor_id", "recipient_id", "action", "cost", "benefit")
        return {name: entry[name] for name in shown} | {
            "donor_new_reputation": entry["donor_new_rep"],
            "help_failed": willing and entry["action"] == "defect",
        }

    @tool(readonly=True)
    async def get_top_agent_summary(self, top_k: int = 5) -> Reply:
        """The players with the highest payoffs, and their latest donations."""
        payoffs, standings, log = self.game.payoffs(), self.game.standings(), self.game.recent()
        leaders = [
            {
                "id": self._ids[seat],
                "reputation": _word(standings[seat] >= 0.5),
                "payoff": float(payoffs[seat]),
                "recent_actions": self._entries(log[log["donor"] == seat][-_ACTIONS_SHOWN:]),
            }
            for seat in np.argsort(-payoffs, kind="stable")[: _positive("top_k", top_k)]
        ]
        return {"top_agents": leaders, "top_k": len(leaders)}

    @tool(readonly=True)
    async def get_public_action_log(self, limit: int = 20) -> Reply:
        """The latest donations, oldest first."""
        entries = self._entries(self.game.recent()[-_positive("limit", limit) :])
        return {"log": entries, "limit": limit}

    @tool(readonly=True)
    async def get_agent_history(self, agent_id: int, limit: int = 50) -> Reply:
        """The latest donations in which a player was the donor or the recipient."""
        seat, log = self._seat(agent_id), self.game.recent()
        own = log[(log["donor"] == seat) | (log["recipient"] == seat)]
        return {"agent_id": agent_id, "history": self._entries(own[-_positive("limit", limit) :])}

    @tool(readonly=True)
    async def get_strategy_convergence_analysis(self, num_periods: int = 3) -> Reply:
        """Whether cooperation is rising, falling or settled, over the logged donations."""
        helped = self.game.recent()["helped"].tolist()
        return convergence(helped, _positive("num_periods", num_periods))

    @tool(readonly=True, kind="statistics")
    async def get_population_size(self) -> Reply:
        """The number of players."""
        return {"population_size": len(self._ids), "Z": len(self._ids)}

    @tool(readonly=True, kind="statistics")
    async def get_global_statistics(self) -> Reply:
        """The donations of the whole run, and the share in which help was given."""
        donations, helps = int(self.game.totals[DONATIONS]), int(self.game.totals[HELPS])
        return {
            "total_interactions": donations,
            "cooperation_count": helps,
            "defection_count": donations - helps,
            "cooperation_rate": helps / donations if donations else 0.0,
        }

    @tool(readonly=True, kind="statistics")
    async def get_reputation_distribution(self) -> Reply:
        """How many players are now held good, and how many bad."""
        good, size = int((self.game.standings() >= 0.5).sum()), len(self._ids)
        return {"good_count": good, "bad_count": size - good, "good_ratio": good / size}

    def _new_game(self, seed: int) -> "Game":
        from folkmoot.worlds.builtin.reputation.game import Game

        own = {agent.id: agent.strategy if self.plays(agent) else None for agent in self._players()}
        others = None if self.config.others == "passive" else self.config.others
        return Game(self.config, [own.get(each, others) for each in self._ids], seed)

    def _players(self) -> list[AgentBase]:
        return [agent for agent in self.agents if not isinstance(agent, ObserverAgent)]

    def _seat_everyone(self) -> None:
        """Agents keep their ids, whatever they are. Other seats take the lowest that are free."""
        size = self.config.Z
        donors = [a.id for a in self.agents if isinstance(a, Donor) or a.strategy in STRATEGIES]
        if len(donors) > size:
            raise InputError(
                f"The reputation game has {size} seats, and the run has {len(donors)} donors. "
                f"Set config.Z to {len(donors)} or more."
            )
        taken = dict.fromkeys([*donors, *sorted(agent.id for agent in self._players())])
        if len(taken) > size:
            self.note(remark("reputation.watchers", seats=size, n=len(taken) - size))
        free = islice((each for each in count() if each not in taken), size)
        self._ids = sorted([*taken, *free][:size])
        self._seats = {each: seat for seat, each in enumerate(self._ids)}
        if 0 < len(taken) < size and "others" not in self.config.model_fields_set:
            self.note(remark("reputation.free_seats", n=size - len(taken), seats=size))

    def _seat(self, agent_id: int) -> int:
        if agent_id not in self._seats:
            span = f"from {self._ids[0]} to {self._ids[-1]}"
            raise ToolError(f"No player has the id {agent_id!r}. Their ids run {span}.")
        return self._seats[agent_id]

    def _turn(self, seat: int) -> tuple[int, bool]:
        recipient = self.game.recipient_of(seat)
        return self._ids[recipient], self.game.seems_good(recipient, seat)

    def _move(self, recipient: int, good: bool, helps: bool) -> Move:
        """The weights are assumed. Caution wants whatever the norm will approve of."""
        config, sign = self.config, 1 if helps else -1
        approved = NORMS[config.norm_type][2 * (not good) + (not helps)] == "G"
        sting = 0.5 + 0.5 * config.COST / max(config.COST, config.BENEFIT) if config.COST else 0
        serves = {
            "gain": -sign * sting,
            "care": sign * 0.6,
            "fairness": sign * (0.4 if good else -0.4),
            "caution": 0.3 if approved else -0.3,
        }
        action = "cooperate" if helps else "defect"
        return Move("execute_donation", {"recipient_id": recipient, "action": action}, serves)

    def _entries(self, donations: Any) -> list[Reply]:
        return [
            {
                "step": step + 1,
                "donor_id": self._ids[donor],
                "recipient_id": self._ids[recipient],
                "action": "cooperate" if helped else "defect",
                "donor_old_rep": _word(was_good),
                "donor_new_rep": _word(is_good),
                "recipient_rep": _word(deserving),
                "cost": self.config.COST * helped,
                "benefit": self.config.BENEFIT * helped,
            }
            for step, donor, recipient, helped, was_good, is_good, deserving in donations.tolist()
        ]


def _word(good: bool) -> str:
    return "good" if good else "bad"


def _positive(name: str, value: int) -> int:
    if value < 1:
        raise ToolError(f"{name} is {value}. Give 1 or more.")
    return value
