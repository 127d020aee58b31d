"""The base of every world."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from folkmoot.worlds.modules.attributes import load_attributes, save_attributes
from folkmoot.worlds.modules.module import Module
from folkmoot.worlds.modules.tools import Move, Tool, is_questioned
from folkmoot.worlds.remarks import remark

if TYPE_CHECKING:
    from folkmoot.worlds.modules.agent import AgentBase

START = datetime(2024, 1, 1)


class EnvBase(Module):
    """A world. Its parameters are those of `__init__`, and agents reach it through its tools."""

    t: datetime = START
    agents: "tuple[AgentBase, ...]" = ()
    """The run's agents. Like `random`, they are there from `init` on."""

    _offered_tools: ClassVar[dict[str, Tool]] = {}

    def __init__(self) -> None:
        pass

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        members = {name: each for base in cls.__mro__[::-1] for name, each in vars(base).items()}
        marks = (getattr(each, "tool", None) for each in members.values())
        cls._offered_tools = {mark.name: mark for mark in marks if isinstance(mark, Tool)}

    @classmethod
    def tools(cls) -> Mapping[str, Tool]:
        return cls._offered_tools

    @cached_property
    def name(self) -> str:
        return type(self).__name__

    @property
    def questioned(self) -> bool:
        """Whether a read-only question is being answered, which should leave no trace."""
        return is_questioned()

    async def init(self, start_datetime: datetime) -> None:
        """Called once, before the first step."""
        self.t = start_datetime

    async def step(self, tick: int, t: datetime) -> None:
        """Called after the agents have acted. The step lasts `tick` seconds, and ends at `t`."""

    def metrics(self) -> Mapping[str, float]:
        """Read after each step for the curves; the last reading is the run's result."""
        return {}

    def needs_agents(self) -> bool:
        """If not, a config may name none. A world with no writing tool brings its own people."""
        return not all(each.readonly for each in self._offered_tools.values())

    def plays(self, agent: "AgentBase") -> bool:
        """Whether this world plays the agent's `strategy` itself, so that it need not step."""
        return False

    def leap(self, steps: int) -> Mapping[str, Sequence[float]]:
        """Takes many steps at once, and gives what `metrics` would have read after each.

        Optional. It is used where this is the run's only world, and plays every agent.
        """
        raise NotImplementedError

    def moves(self, agent: "AgentBase") -> Sequence[Move] | None:
        """What the agent's mind may pick from now. With `None`, it guesses from the tools."""
        return None

    async def to_workspace(self, workspace_path: Path | None = None) -> None:
        """Saves the attributes."""
        if workspace_path is not None:
            self._bind_workspace(workspace_path)
        if self._workspace_root is not None:
            save_attributes(self, self._workspace_root)

    async def restore(self, workspace_path: Path) -> bool:
        """Puts saved attributes back, after `init`. False if there are none."""
        self._bind_workspace(workspace_path)
        return load_attributes(self, Path(workspace_path))

    @classmethod
    async def from_workspace(cls, workspace_path: Path, **parameters: Any) -> Self:
        world = cls(**parameters)
        await world.restore(Path(workspace_path))
        return world

    async def _write_env_state(self, *_: Any, **__: Any) -> None:
        self.note(remark("peer.replay", world=type(self).__name__))

    _write_agent_state = _write_agent_state_batch = _write_env_state
