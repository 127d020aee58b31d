"""The worlds and agents of one run: how they start, step, are measured and close."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.roles.actor import Actor
from folkmoot.worlds.modules.agent import AgentBase
from folkmoot.worlds.modules.building import (
    SKILL_SETTINGS,
    Blueprint,
    build_agent,
    build_env,
    profile_and_config,
)
from folkmoot.worlds.modules.environment import EnvBase
from folkmoot.worlds.modules.faults import ModuleError, blame, blaming, source_of
from folkmoot.worlds.modules.module import Module, hook, overrides, settled
from folkmoot.worlds.modules.router import NoChatModelError, Router, ServiceProxy, plain
from folkmoot.worlds.remarks import remark


class Stage:
    def __init__(
        self,
        seed: int,
        repeat: int,
        actor: Actor | None,
        workspace: Callable[[], Path],
        faults: list[str] | None = None,
    ) -> None:
        """With a list of `faults`, a module that fails to start is listed, and the rest go on."""
        self.router = Router(actor=actor, seed=seed, repeat=repeat, folder=workspace)
        self.stepping: list[AgentBase] = []
        self._workspace, self._faults = workspace, faults
        self._measuring: list[tuple[EnvBase, Callable[[EnvBase], Mapping[str, float]]]] = []

    @property
    def modules(self) -> list[Module]:
        return [*self.router.worlds, *self.router.agents]

    def folder_for(self, world: EnvBase) -> Path:
        return self._workspace() / "envs" / type(world).__name__

    async def open(
        self, envs: Sequence[Blueprint], agents: Sequence[Blueprint], start: datetime
    ) -> None:
        router = self.router
        router.t = start
        with self._gathering():
            _require_distinct("world", [each.cls.__name__ for each in envs])
            _require_distinct("agent id", [each.kwargs.get("id", 0) for each in agents])
        for blueprint in envs:
            with self._gathering():
                router.add(self._world(blueprint))
        cast = []
        for blueprint in agents:
            with self._gathering():
                cast.append(await self._agent(blueprint))
        router.agents = tuple(cast)
        for world in router.worlds:
            vars(world).setdefault("agents", router.agents)  # It may have its own.
        for world in router.worlds:
            with self._gathering(), blaming(f"{type(world).__name__}.init", type(world)):
                await settled(world.init(start))
        for agent in router.agents:
            with self._gathering(), blaming(f"Starting {type(agent).__name__}", type(agent)):
                await self._start(agent)
        self._measuring = [(w, hook(type(w), EnvBase, "metrics")) for w in router.worlds]

    def wanting_agents(self) -> Iterator[str]:
        """A fault for each world in which nothing would happen with no agents."""
        for world in self.router.worlds:
            cls, wants = type(world), False
            with self._gathering(), blaming(f"{cls.__name__}.needs_agents", cls):
                wants = hook(cls, EnvBase, "needs_agents")(world)
            if wants:
                mend = "If it brings its own people, have its needs_agents() return False."
                yield (
                    f'{cls.__name__} needs agents, and "agents" lists none. Add at least one; '
                    "folkmoot modules config writes a whole file."
                    + ("" if cls.__module__.startswith("folkmoot.worlds.") else f" {mend}")
                )

    async def _start(self, agent: AgentBase) -> None:
        await settled(agent._hooked("init", self.router))
        await settled(agent._hooked("start"))
        if not any(hook(type(w), EnvBase, "plays")(w, agent) for w in self.router.worlds):
            self.stepping.append(agent)
        if hasattr(agent, "dispatch_react_tool"):
            self.router.note(remark("peer.react_tools", agent=type(agent).__name__))

    def _world(self, blueprint: Blueprint) -> EnvBase:
        world = build_env(blueprint)
        self.router.notes += world._run_notes
        world._run_notes, world.t = self.router.notes, self.router.t
        if isinstance(world.random, np.random.Generator):
            world.random = np.random.default_rng(self.router.key(blueprint.cls.__name__))
        if overrides(blueprint.cls, EnvBase, "to_workspace", "restore"):
            world._bind_workspace(self.folder_for(world))
        return world

    async def _agent(self, blueprint: Blueprint) -> AgentBase:
        """Only an agent that reads or writes a workspace is given one."""
        cls: Any = blueprint.cls
        agent = build_agent(blueprint)
        self.router.notes += [note for note in agent._run_notes if note not in self.router.notes]
        services = ServiceProxy(self.router, np.random.default_rng(self.router.key(agent.id)))
        agent._bind_services(services)
        profile, config = profile_and_config(blueprint)
        for name in (*SKILL_SETTINGS, "enable_todo_list"):
            if config.get(name):
                self.router.note(remark("peer.skills", name=name))
        if overrides(cls, AgentBase, "create", "from_workspace", "restore", "to_workspace"):
            folder = self.router.folder_for(agent)
            with blaming(f"Restoring {cls.__name__}", cls):
                cls.create(folder, profile, config)
                if overrides(cls, AgentBase, "from_workspace"):
                    agent = await cls.from_workspace(folder, services)
                    agent._bind_services(services)
                else:
                    await settled(agent.restore(folder, services))
            agent._bind_workspace(folder)
        return agent

    async def step(self, tick: int) -> None:
        router = self.router
        t = router.t = router.t + timedelta(seconds=tick)
        for agent in self.stepping:
            await self._step_agent(agent, tick, t)
        for world in router.worlds:
            try:
                await settled(world.step(tick, t))
            except FolkmootError:
                raise
            except (Exception, SystemExit) as error:
                raise blame(error, f"{type(world).__name__}.step", type(world)) from error
            if isinstance(world.t, datetime):
                world.t = t
        if router.halt:
            raise router.halt

    @cached_property
    def can_leap(self) -> bool:
        """Not where a subclass has changed what its parent's `leap` stands for."""
        if self.stepping or len(self.router.worlds) != 1:
            return False
        for cls in type(self.router.worlds[0]).__mro__:
            if vars(cls).keys() & {"leap", "step", "metrics"}:
                return cls is not EnvBase and hook(cls, EnvBase, "leap") is vars(cls).get("leap")
        return False

    def leap(self, steps: int, tick: int) -> Mapping[str, Sequence[float]]:
        (world,) = self.router.worlds
        with blaming(f"{type(world).__name__}.leap", type(world)):
            curves = world.leap(steps)
            if any(len(curve) != steps for curve in curves.values()):
                raise ValueError(f"each metric needs {steps} values, one for each step")
        world.t = self.router.t = self.router.t + timedelta(seconds=steps * tick)
        return curves

    async def _step_agent(self, agent: AgentBase, tick: int, t: datetime) -> None:
        router = self.router
        writes, count, agent._current_time = router.tally.writes, agent._step_count, t
        with self.running(agent, "step"):
            await settled(agent.step(tick, t))
        if router.missed_chat:
            router.tally.stood_in.add(agent.id)
            if router.tally.writes == writes:
                with self.running(agent, "step"):
                    await AgentBase.act_by_mind(agent)
        if agent._step_count == count:  # Some agents count their own steps.
            agent._step_count += 1

    @contextmanager
    def running(self, agent: AgentBase, method: str) -> Iterator[None]:
        """Afterwards, `missed_chat` says whether the agent's code wanted a model in vain."""
        router = self.router
        router.missed_chat = False
        try:
            yield
        except FolkmootError:
            raise
        except (Exception, SystemExit) as error:
            if not router.halt and not _wanted_chat(error):
                doing = f"{type(agent).__name__}.{method} of agent {agent.id}"
                raise blame(error, doing, type(agent)) from error
        if router.halt:
            raise router.halt

    async def measure(self) -> dict[str, float]:
        """A name that an earlier world has taken gets the later world's name before it."""
        metrics: dict[str, float] = {}
        for world, own_metrics in self._measuring:
            try:
                is_own = own_metrics is not EnvBase.metrics
                read = dict(own_metrics(world)) if is_own else await self._statistics(world)
            except FolkmootError:
                raise
            except Exception as error:
                raise blame(error, f"Measuring {type(world).__name__}", type(world)) from error
            for name, value in read.items():
                own = f"{type(world).__name__}.{name}" if name in metrics else name
                metrics[own] = value if type(value) is float else _number(world, name, value)
        return metrics or {"actions": float(self.router.tally.writes)}

    async def _statistics(self, world: EnvBase) -> dict[str, float]:
        found: dict[str, float] = {}
        for tool in type(world).tools().values():
            if tool.kind == "statistics":
                result = plain(await settled(tool.function(world)))
                fields = (
                    result
                    if isinstance(result, Mapping)
                    else {tool.name.removeprefix("get_"): result}
                )
                found |= {str(k): v for k, v in fields.items() if isinstance(v, int | float)}
        return found

    async def close(self) -> None:
        for module in self.modules[::-1]:
            with self._gathering(), blaming(f"{type(module).__name__}.close", type(module)):
                await settled(module.close())

    @contextmanager
    def _gathering(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if self._faults is None:
                raise
            if str(error) not in self._faults:
                self._faults.append(str(error))


def _number(world: EnvBase, name: str, value: object) -> float:
    if value is None:
        return math.nan
    if not isinstance(value, Real | np.bool_):
        raise ModuleError(
            f"{source_of(type(world))}: the metric {name} of {type(world).__name__} is "
            f"{value!r:.60}. Return a number."
        )
    return float(value)


def _wanted_chat(error: BaseException | None) -> bool:
    while error and not isinstance(error, NoChatModelError):
        error = error.__cause__ or error.__context__
    return error is not None


def _require_distinct(kind: str, names: Sequence[object]) -> None:
    for name, count in Counter(map(str, names)).items():
        if count > 1:
            raise InputError(f"The {kind} {name} is given {count} times. Give each once.")
