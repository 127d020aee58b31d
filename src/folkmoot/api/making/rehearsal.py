"""Go through a study's real steps on a scratch copy, with a back end that only counts."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from folkmoot.api.making.inputs import INPUTS, SETTLED
from folkmoot.api.making.orders import Config, Order
from folkmoot.api.making.settling import prepare
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.progress import Silent
from folkmoot.core.roles.analyst import MOST_TOPICS
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import is_chat
from folkmoot.models.rehearsal.backend import stand_in
from folkmoot.models.rehearsal.tally import NOTHING, Demand, Tally
from folkmoot.report.writer import bounds
from folkmoot.report.writer.saved import read_manuscript
from folkmoot.store.ledger import Ledger
from folkmoot.store.usage import Budget
from folkmoot.study import folder as names
from folkmoot.study.running import run_study
from folkmoot.study.superseded import superseded_scenario
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_file import adjust

_COPIED = (
    INPUTS,
    SETTLED,
    names.SCENARIO,
    names.EVIDENCE,
    names.LEDGER,
    names.STUDY,
    names.CHAPTERS,
)
_WRITING_CALLS = 2  # For a chapter: the writing and a mend. Only these have long answers.
_STEP_TOKENS = (15, 200)  # Assumed: the output of any other call of the report's writer.
_RETRIES = 1.2  # Assumed: what a capable chat model's second attempts may add.
_SAMPLED_REPEATS = 2
_SAMPLE_SPREAD = (0.8, 1.25)  # Assumed: how far the other repeats may differ from those.


@dataclass(frozen=True)
class Rehearsal:
    demands: list[Demand]
    opens_model: bool


def rehearse(order: Order) -> Rehearsal:
    order.progress.advance("Estimating the cost", 0, 1)
    # The ledger of a replay refuses every call, so nothing can be sent even by mistake.
    with (
        _scratch_copy(order) as folder,
        closing(Ledger(folder / names.LEDGER, budget=Budget(replay=True))) as ledger,
    ):
        tally = Tally(ledger)
        backend = cache(lambda: stand_in(order.spec, ledger, tally))
        inputs, scenario = prepare(folder, replace(order, progress=Silent()), ledger, backend)
        has_writer = is_chat(order.spec) and order.spec in inputs.models
        must_write = has_writer and not _is_written(folder, scenario)
        if scenario.voice == "live":
            with ledger.stage("voices"):
                _voice(folder, scenario, backend(), tally)
        demands = [
            each.times((1, _RETRIES if is_chat(order.spec) else 1)) for each in tally.demands
        ]
        if must_write:
            demands += _report(folder, order.spec, is_new=tally.has_guessed)
        return Rehearsal(demands, opens_model=bool(demands or backend.cache_info().currsize))


@contextmanager
def _scratch_copy(order: Order) -> Iterator[Path]:
    folder = order.folder
    if any(path.is_file() for path in (folder, *folder.parents)):
        raise InputError(f"Cannot write to {folder}: a file is in the way. Give --out a folder.")
    # A scenario that is run in another folder takes its ledger along.
    beside = [order.source.path.with_name(names.LEDGER)] if isinstance(order.source, Config) else []
    with TemporaryDirectory(prefix="folkmoot-") as scratch:
        for file in (*beside, *(folder / name for name in _COPIED)):
            if file.is_file():
                shutil.copyfile(file, Path(scratch, file.name))
        if (graphs := folder / names.FOLLOWS).is_dir():
            shutil.copytree(graphs, Path(scratch, names.FOLLOWS))
        try:
            yield Path(scratch)
        except FolkmootError as error:
            raise type(error)(str(error).replace(scratch, str(folder))) from None


class _SampledError(Exception):
    """Enough live rounds have been seen."""


class _Sample(Silent):
    """Watches live rounds go by, from the first that the ledger cannot answer."""

    def __init__(self, tally: Tally, rounds: int) -> None:
        self.first_demand = len(tally.demands)
        self.seen = self.left = 0
        self._tally, self._rounds = tally, rounds

    def advance(self, task: str, done: int, total: int) -> None:
        self.seen += len(self._tally.demands) > self.first_demand
        self.left = total - done
        if self.seen >= self._rounds or not self.left:
            raise _SampledError


def _voice(folder: Path, scenario: Scenario, backend: Backend, tally: Tally) -> None:
    """Play a sample of the live rounds, and scale its calls to all that are missing."""
    sample = _Sample(tally, _SAMPLED_REPEATS * (1 + len(scenario.arms)) * scenario.size.rounds)
    with suppress(_SampledError):
        # `until` may need every repeat.
        run_study(folder, adjust(scenario, {"until": None}, {}), progress=sample, backend=backend)
    rest = sample.left / max(sample.seen, 1)
    fewest = 0 if backend.mock else _SAMPLE_SPREAD[0]  # The mock's posts recur.
    factors = 1 + rest * fewest, 1 + rest * _SAMPLE_SPREAD[1]
    sampled = slice(sample.first_demand, None)
    tally.demands[sampled] = [demand.times(factors) for demand in tally.demands[sampled]]


def _is_written(folder: Path, scenario: Scenario) -> bool:
    from folkmoot.report.writer.chapters import lacks_chapters

    if not (folder / names.CHAPTERS).exists() or superseded_scenario(folder, scenario):
        return False
    try:
        return not lacks_chapters(folder)
    except FolkmootError:
        return False  # Its runs are not all made.


def _report(folder: Path, spec: str, *, is_new: bool) -> list[Demand]:
    """The writer reads the results, so it cannot be rehearsed: its own bounds serve."""
    calls, chapters = (bounds.FEWEST_CALLS, bounds.MOST_CALLS), MOST_TOPICS
    if (saved := read_manuscript(folder)) and saved.model == spec:
        # A chapter that was written keeps its steps.
        chapters, written = len(saved.outline), len(saved.chapters)
        steps = bounds.MOST_STEPS * (chapters - written)
        calls = written, (2 + _WRITING_CALLS) * chapters + steps
    # Where nothing before it is new, the ledger may hold all of the writer's replies.
    calls = calls[0] if is_new else 0, calls[1]
    longer = _WRITING_CALLS * chapters * (bounds.OUTPUT_TOKENS[1] - _STEP_TOKENS[1])
    return [
        Demand("report", (1, 1), bounds.INPUT_TOKENS, _STEP_TOKENS).times(calls),
        Demand("report", NOTHING, output_tokens=(0, longer)),
    ]
