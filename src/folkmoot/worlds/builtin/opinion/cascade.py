"""Threshold cascades: people adopt once enough of their neighbours have."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import Field, validate_call

from folkmoot.core.errors import InputError
from folkmoot.worlds.builtin.opinion.network import Network, poisson_network
from folkmoot.worlds.builtin.opinion.people import person
from folkmoot.worlds.modules.agent import AgentBase
from folkmoot.worlds.modules.environment import EnvBase
from folkmoot.worlds.modules.tools import Move, tool

_MOST_TIES = 20_000_000


class ThresholdCascadeEnv(EnvBase):
    """Watts's model: on a random graph, people adopt once a share of their neighbours have.

    The world brings its own people. A step is one round, in which the newest adopters are seen.
    """

    _seen: int
    """Adopters whom their neighbours have seen."""
    _count: int
    _rounds: int

    @validate_call
    def __init__(
        self,
        population: Annotated[int, Field(ge=2, le=5_000_000, description="People.")] = 10_000,
        mean_degree: Annotated[
            float, Field(ge=0, le=1000, description="Neighbours of a person, on average.")
        ] = 3,
        threshold: Annotated[
            float, Field(ge=0, le=1, description="The share of neighbours that sways a person.")
        ] = 0.18,
        threshold_spread: Annotated[
            float, Field(ge=0, le=1, description="The standard deviation of the thresholds.")
        ] = 0,
        initial_adopters: Annotated[
            int, Field(ge=0, description="People, drawn at random, who have adopted at the start.")
        ] = 1,
        global_share: Annotated[
            float, Field(gt=0, le=1, description="The share of people that makes a cascade global.")
        ] = 0.1,
    ) -> None:
        super().__init__()
        if initial_adopters > population:
            raise InputError(f"initial_adopters is {initial_adopters}. Give at most {population}.")
        if mean_degree > (most := min((population - 1) / 2, 2 * _MOST_TIES / population)):
            raise InputError(
                f"mean_degree is {mean_degree:g}. For {population:,} people, give at most {most:g}."
            )
        self.population, self.mean_degree = population, mean_degree
        self.threshold, self.threshold_spread = threshold, threshold_spread
        self.initial_adopters, self.global_share = initial_adopters, global_share
        self._begin()

    async def init(self, start_datetime: datetime) -> None:
        await super().init(start_datetime)
        self._begin()

    async def step(self, tick: int, t: datetime) -> None:
        from folkmoot.worlds.builtin.opinion.kernel.spreading import spread

        if self._seen < self._count:
            self._seen, self._count = self._count, spread(*self.network, self._seen, self._count)
            self._rounds += self._seen < self._count

    def needs_agents(self) -> bool:
        return False

    def metrics(self) -> Mapping[str, float]:
        share = self._count / self.population
        return {
            "adopted": share,
            "global_cascade": float(share >= self.global_share),
            "rounds": float(self._rounds),
            "spreading": float(self._seen < self._count),
        }

    def moves(self, agent: AgentBase) -> Sequence[Move]:
        """The thresholds are the model: a mind does not start a cascade."""
        return ()

    @cached_property
    def network(self) -> Network:
        """Made at first use, so that checking a config builds no graph."""
        tempers, ties, firsts = np.random.default_rng(self._origin).spawn(3)
        thresholds = tempers.normal(self.threshold, self.threshold_spread, self.population)
        network = poisson_network(ties, thresholds, self.mean_degree)
        first = firsts.permutation(self.population)[: self.initial_adopters]
        network.lacking[first], network.adopters[: len(first)] = 0, first
        return network

    @tool(readonly=True, kind="observe")
    async def get_neighbourhood(self, agent_id: int) -> dict[str, Any]:
        """Whether a person has adopted, and how many of their neighbours have."""
        number, (starts, neighbours, lacking, _) = person(agent_id, self.population), self.network
        near = neighbours[starts[number] : starts[number + 1]]
        return {
            "adopted": bool(lacking[number] <= 0),
            "neighbours": len(near),
            "neighbours_adopted": int((lacking[near] <= 0).sum()),
        }

    @tool(readonly=False)
    async def adopt(self, agent_id: int) -> dict[str, Any]:
        """Adopt for good, whatever the neighbours do. They see it in the next round."""
        number, network = person(agent_id, self.population), self.network
        if fresh := bool(network.lacking[number] > 0):
            network.lacking[number], network.adopters[self._count] = 0, number
            self._count += 1
        return {"agent_id": agent_id, "adopted": True, "had_adopted": not fresh}

    @tool(readonly=True, kind="statistics")
    async def get_cascade_statistics(self) -> dict[str, Any]:
        """How many have adopted, and whether it still spreads."""
        spreading = self._seen < self._count
        return {"adopters": self._count, "population": self.population, "spreading": spreading}

    def _begin(self) -> None:
        vars(self).pop("network", None)
        self._origin = int(self.random.integers(2**63))
        self._seen, self._count, self._rounds = 0, self.initial_adopters, 0
