"""Run what the study of a world lacks, and nothing that it has."""

import inspect
import json
import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend
from folkmoot.store.study import StoredArm, open_study
from folkmoot.study.executor import open_executor
from folkmoot.study.folder import STATES, STUDY
from folkmoot.study.stopping import looks
from folkmoot.study.units import make_units, missing_units
from folkmoot.study.worlds.design import Design
from folkmoot.study.worlds.outcome import LARGEST, Answer, Outcome, marks_of, thinned
from folkmoot.study.worlds.plan import BASELINE, Plan
from folkmoot.study.worlds.runs import WorldStudy, world_study_of
from folkmoot.study.worlds.shipping import moved, packed, packed_modules, unpack, workspace_of
from folkmoot.study.worlds.stopping import stopping
from folkmoot.worlds.modules.config.experiment import Experiment, classes_of
from folkmoot.worlds.modules.config.loading import experiment_of
from folkmoot.worlds.modules.config.steps import QuestionnaireStep, StepsConfig
from folkmoot.worlds.modules.faults import ModuleError
from folkmoot.worlds.modules.registry.entries import CustomFile
from folkmoot.worlds.modules.registry.quiet import stdout_to_stderr
from folkmoot.worlds.modules.running.playing import play
from folkmoot.worlds.modules.running.record import Played

ENGINE_VERSION = 3
"""Raise it when the runner or the base classes would give another run for the same seed."""

_STATE_FOLDER = re.compile(r"[0-9a-f]{12}-run-\d+")


def frozen_arms(design: Design, chat_model: str | None) -> list[StoredArm]:
    """A run does not depend on its arm's name or on other runs, so any later study reuses it."""
    engine = engine_of(design.experiments[BASELINE])
    return [
        StoredArm(
            name,
            content_key(experiment.key(), design.plan.seed, engine, chat_model),
            engine,
            json.dumps(experiment.as_config()),
        )
        for name, experiment in design.experiments.items()
    ]


def engine_of(experiment: Experiment) -> str:
    """Changes with the code of the installed modules. `Experiment.key` has the custom files'."""
    classes = classes_of((*experiment.envs, *experiment.agents))
    installed: list[type] = [
        cls for entry, cls in classes.items() if not isinstance(entry.home, CustomFile)
    ]
    return content_key(ENGINE_VERSION, sorted({_code_of(cls) for cls in installed}))


@cache
def _code_of(cls: type) -> str:
    """Its file, or its whole package, which may hold its rules in other files."""
    with suppress(TypeError, OSError):  # A class from a notebook has no file.
        file = Path(inspect.getfile(cls))
        files = sorted(file.parent.rglob("*.py")) if "." in cls.__module__ else [file]
        return content_key([each.read_text("utf-8", "replace") for each in files])
    return cls.__qualname__


def run_world_study(
    folder: Path,
    design: Design,
    arms: list[StoredArm],
    *,
    workers: int,
    ray: str | None = None,
    progress: Progress,
    backend: Callable[[], Backend] | None,
) -> WorldStudy:
    """`backend` opens the chat model, if there is one. The caller holds the folder's lock."""
    plan, states = design.plan, folder.absolute() / STATES
    series = {arm.series: (arm.name, design.experiments[arm.name]) for arm in reversed(arms)}
    kept = _state_folder(states, arms[0].series, 0)

    def drop_state(key: str, repeat: int) -> None:
        if (state := _state_folder(states, key, repeat)) != kept:
            shutil.rmtree(state, ignore_errors=True)

    def unpacked(sent: tuple[bytes, bytes]) -> bytes:
        outcome, state = sent
        if state:
            shutil.rmtree(kept, ignore_errors=True)
            unpack(state, kept)
        return outcome

    keys = [arm.series for arm in arms]
    with open_study(folder / STUDY) as store:
        # The ledger and its caps belong to this process, and a chat model's runs only wait.
        workers = 1 if backend else min(workers, len(missing_units(store, keys, plan.repeats)))
        chat = None
        with open_executor(workers, ray, progress) as executor:
            for repeats in looks(plan.until, plan.repeats):
                if missing := missing_units(store, keys, repeats):
                    store.freeze(plan.model_dump_json(), arms)  # Unfinished, until it stops.
                    chat = chat or (backend() if backend else None)
                    work, total = _Work(series, plan.seed, states, chat), repeats * len(series)
                    making = missing, total, progress
                    if executor.shares_disk:
                        make_units(
                            store, executor, work, *making, outcome_of=bytes, stored=drop_state
                        )
                    else:
                        afar = _Afar.of(work, design.experiments[BASELINE], kept)
                        make_units(store, executor, afar, *making, outcome_of=unpacked)
                study = world_study_of(store, plan.model_copy(update={"repeats": repeats}), arms)
                if (stop := stopping(study)) and stop.reason != "cap":
                    break
        store.freeze(study.plan.model_dump_json(), arms)
    for state in states.glob("*"):
        if state != kept and _STATE_FOLDER.fullmatch(state.name):
            shutil.rmtree(state, ignore_errors=True)
    for empty in (kept, states):
        with suppress(OSError):
            empty.rmdir()
    return study


