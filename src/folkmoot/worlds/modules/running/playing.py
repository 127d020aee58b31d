"""One run of worlds and agents through a schedule."""

import asyncio
import math
import random
import shutil
import sys
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np

from folkmoot.core.errors import FolkmootError, InputError, ModelError
from folkmoot.core.keys import content_key
from folkmoot.core.tasks import Backend
from folkmoot.worlds.modules.building import Blueprint
from folkmoot.worlds.modules.config.steps import QuestionnaireStep, RunStep, StepsConfig
from folkmoot.worlds.modules.environment import START
from folkmoot.worlds.modules.faults import source_of
from folkmoot.worlds.modules.peer import peer_imports
from folkmoot.worlds.modules.router import Tally, plain, worded
from folkmoot.worlds.modules.running.questioning import put
from folkmoot.worlds.modules.running.record import Played
from folkmoot.worlds.modules.running.saving import (
    WORKSPACE,
    Headway,
    Keeper,
    set_shared_state,
    shared_state,
)
from folkmoot.worlds.modules.running.stage import Stage
from folkmoot.worlds.remarks import remark

Result = TypeVar("Result")

_WORK_FOR_EACH_SAVE = 10
"""A slow save is made less often, so that saving takes a tenth of the time at most."""
_ENOUGH_TURNS = 8
_LONGEST_LEAP = 1024


def play(
    envs: Sequence[Blueprint],
    agents: Sequence[Blueprint],
    steps: StepsConfig | int,
    *,
    seed: int = 0,
    repeat: int = 0,
    backend: Backend | None = None,
    folder: Path | None = None,
    on_step: Callable[[int], None] | None = None,
    save_seconds: float = 2.0,
) -> Played:
    """With a `folder`, state is saved there as the run goes, and the same call goes on from it."""
    if isinstance(steps, int) and steps < 1:
        raise InputError(f"A run of {steps} steps is empty. Give 1 or more.")
    schedule = StepsConfig.plain(steps) if isinstance(steps, int) else steps
    _check_targets(schedule, agents)
    actor = backend.actor if backend else None
    with _setting(seed, repeat, folder) as workspace:
        stage, keeper = Stage(seed, repeat, actor, workspace), None
        if folder:
            inputs = (seed, repeat, actor and backend and backend.spec, schedule.model_dump_json())
            keeper = Keeper(stage, folder, content_key(inputs, _keys([*envs, *agents])))
        run = _Run(stage, schedule, keeper, on_step, save_seconds)
        return _finish(run.through(envs, agents))


def rehearse(envs: Sequence[Blueprint], agents: Sequence[Blueprint]) -> list[str]:
    """Starts and closes everything, and gives every fault. No step is taken."""
    faults: list[str] = []

    async def start_and_close(stage: Stage) -> None:
        await stage.open(envs, agents, START)
        if not agents:
            faults.extend(stage.wanting_agents())
        await stage.close()

    with _setting(0, 0, None) as workspace:
        _finish(start_and_close(Stage(0, 0, None, workspace, faults)))
    return faults


