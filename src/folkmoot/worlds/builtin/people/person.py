"""A person with a profile and a memory, and a specialist."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field, validate_call

from folkmoot.worlds.builtin.people.memory import Memory
from folkmoot.worlds.modules.acting.words import language_of, phrases
from folkmoot.worlds.modules.agent import AgentBase
from folkmoot.worlds.modules.router import Act
from folkmoot.worlds.remarks import remark


class PersonAgent(AgentBase):
    """A person who acts in any world, through a chat model if there is one, or by their mind.

    Any other kwarg becomes part of the profile, which a chat model reads whole. The mind reads
    `personality`, `risk_tolerance` (0 to 1) and `drives` (0 to 10 for each of gain, care,
    fairness, company, curiosity and caution). Memory feeds a chat model's prompt, and answers.
    """

    @validate_call
    def __init__(
        self,
        *,
        max_react_turns: Annotated[int, Field(gt=0, description="Tool calls in a step.")] = 10,
        enable_memory: Annotated[bool, Field(description="Whether it remembers.")] = True,
        memory_context_max_chars: Annotated[
            int, Field(ge=0, description="How much memory enters a prompt.")
        ] = 4000,
        recent_memory_limit: Annotated[
            int, Field(ge=0, description="Episodes kept word for word.")
        ] = 8,
        memory_consolidation_pending_threshold: Annotated[
            int, Field(gt=0, description="After so many episodes, only important ones are kept.")
        ] = 10,
        memory_consolidation_interval_steps: Annotated[
            int, Field(gt=0, description="The same, after so many steps.")
        ] = 8,
        memory_high_importance_threshold: Annotated[
            float, Field(ge=0, le=1, description="A first deed is 0.9, a refusal 0.8, a look 0.2.")
        ] = 0.75,
        **identity: Any,
    ) -> None:
        super().__init__(**identity)
        self._config["max_react_turns"] = max_react_turns
        self._remembers = enable_memory
        self._memory = Memory(
            recent_memory_limit,
            memory_context_max_chars,
            memory_consolidation_pending_threshold,
            memory_consolidation_interval_steps,
            memory_high_importance_threshold,
        )

    async def start(self) -> None:
        self.drives()  # A fault in the profile shows now, and not at the first step.
        unread = set(self.profile.get("custom_fields") or ()) | set(self.profile)
        if "learning_frequency" in unread:
            self.note(remark("people.learning", agent=type(self).__name__))
        if not self.has_chat and any("memory" in name for name in self.config):
            self.note(remark("people.memory"))

    def remember(self, act: Act) -> None:
        if self._remembers:
            self._memory.add(act, self._step_count + 1, first_time=self._deeds.get(act.tool) == 1)

    def memories(self) -> Sequence[str]:
        return self._memory.recall()


class SpecialistAgent(PersonAgent):
    """A person who acts and answers as an expert in one field."""

    def __init__(self, *, specialty: str = "general knowledge", **settings: Any) -> None:
        super().__init__(**settings)
        self.specialty = specialty

    async def start(self) -> None:
        await super().start()
        self.profile["specialty"] = self.specialty
        if not self.has_chat:
            self.note(remark("people.specialty"))

    def briefing(self) -> str:
        return phrases(language_of(self.specialty))["role.specialist"].format(self.specialty)
