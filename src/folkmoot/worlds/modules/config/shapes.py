"""The shapes of `init_config.json`, `SIM_SETTINGS.json` and a request for an instance."""

from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator


class EnvModuleConfig(BaseModel):
    model_config = ConfigDict(extra="forbid")

    module_type: str = Field(min_length=1)
    """The snake_case type, or the class's name."""
    kwargs: dict[str, Any] = Field(default_factory=dict)


class AgentConfig(BaseModel):
    model_config = ConfigDict(extra="forbid")

    agent_id: int
    agent_type: str = Field(min_length=1)
    kwargs: dict[str, Any] = Field(default_factory=dict)
    """Settings and profile. `id` may be left out, since `agent_id` gives it."""

    @field_validator("agent_id", mode="before")
    @classmethod
    def _is_no_truth(cls, value: object) -> object:
        if isinstance(value, bool):
            raise ValueError("should be a whole number, not true or false")
        return value

    @model_validator(mode="after")
    def _ids_agree(self) -> Self:
        if str(self.kwargs.get("id", self.agent_id)) not in (
            f"{self.agent_id}",
            f"{self.agent_id}.0",
        ):
            raise ValueError(
                f"agent_id is {self.agent_id}, but kwargs.id is {self.kwargs['id']!r}. "
                "Make them equal"
            )
        return self


class CodegenRouterConfig(BaseModel):
    """Read for the sake of existing files. Agents call tools directly, through no router."""

    model_config = ConfigDict(extra="allow")

    final_summary_enabled: bool = True


class Expectation(BaseModel):
    """What a metric should come to. With neither `arm` nor `where`, in the baseline."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    metric: str = Field(min_length=1, max_length=200)
    value: float | tuple[float | None, float | None]
    """One number, or the ends of a range. An open end is `None`."""
    arm: str = Field(default="", max_length=500)
    where: dict[str, Any] = Field(default_factory=dict)
    """It holds in every arm whose parameters have these values."""
    source: str = Field(default="", max_length=300)

    @field_validator("value", mode="before")
    @classmethod
    def _is_a_number_or_a_range(cls, value: object) -> object:
        ends = list(value) if isinstance(value, list | tuple) else [value, value]
        given: list[Any] = [end for end in ends if end is not None]
        if len(ends) != 2 or not given or not all(map(_is_finite, given)):
            raise ValueError(
                "should be a number, or a range such as [0.4, 0.6], or [0.4, null] for at least 0.4"
            )
        if given != sorted(given):
            raise ValueError("has its higher end first. Swap the two")
        return value

    @property
    def ends(self) -> tuple[float | None, float | None]:
        return self.value if isinstance(self.value, tuple) else (self.value, self.value)


def _is_finite(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e150


class InitConfig(BaseModel):
    """With at least one agent, as AgentSociety 2 asks. A file may have none."""

    env_modules: list[EnvModuleConfig] = Field(min_length=1)
    agents: list[AgentConfig] = Field(min_length=1)
    codegen_router: CodegenRouterConfig | None = None
    title: str | None = None
    expected: list[Expectation] = Field(default_factory=list)


class SimSettings(BaseModel):
    """The classes that a hypothesis means to use."""

    agentClasses: list[str] = Field(default_factory=list)
    envModules: list[str] = Field(default_factory=list)


class _Arguments(BaseModel):
    """Takes its arguments as `args` or as `kwargs`."""

    model_config = ConfigDict(extra="forbid")

    args: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _either_name(cls, given: object) -> object:
        if isinstance(given, dict) and "args" not in given:
            return {"args" if key == "kwargs" else key: value for key, value in given.items()}
        return given

    @property
    def kwargs(self) -> dict[str, Any]:
        return self.args


class EnvModuleInitConfig(_Arguments):
    module_type: str = Field(min_length=1)


class AgentInitConfig(_Arguments):
    agent_type: str = Field(min_length=1)
    agent_id: int


class CreateInstanceRequest(BaseModel):
    instance_id: str
    env_modules: list[EnvModuleInitConfig]
    agents: list[AgentInitConfig]
    start_t: datetime
    tick: int = Field(default=600, gt=0)
    """Seconds of simulated time in each step."""

    def init_config(self) -> InitConfig:
        return InitConfig(
            env_modules=[
                EnvModuleConfig(module_type=each.module_type, kwargs=each.args)
                for each in self.env_modules
            ],
            agents=[
                AgentConfig(agent_id=each.agent_id, agent_type=each.agent_type, kwargs=each.args)
                for each in self.agents
            ],
        )
