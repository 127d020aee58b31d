"""Bounded confidence: people listen only to those who nearly agree with them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, validate_call

from folkmoot.worlds.builtin.opinion.people import person
from folkmoot.worlds.modules.agent import AgentBase
from folkmoot.worlds.modules.environment import EnvBase
from folkmoot.worlds.modules.tools import Move, ToolError, tool

_GAP = 0.25
"""Assumed: an empty stretch of this share of the bound parts two clusters."""


class BoundedConfidenceEnv(EnvBase):
    """Deffuant's model: pairs meet, and move together if their opinions lie within a bound.

    The world brings its own people. A step is as many meetings as there are people.
    """

    opinions: NDArray[np.float64]
    _steps: int

    @validate_call
    def __init__(
        self,
        population: Annotated[int, Field(ge=2, le=10_000_000, description="People.")] = 1000,
        bound: Annotated[
            float, Field(ge=0, le=1, description="The widest gap across which people listen.")
        ] = 0.2,
        convergence: Annotated[
            float, Field(gt=0, le=0.5, description="The share of the gap that each one closes.")
        ] = 0.5,
        cluster_share: Annotated[
            float, Field(ge=0, le=1, description="The least share that counts as a cluster.")
        ] = 0.05,
    ) -> None:
        super().__init__()
        self.population, self.bound = population, bound
        self.convergence, self.cluster_share = convergence, cluster_share
        self._begin()

    async def init(self, start_datetime: datetime) -> None:
        await super().init(start_datetime)
        self._begin()

    async def step(self, tick: int, t: datetime) -> None:
        self.advance(1)

    def advance(self, steps: int) -> None:
        from folkmoot.worlds.builtin.opinion.kernel.meetings import meet

        first, self._steps = self._steps, self._steps + steps
        meet(self.opinions, self.bound, self.convergence, self._key, first, self._steps)

    def needs_agents(self) -> bool:
        return False

    def metrics(self) -> Mapping[str, float]:
        shares, _ = self._groups()
        return {
            "clusters": float((shares >= self.cluster_share).sum()),
            "largest_cluster": float(shares.max()),
            "opinion_spread": float(self.opinions.std()),
        }

    def moves(self, agent: AgentBase) -> Sequence[Move]:
        """The meetings are the model: a mind does not set its own opinion."""
        return ()

    @tool(readonly=True, kind="observe")
    async def get_opinion(self, agent_id: int) -> dict[str, Any]:
        """A person's opinion, from 0 to 1."""
        opinion = self.opinions[person(agent_id, self.population)]
        return {"agent_id": agent_id, "opinion": float(opinion)}

    @tool(readonly=False)
    async def set_opinion(self, agent_id: int, opinion: float) -> dict[str, Any]:
        """Take up an opinion, from 0 to 1."""
        if not 0 <= opinion <= 1:
            raise ToolError(f"The opinion is {opinion}. Give a number from 0 to 1.")
        self.opinions[person(agent_id, self.population)] = opinion
        return {"agent_id": agent_id, "opinion": opinion}

    @tool(readonly=True, kind="statistics")
    async def get_opinion_clusters(self) -> dict[str, Any]:
        """Each cluster's mean opinion, and its share of the people."""
        shares, means = self._groups()
        counted = shares >= self.cluster_share
        pairs = zip(means[counted].tolist(), shares[counted].tolist(), strict=True)
        return {"clusters": [{"opinion": mean, "share": share} for mean, share in pairs]}

    def _begin(self) -> None:
        self._key, self._steps = self.random.integers(2**64, dtype=np.uint64), 0
        self.opinions = self.random.random(self.population)

    def _groups(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The share and the mean opinion of each group, however small."""
        ordered = np.sort(self.opinions)
        firsts = np.flatnonzero(np.diff(ordered, prepend=-np.inf) > _GAP * self.bound)
        sizes = np.diff(firsts, append=self.population)
        return sizes / self.population, np.add.reduceat(ordered, firsts) / sizes
