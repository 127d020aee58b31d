"""The players of the reputation game."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from folkmoot.core.errors import InputError
from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases
from folkmoot.worlds.builtin.reputation.config import NORMS
from folkmoot.worlds.builtin.reputation.world import Donor, ReputationGameEnv
from folkmoot.worlds.modules.acting.words import language_of
from folkmoot.worlds.remarks import remark

# All assumed.
_MOOD_STEP = 0.2
"""How far a mood moves in a step: towards 1 after help, and towards -1 without."""
_MOOD_PULL = 1.5
"""What the best mood adds to care, and the worst takes from it."""
_LESSON_PULL = 1.5
"""The same for a lesson: leaders who always help, or who never do."""
_REMEMBERED = 6
_phrases = partial(load_phrases, __package__)


class RuleDonor(Donor):
    """The world plays its strategy, so it never steps."""

    async def start(self) -> None:
        self.world(ReputationGameEnv)

    async def step(self, tick: int, t: datetime) -> str:
        return ""

    async def ask(self, message: str, readonly: bool = True, *, t: datetime | None = None) -> str:
        strategy = self.world(ReputationGameEnv).strategy_of(self.id)
        words = _phrases(language_of(message))
        return words[f"rule.{strategy}"].format(**await self.call("get_agent_payoff"))


class DiscriminatorAgent(RuleDonor):
    """In the reputation game, helps the good and refuses the bad."""

    strategy = "discriminator"


class CooperatorAgent(RuleDonor):
    """In the reputation game, helps everyone."""

    strategy = "cooperator"


class DefectorAgent(RuleDonor):
    """In the reputation game, helps nobody."""

    strategy = "defector"


class ParadoxicalAgent(RuleDonor):
    """In the reputation game, helps the bad and refuses the good."""

    strategy = "paradoxical"


class MindDonorAgent(Donor):
    """In the reputation game, gives or refuses as its drives decide. It never asks a model."""

    async def start(self) -> None:
        self.world(ReputationGameEnv)

    async def step(self, tick: int, t: datetime) -> str:
        return await self.act_by_mind()


class _Character(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    learning_frequency: float = Field(gt=0)
    personality: str
    initial_mood: float = Field(ge=-1, le=1)
    risk_tolerance: float = Field(ge=0, le=1)


class LLMDonorAgent(Donor):
    """A donor with a personality and a mood, who learns from the richest players.

    It acts through the tools if there is a chat model, and otherwise by its mind. Its profile's
    `custom_fields` may give `personality`, `initial_mood` (-1 to 1), `risk_tolerance` (0 to 1) and
    `learning_frequency`. The first three are drawn if left out.
    """

    def __init__(
        self,
        learning_frequency: Annotated[
            float, Field(gt=0, description="Steps between lessons. 0.1 is read as one in 10.")
        ] = 5,
        memory_config: dict[str, Any] | None = None,
        **identity: Any,
    ) -> None:
        super().__init__(**identity)
        self.learning_frequency, self.memory_config = learning_frequency, memory_config
        self.mood = 0.0
        self.lesson: float | None = None
        """The share of their latest donations in which the leaders helped."""
        self._turns = 0
        self._language: Language = "en"
        self._history: list[str] = []

    async def start(self) -> None:
        self.world(ReputationGameEnv)
        if self.memory_config:
            self.note(remark("reputation.memory"))
        self._language = language_of(self.get_profile())
        character = self._character()
        self.profile = self.get_profile() | character.model_dump()
        self.mood, self.learning_frequency = character.initial_mood, character.learning_frequency

    async def step(self, tick: int, t: datetime) -> str:
        await self._recall()
        if self._turns and self._turns % round(max(n := self.learning_frequency, 1 / n)) == 0:
            await self._learn()
        self._turns += 1
        account = await self.run_react_loop(tick=tick, t=t)
        if not (await self.call("get_donation_turn"))["decided"]:
            self.note(remark("reputation.no_donation"))
        return account

    def drives(self) -> Mapping[str, float]:
        drives = dict(super().drives())
        lesson = 0.0 if self.lesson is None else 2 * self.lesson - 1
        care = drives["care"] + _MOOD_PULL * self.mood + _LESSON_PULL * lesson
        return drives | {"care": min(max(care, 0.0), 10.0)}

    def briefing(self) -> str:
        config, words = self.world(ReputationGameEnv).config, _phrases(self._language)
        verdicts = (
            words["donor.good" if v == "G" else "donor.bad"] for v in NORMS[config.norm_type]
        )
        stakes = {"cost": config.COST, "benefit": config.BENEFIT}
        return words["donor.briefing"].format(*verdicts, **stakes, mood=self.mood)

    def memories(self) -> Sequence[str]:
        if self.lesson is None:
            return self._history
        return [*self._history, _phrases(self._language)["donor.lesson"].format(share=self.lesson)]

    def _character(self) -> _Character:
        personalities = _phrases(self._language)["donor.personalities"].split()
        drawn = {
            "learning_frequency": self.learning_frequency,
            "personality": personalities[self.random.integers(len(personalities))],
            "initial_mood": round(self.random.uniform(-1, 1), 2),
            "risk_tolerance": round(self.random.random(), 2),
        }
        profile = self.get_profile()
        fields = profile.get("custom_fields") or {}
        if not isinstance(fields, Mapping):
            raise InputError(f"{self.name}'s custom_fields is {fields!r}. Give names and values.")
        try:
            return _Character.model_validate({**drawn, **profile, **fields})
        except ValidationError as error:
            faults = (f"{e['loc'][0]} is {e['input']!r}. {e['msg']}." for e in error.errors())
            raise InputError(f"In {self.name}'s profile, {' '.join(faults)}") from None

    async def _recall(self) -> None:
        history = (await self.call("get_agent_history"))["history"]
        self._history = [self._told(entry) for entry in history[-_REMEMBERED:]]
        last = [entry for entry in history if entry["step"] == self._turns]
        for entry in (entry for entry in last if entry["recipient_id"] == self.id):
            self.mood += _MOOD_STEP * ((1 if entry["action"] == "cooperate" else -1) - self.mood)

    async def _learn(self) -> None:
        leaders = (await self.call("get_top_agent_summary", top_k=3))["top_agents"]
        actions = [entry["action"] for leader in leaders for entry in leader["recent_actions"]]
        if actions:
            self.lesson = actions.count("cooperate") / len(actions)

    def _told(self, entry: Mapping[str, Any]) -> str:
        words, role = (
            _phrases(self._language),
            "gave" if entry["donor_id"] == self.id else "received",
        )
        judged = {
            name: words[f"donor.{entry[name]}"] for name in ("recipient_rep", "donor_new_rep")
        }
        return words[f"{role}.{entry['action']}"].format_map({**entry, **judged})
