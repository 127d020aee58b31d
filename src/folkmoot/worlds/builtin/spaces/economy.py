"""A purse for each person, which income fills and consumption drains."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from statistics import fmean
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, validate_call

from folkmoot.core.inequality import gini
from folkmoot.worlds.builtin.spaces.refusals import amount, found
from folkmoot.worlds.builtin.spaces.roster import newcomers
from folkmoot.worlds.modules.agent import AgentBase
from folkmoot.worlds.modules.environment import EnvBase
from folkmoot.worlds.modules.tools import Move, tool

_DAY = 86_400
# Assumed, for a mind.
_NUDGE = 0.05
"""Of its income, by which it changes its consumption in one move."""
_LEAST, _MOST = 0.3, 1.5
"""Of its income, between which it consumes by choice."""


class EconomyPerson(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    id: int
    currency: float = Field(default=1000, description="Money held; below 0, a debt.")
    skill: str = Field(default="", description="A trade, which a chat model reads.")
    consumption: float = Field(default=80, ge=0, description="Spent in a day.")
    income: float = Field(default=100, ge=0, description="Earned in a day.")


class EconomySpace(EnvBase):
    """Each person has money, a skill, and a daily income and consumption.

    Money changes by income less consumption as simulated time passes. An agent that `persons`
    leaves out starts with 1000, earns 100 a day and spends 80.
    """

    @validate_call
    def __init__(self, persons: list[EconomyPerson] | None = None) -> None:
        super().__init__()
        self.persons = {person.id: person.model_copy() for person in persons or ()}
        if len(self.persons) < len(persons or ()):
            raise ValueError("persons has one id twice. List each person once.")

    async def init(self, start_datetime: datetime) -> None:
        await super().init(start_datetime)
        for number in newcomers(self, list(self.persons), "persons"):
            self.persons[number] = EconomyPerson(id=number)

    async def step(self, tick: int, t: datetime) -> None:
        for person in self.persons.values():
            person.currency += (person.income - person.consumption) * tick / _DAY

    def metrics(self) -> Mapping[str, float]:
        people = self.persons.values()
        if not people:
            return {}
        return {
            "mean_currency": fmean(person.currency for person in people),
            "currency_gini": gini([max(person.currency, 0) for person in people]),
            "mean_consumption": fmean(person.consumption for person in people),
            "mean_income": fmean(person.income for person in people),
            "in_debt": fmean(person.currency < 0 for person in people),
        }

    def moves(self, agent: AgentBase) -> Sequence[Move]:
        """A mind decides what to spend. It neither prints money nor sets its own pay."""
        person = self.persons[agent.id]

        def spend(consumption: float, **serves: float) -> Move:
            return Move("set_person_consumption", {"consumption": round(consumption, 2)}, serves)

        if person.currency <= 0 and person.consumption > person.income:
            return [spend(person.income, caution=1)]
        nudge, moves = _NUDGE * person.income, [Move(None, serves={"caution": 0.5, "care": 0.5})]
        if person.consumption - nudge >= _LEAST * person.income > 0:
            moves.append(spend(person.consumption - nudge, gain=0.5, caution=0.5))
        ceiling = person.income * (_MOST if person.currency > 0 else 1)
        if 0 < person.consumption + nudge <= ceiling:
            moves.append(spend(person.consumption + nudge, company=0.5, curiosity=0.5))
        return moves

    @tool(readonly=True, kind="observe")
    async def get_person(self, id: int) -> dict[str, Any]:
        """A person's money and skill, and their income and consumption for a day."""
        return self._person(id).model_dump()

    @tool(readonly=True)
    async def get_person_currency(self, id: int) -> dict[str, Any]:
        """The money that a person holds."""
        return {"currency": self._person(id).currency}

    @tool(readonly=True)
    async def get_person_skill(self, id: int) -> dict[str, Any]:
        """A person's skill."""
        return {"skill": self._person(id).skill}

    @tool(readonly=True)
    async def get_person_consumption(self, id: int) -> dict[str, Any]:
        """What a person spends in a day."""
        return {"consumption": self._person(id).consumption}

    @tool(readonly=True)
    async def get_person_income(self, id: int) -> dict[str, Any]:
        """What a person earns in a day."""
        return {"income": self._person(id).income}

    @tool(readonly=False)
    async def add_person_currency(self, id: int, delta: float) -> dict[str, Any]:
        """Add to a person's money, or with a negative delta take from it."""
        total = self._person(id).currency + amount(delta, "delta")
        return self._change(id, "currency", amount(total, "The sum")) | {"delta": delta}

    @tool(readonly=False)
    async def set_person_consumption(self, id: int, consumption: float) -> dict[str, Any]:
        """Set what a person spends in a day."""
        return self._change(id, "consumption", amount(consumption, "consumption", least=0))

    @tool(readonly=False)
    async def set_person_income(self, id: int, income: float) -> dict[str, Any]:
        """Set what a person earns in a day."""
        return self._change(id, "income", amount(income, "income", least=0))

    def _person(self, number: int) -> EconomyPerson:
        return found(self.persons, number, "person")

    def _change(self, number: int, field: str, value: float) -> dict[str, Any]:
        person = self._person(number)
        before = getattr(person, field)
        setattr(person, field, value)
        return {f"old_{field}": before, f"new_{field}": value}