def _state_folder(states: Path, series: str, repeat: int) -> Path:
    return states / f"{series[:12]}-run-{repeat}"


@dataclass(frozen=True)
class _Work:
    series: Mapping[str, tuple[str, Experiment]]
    seed: int
    states: Path
    backend: Backend | None

    def __call__(self, key: str, repeat: int) -> bytes:
        arm, experiment = self.series[key]
        state = _state_folder(self.states, key, repeat)
        try:
            return run_once(experiment, self.seed, repeat, self.backend, state).packed()
        except ModuleError as error:
            raise ModuleError(f"{error} This was run {repeat} of {arm}.") from error


@dataclass(frozen=True)
class _Afar:
    """The work on a machine that has none of our files. The state that is kept comes back."""

    work: _Work
    workspace: Path | None
    modules: bytes
    plugins: Mapping[str, str]
    kept: str

    @classmethod
    def of(cls, work: _Work, experiment: Experiment, kept: Path) -> Self:
        workspace = workspace_of(experiment)
        modules = packed_modules(workspace) if workspace else b""
        return cls(work, workspace, modules, _plugins(experiment), kept.name)

    def __call__(self, key: str, repeat: int) -> tuple[bytes, bytes]:
        arm, experiment = self.work.series[key]
        if other := _plugins(experiment).items() - self.plugins.items():
            raise InputError(f"A node has another version of {min(other)[0]}. Install the same.")
        with TemporaryDirectory(prefix="folkmoot-") as scratch:
            root = Path(scratch).resolve()
            if self.workspace:
                unpack(self.modules, root)
            series = {key: (arm, moved(experiment, root))}
            try:
                outcome = replace(self.work, series=series, states=root / STATES)(key, repeat)
            except InputError as error:
                raise type(error)(str(error).replace(str(root), str(self.workspace))) from None
            state = root / STATES / self.kept
            return outcome, packed(state, state.rglob("*")) if state.exists() else b""


def _plugins(experiment: Experiment) -> dict[str, str]:
    """The code of the modules that other packages have installed."""
    modules = (*experiment.envs, *experiment.agents)
    classes = classes_of(each for each in modules if each.entry.source == "entry point")
    installed: dict[str, type] = {entry.class_name: cls for entry, cls in classes.items()}
    return {name: _code_of(cls) for name, cls in installed.items()}


def run_once(
    experiment: Experiment,
    seed: int,
    repeat: int,
    backend: Backend | None = None,
    state: Path | None = None,
) -> Outcome:
    assert experiment.steps is not None
    with stdout_to_stderr():
        envs, agents = experiment.blueprints()
        played = play(
            envs, agents, experiment.steps, seed=seed, repeat=repeat, backend=backend, folder=state
        )
    return _outcome(played, experiment.steps)


def _outcome(played: Played, schedule: StepsConfig) -> Outcome:
    choices = {
        (step.questionnaire_id, question.id): list(question.choices)
        for step in schedule.steps
        if isinstance(step, QuestionnaireStep)
        for question in step.questions
        if question.response_type == "choice"
    }
    marks = marks_of(played.steps)
    return Outcome(
        metrics={name: value for name, value in played.metrics.items() if abs(value) < LARGEST},
        marks=marks,
        curves={name: thinned(curve, marks) for name, curve in played.curves.items()},
        tool_calls=played.tool_calls,
        acted_by=played.acted_by,
        stand_ins=played.stood_in,
        notes=played.notes,
        answers=[
            Answer(
                **reply.model_dump(mode="json"),
                choices=choices.get((reply.questionnaire_id or "", reply.question_id or ""), []),
            )
            for reply in played.replies
        ],
        agent_steps=played.agent_steps,
        seconds=played.seconds,
    )


def played_again(plan: Plan, engine: str) -> Outcome | None:
    """The baseline's first run, where that needs no model and no code but the code that ran it.

    Nothing from a workspace is run, for a study's folder may come from anyone.
    """
    experiment = as_it_ran(plan, engine) if plan.is_self_contained else None
    return run_once(experiment, plan.seed, 0) if experiment else None


def as_it_ran(plan: Plan, engine: str) -> Experiment | None:
    """The baseline of a self-contained plan, if the code that ran it is still the same."""
    try:
        experiment = experiment_of(plan.config, steps=StepsConfig.model_validate(plan.schedule))
    except InputError:  # Another release, whose modules differ.
        return None
    return experiment if engine_of(experiment) == engine else None
