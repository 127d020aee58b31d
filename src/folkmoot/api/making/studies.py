"""Make a study, resume one, or retest one after a change."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, overload

from folkmoot.api.arguments import PathLike, is_world_config
from folkmoot.api.making.inputs import NO_MODEL, Inputs
from folkmoot.api.making.orders import (
    USUAL_CAST,
    Config,
    Matter,
    Options,
    Order,
    take_config,
    take_order,
)
from folkmoot.api.making.settling import prepare
from folkmoot.api.making.working import ModelOnDemand, at_work
from folkmoot.core.files import copy_whole
from folkmoot.core.language import Language
from folkmoot.core.progress import Began, show
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import is_chat, open_backend
from folkmoot.report.write import note_outdated_chapters, write_report
from folkmoot.store.ledger import Ledger
from folkmoot.study.folder import LEDGER
from folkmoot.study.results import Results
from folkmoot.study.running import run_study

if TYPE_CHECKING:
    from folkmoot.api.worlds.studies import WorldOptions
    from folkmoot.study.worlds.results import WorldResults


def run(
    files: PathLike | Iterable[PathLike],
    *,
    ask: str,
    out: PathLike,
    lang: Language | None = None,
    cast: int = USUAL_CAST,
    **options: Unpack[Options],
) -> Results:
    """From documents and a question to a cited report in `out`.

    The same call again resumes. With other `variants`, `segments` or `repeats`, or after an edit
    to the folder's `scenario.toml`, it redoes only what depends on the change, and keeps the
    earlier study in `earlier/`. Other inputs are refused, unless `replace` is set.

    The options are those of the command: `variants`, `speaker`, `drop`, `segments`, `crowd`,
    `rounds`, `repeats`, `until`, `seed`, `settings`, `follows`, `groups`, `direction`, `priors`,
    `observed`, `audience`, `voice`, `workers`, `ray`, `model`, `max_calls`, `max_tokens`, `replay`,
    `price_input`, `price_output`, `past_tests` and `replace`; and `progress`.
    """
    return _study(take_order(files, ask=ask, out=out, lang=lang, cast=cast, **options))


@overload
def simulate(
    config: PathLike, *, out: PathLike, **options: Unpack[Options]
) -> "Results | WorldResults": ...
@overload
def simulate(
    config: PathLike, *, out: PathLike, **options: Unpack["WorldOptions"]
) -> "Results | WorldResults": ...
def simulate(config: PathLike, *, out: PathLike, **options: Any) -> "Results | WorldResults":
    """Run a `scenario.toml` with the options of `run`, or an `init_config.json` with those of
    `simulate_world`.

    Evidence beside a scenario comes along, and a model is opened only to judge words that have
    no figures yet, or for live voices.
    """
    if is_world_config(config):
        from folkmoot.api.worlds.studies import simulate_world

        return simulate_world(config, out=out, **options)
    if (steps := options.pop("steps", None)) is not None:
        options["rounds"] = steps
    options.pop("resume", None)  # The same call always resumes.
    return _study(take_config(config, out=out, **options))


def _ledger(order: Order) -> Ledger:
    """A scenario that is run in another folder takes along what its model has answered."""
    path = order.folder / LEDGER
    beside = order.source.path.with_name(LEDGER) if isinstance(order.source, Config) else path
    if beside.is_file() and not path.exists():
        copy_whole(beside, path)
    return Ledger(path, budget=order.budget)


def _at_work(order: Order) -> AbstractContextManager[tuple[Ledger, ModelOnDemand]]:
    def opening(ledger: Ledger) -> AbstractContextManager[Backend]:
        if not isinstance(order.source, Matter):
            order.progress.note(f"This scenario needs a model, so {order.spec} is opened.")
        return open_backend(order.spec, ledger, order.progress)

    return at_work(order.folder, lambda: _ledger(order), opening)


def cast_only(order: Order) -> None:
    """Stop before the runs. `simulate` goes on from the folder's scenario."""
    with _at_work(order) as (ledger, backend):
        prepare(order.folder, order, ledger, backend)


def _study(order: Order) -> Results:
    folder, progress = order.folder, order.progress
    with _at_work(order) as (ledger, backend):
        inputs, scenario = prepare(folder, order, ledger, backend)
        if scenario.voice != "live" and not is_chat(order.spec):
            backend.close()  # The encoders hold 0.8 GB, which a large crowd needs.
        show(progress, Began("run"))
        with ledger.stage("voices"):
            voices = backend() if scenario.voice == "live" else None
            run_study(
                folder,
                scenario,
                workers=order.workers,
                ray=order.ray,
                progress=progress,
                backend=voices,
            )
        show(progress, Began("report"))
        results = _publish(folder, inputs, ledger)
        if is_chat(order.spec) and order.spec in inputs.models:
            # Only a chat model writes chapters, and their machinery is slow to import.
            from folkmoot.report.writer.chapters import lacks_chapters, write_chapters

            if lacks_chapters(folder):
                with ledger.stage("report"):
                    write_chapters(folder, backend(), progress)
                results = _publish(folder, inputs, ledger)
        note_outdated_chapters(folder, progress)
        return results


def _publish(folder: Path, inputs: Inputs, ledger: Ledger) -> Results:
    return write_report(
        folder,
        model=" + ".join(inputs.models) or NO_MODEL,
        mock="mock" in inputs.models,
        usage=replace(ledger.usage, failed_calls=inputs.failed_calls),
        fitness=inputs.fitness,
    )
