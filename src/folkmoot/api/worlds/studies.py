"""Make, resume or change the study of a world."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from folkmoot.api.arguments import (
    PathLike,
    at_least,
    cluster_address,
    model_spec,
    until_of,
    worker_count,
)
from folkmoot.api.budget import BudgetOptions, budget_of
from folkmoot.api.making.capacity import check_world_capacity
from folkmoot.api.making.inputs import NO_MODEL, Inputs, claim, withdraw_results
from folkmoot.api.making.working import at_work
from folkmoot.core.errors import InputError
from folkmoot.core.language import Language, detect_language
from folkmoot.core.progress import Progress, Silent, Worded, show
from folkmoot.models.backends import is_chat, open_backend
from folkmoot.report.worlds.write import write_world_report
from folkmoot.store.ledger import Ledger
from folkmoot.store.study import StoredArm, open_study
from folkmoot.study.cluster import check_cluster
from folkmoot.study.folder import LEDGER, RESULTS, STUDY
from folkmoot.study.worlds.design import Changes, Design, check_arms, design, stretched
from folkmoot.study.worlds.plan import Plan
from folkmoot.study.worlds.results import WorldResults
from folkmoot.study.worlds.running import frozen_arms, run_world_study
from folkmoot.study.worlds.runs import WorldStudy, frozen_plan
from folkmoot.study.worlds.sweeps import as_text, swept_values
from folkmoot.worlds.modules.config.experiment import Experiment
from folkmoot.worlds.modules.config.loading import load_experiment
from folkmoot.worlds.modules.config.steps import AskStep, QuestionnaireStep, StepsConfig
from folkmoot.worlds.modules.registry.names import suggestion

USUAL_REPEATS = 20
USUAL_CAP = 200
_SENT = "the agents' profiles, what they see of their worlds, and the steps' questions"
# Any world may take another's place in a folder, for the earlier study is kept.
_INPUTS = Inputs(model=NO_MODEL, given={"kind": "world"})


class WorldOptions(BudgetOptions, total=False):
    """`None` is the same as leaving one out."""

    steps: int | PathLike | None
    """How many steps a run has, or a steps file. Usually the `steps.yaml` beside the config."""
    steps_file: PathLike | None
    """For a steps file together with a number of steps."""
    workspace: PathLike | None
    repeats: int | None
    until: str | float | None
    """Stop before `repeats`: once `"decided"`, or within a margin on the leading metric."""
    seed: int | None
    settings: Mapping[str, object] | None
    """Parameters to change in every arm."""
    arms: Mapping[str, Mapping[str, object]] | None
    """By name, the parameters that each arm changes."""
    sweep: Mapping[str, str | Iterable[object]] | None
    """The values of one or two parameters: a list, or a text as after `--sweep KEY=`."""
    metrics: Iterable[str] | None
    """Those that the report leads with and charts."""
    lang: Language | None
    resume: bool
    """Changes nothing, for the same call always resumes."""
    workers: int | None
    ray: str | None
    """The HOST:PORT of a Ray cluster, to make the runs there."""
    model: str | None
    replace: bool
    progress: Progress | None


def simulate_world(
    config: PathLike, *, out: PathLike, **options: Unpack[WorldOptions]
) -> WorldResults:
    """From an `init_config.json` to a cited report in `out`.

    The same call again resumes. After any change it makes only the runs that differ, and keeps
    the earlier study in `earlier/`.
    """
    if unknown := sorted(options.keys() - WorldOptions.__annotations__.keys()):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    folder, progress = Path(out), options.get("progress") or Silent()
    spec, workers = model_spec(options.get("model")), worker_count(options.get("workers"))
    budget = budget_of(spec, options)
    check_cluster(options.get("ray"), calls_a_model=is_chat(spec))
    ray = cluster_address(options.get("ray"), options.get("workers"), progress)
    planned = _design(_experiment(Path(config), options, progress), spec, options)
    plan = planned.plan
    show(progress, Worded(plan.language))
    check_world_capacity(arms=len(plan.arms), repeats=plan.repeats, steps=plan.steps)
    check_arms(planned)
    for arm in dict.fromkeys(each.arm for each in plan.expected if not each.is_run):
        progress.note(f"The config expects a result for {arm}. To run that, give --sweep or --arm.")
    arms = frozen_arms(planned, spec if is_chat(spec) else None)
    with at_work(
        folder,
        lambda: Ledger(folder / LEDGER if is_chat(spec) else None, budget=budget),
        lambda ledger: open_backend(spec, ledger, progress, eager=False, sent=_SENT),
    ) as (ledger, backend):
        claim(folder, _INPUTS, replace=options.get("replace", False), progress=progress)
        if _supersedes(folder, planned, arms):
            withdraw_results(folder, None, progress)
        with ledger.stage("voices"):
            chat = backend if is_chat(spec) else None
            study = run_world_study(
                folder, planned, arms, workers=workers, ray=ray, progress=progress, backend=chat
            )
        results = write_world_report(folder, study, ledger.usage)
    _note_unknown_metrics(study, progress)
    _check_shown(study)
    return results


def _experiment(config: Path, options: WorldOptions, progress: Progress) -> Experiment:
    steps, file, workspace = (options.get("steps"), options.get("steps_file"), None)
    if not isinstance(steps, int | None):
        if file is not None:
            raise InputError("--steps and --steps-file both name a file. Give --steps a number.")
        steps, file = None, steps
    if steps is not None:
        at_least("steps", steps, 1)
    if (given := options.get("workspace")) is not None:
        workspace = Path(given)
    written = load_experiment(config, workspace, None if file is None else Path(file))
    for warning in written.warnings:
        progress.note(warning)
    if steps is not None:
        schedule = stretched(written.steps, steps) if written.steps else StepsConfig.plain(steps)
        return replace(written, steps=schedule)
    if written.steps is None:
        raise InputError(
            f"No steps.yaml lies beside {config}, so the runs have no length. Give --steps N."
        )
    return written


def _design(experiment: Experiment, spec: str, options: WorldOptions) -> Design:
    def texts(values: Mapping[str, object] | None) -> dict[str, str]:
        return {key.strip(): as_text(value) for key, value in (values or {}).items()}

    changes = Changes(
        texts(options.get("settings")),
        {name: texts(own) for name, own in (options.get("arms") or {}).items()},
        {k.strip(): swept_values(k, v) for k, v in (options.get("sweep") or {}).items()},
    )
    repeats, shown = options.get("repeats"), options.get("metrics") or ()
    until = until_of(options.get("until"))
    if repeats is None:
        # Each run of a chat model costs calls.
        repeats = 1 if is_chat(spec) else USUAL_CAP if until else USUAL_REPEATS
    if (language := options.get("lang")) not in (None, "en", "zh"):
        raise InputError(f"--lang is {language!r}. Give en or zh.")
    return design(
        experiment,
        changes,
        seed=at_least("seed", options.get("seed") or 0, 0),
        repeats=at_least("repeats", repeats, 1),
        until=until,
        model=NO_MODEL if spec.startswith("local") else spec,
        language=language or _language_of(experiment),
        shown=[shown] if isinstance(shown, str) else list(shown),
    )


def _language_of(experiment: Experiment) -> Language:
    """That of the questions which the steps put."""
    asked = []
    for step in experiment.steps.steps if experiment.steps else ():
        if isinstance(step, AskStep):
            asked.append(step.question)
        elif isinstance(step, QuestionnaireStep):
            asked += [question.prompt for question in step.questions]
    return detect_language(" ".join(asked))


def _supersedes(folder: Path, planned: Design, arms: list[StoredArm]) -> bool:
    """Whether the published results are of other runs. Another language or lead is no loss."""
    if not ((folder / RESULTS).is_file() and (folder / STUDY).is_file()):
        return False
    with open_study(folder / STUDY) as store:
        earlier = frozen_plan(store)
        frozen = [store.arm(arm.name) for arm in earlier.arms] if earlier else []
    return earlier is not None and (_extent(earlier), frozen) != (_extent(planned.plan), arms)


def _extent(plan: Plan) -> tuple[object, ...]:
    """What decides how many repeats are made."""
    return (plan.until, plan.cap, plan.shown[:1]) if plan.until else (plan.repeats,)


def _note_unknown_metrics(study: WorldStudy, progress: Progress) -> None:
    for name in dict.fromkeys(each.metric for each in study.plan.expected):
        if name not in study.metric_slugs:
            mend = suggestion(name, study.metric_slugs)
            progress.note(f'The config expects a metric "{name}", which the runs lack. {mend}')


def _check_shown(study: WorldStudy) -> None:
    """Only its runs tell what metrics a world has."""
    known = study.metric_slugs
    for name in study.plan.shown:
        if name not in known:
            mend = suggestion(name, known) if known else "They gave none."
            raise InputError(f'The runs gave no metric "{name}". {mend} The report leaves it out.')