class _Run:
    def __init__(
        self,
        stage: Stage,
        schedule: StepsConfig,
        keeper: Keeper | None,
        on_step: Callable[[int], None] | None,
        save_seconds: float,
    ) -> None:
        self._stage, self._schedule, self._keeper = stage, schedule, keeper
        self._on_step, self._save_seconds = on_step, save_seconds
        self._due = time.monotonic() + save_seconds
        self._headway = Headway()

    async def through(self, envs: Sequence[Blueprint], agents: Sequence[Blueprint]) -> Played:
        try:
            await self._stage.open(envs, agents, self._schedule.start_t)
            if self._keeper:
                self._headway = await self._keeper.resume()
            began = time.perf_counter()
            await self._follow()
            seconds = time.perf_counter() - began
            if self._keeper:
                await self._keeper.leave_files(self._headway)
            played = await self._record(seconds)
        except BaseException:
            with suppress(FolkmootError):  # The first fault is the one to tell.
                await self._stage.close()
            raise
        await self._stage.close()
        router = self._stage.router  # A module may leave a note as it closes.
        notes = [*_remarks(router.tally, len(router.agents)), *router.notes]
        return played.model_copy(update={"notes": notes})

    async def _follow(self) -> None:
        headway = self._headway
        for step in self._schedule.steps[headway.entry :]:
            if isinstance(step, RunStep):
                while headway.within < step.num_steps:
                    await self._advance(step.num_steps - headway.within, step.tick)
            else:
                headway.replies += await put(self._stage, step, headway.steps)
            headway.entry, headway.within = headway.entry + 1, 0

    async def _advance(self, left: int, tick: int) -> None:
        """By one step, or by many where the world can leap."""
        stage, headway, tally = self._stage, self._headway, self._stage.router.tally
        count = min(left, _LONGEST_LEAP) if stage.can_leap else 1
        if stage.can_leap:
            readings = stage.leap(count, tick)
        else:
            await stage.step(tick)
            readings = {name: [value] for name, value in (await stage.measure()).items()}
        if tally.chat_turns >= _ENOUGH_TURNS and 2 * tally.lost_turns > tally.chat_turns:
            raise ModelError(
                f"The chat model gave no usable reply in {tally.lost_turns} of {tally.chat_turns} "
                "turns. Choose a more capable model."
            )
        for name in [name for name in readings if name not in headway.curves]:
            headway.curves[name] = [None] * headway.steps
        for name, curve in headway.curves.items():
            values = readings[name] if name in readings else [math.nan] * count
            # A finite sum clears a whole leap at once.
            is_sound = math.isfinite(sum(values))
            curve.extend(values if is_sound else (v if math.isfinite(v) else None for v in values))
        headway.within, headway.steps = headway.within + count, headway.steps + count
        if self._keeper and (began := time.monotonic()) >= self._due:
            await self._keeper.save(headway)
            rest = _WORK_FOR_EACH_SAVE * (time.monotonic() - began) if self._save_seconds else 0
            self._due = time.monotonic() + max(self._save_seconds, rest)
        if self._on_step:
            self._on_step(headway.steps)

    async def _record(self, seconds: float) -> Played:
        router, headway = self._stage.router, self._headway
        tally, metrics = router.tally, await self._stage.measure()
        stepping = {agent.id for agent in self._stage.stepping}
        acted_by = {
            "chat": tally.by_chat,
            "mind": tally.by_mind,
            "code": stepping - tally.by_chat - tally.by_mind,
            "world": {agent.id for agent in router.agents} - stepping,
        }
        return Played(
            metrics={name: value for name, value in metrics.items() if math.isfinite(value)},
            curves=headway.curves,
            steps=headway.steps,
            agent_steps=headway.steps * len(router.agents),
            tool_calls=dict(tally.calls),
            acted_by={way: sorted(ids) for way, ids in acted_by.items() if ids},
            notes=[],
            replies=headway.replies,
            stood_in=sorted(tally.stood_in),
            seconds=seconds,
        )


def _remarks(tally: Tally, agents: int) -> Iterator[str]:
    if tally.stood_in:
        yield remark("run.stand_ins", n=len(tally.stood_in), total=agents)
    if tally.lost_turns:
        yield remark("run.lost_turns", n=tally.lost_turns, total=tally.chat_turns)
    for name, count in tally.refusals.items():
        yield remark("run.refused", tool=name, n=count, cause=tally.first_refusal[name])


def _check_targets(schedule: StepsConfig, agents: Sequence[Blueprint]) -> None:
    ids = {str(each.kwargs.get("id", 0)) for each in agents}
    for step in schedule.steps:
        if isinstance(step, QuestionnaireStep):
            for target in step.target_agent_ids or ():
                if str(target) not in ids:
                    raise InputError(
                        f"The questionnaire {step.questionnaire_id} is put to agent {target}, who "
                        "is not in the config. Take it out of target_agent_ids."
                    )


def _keys(blueprints: Sequence[Blueprint]) -> list[object]:
    """An edit to a module's file makes its saved state useless."""
    files = {source_of(cls) for cls in {each.cls for each in blueprints}}
    texts = sorted(Path(f).read_bytes().hex() for f in files if f and Path(f).is_file())
    return [texts, *((each.cls.__name__, worded(plain(each.kwargs))) for each in blueprints)]


@contextmanager
def _setting(seed: int, repeat: int, folder: Path | None) -> Iterator[Callable[[], Path]]:
    """Seeds the global generators, keeps modules' prints off stdout, and offers a workspace."""
    with ExitStack() as stack:
        stack.enter_context(peer_imports())
        stack.enter_context(redirect_stdout(sys.stderr))
        stack.callback(set_shared_state, shared_state())
        key = int(content_key(seed, repeat, "shared"), 16)
        random.seed(key)
        np.random.seed(key % 2**32)  # noqa: NPY002
        if folder:
            shutil.rmtree(folder / WORKSPACE, ignore_errors=True)
        yield cache(lambda: (folder or Path(stack.enter_context(TemporaryDirectory()))) / WORKSPACE)


def _finish(work: Coroutine[Any, Any, Result]) -> Result:
    """Not `asyncio.run`, whose Ctrl-C waits for a pause that a run never makes."""

    def to_the_end() -> Result:
        loop = asyncio.new_event_loop()
        try:
            return loop.run_until_complete(work)
        finally:
            loop.close()

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # A notebook has a loop of its own in this thread.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(to_the_end).result()
    return to_the_end()
