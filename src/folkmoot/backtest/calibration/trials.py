"""Runs of the real kernel under trial constants, and the cascades that they leave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import cycle

import numpy as np

from folkmoot.backtest.calibration.shapes import HORIZON, Floats, Kind, Selection, Shapes, shapes_of
from folkmoot.core.draws import keyed, name_key, normal
from folkmoot.core.numerics.odds import log_odds, logistic
from folkmoot.core.progress import Progress
from folkmoot.study.executor import Executor
from folkmoot.worlds.builtin.spaces.media.news_days import news_days
from folkmoot.worlds.platforms.cascades import Cascades, spreads, threads
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.kernel.state import FORUM, MICROBLOG, NOBODY
from folkmoot.worlds.platforms.outcome import ActionLog
from folkmoot.worlds.platforms.priors import pinned
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Scenario

CROWD, MINUTES_PER_ROUND = 4000, 10
DOUBTS = {
    "visits": 0.3,
    "half_life": 0.3,
    "fading": 0.3,
    "pull_spread": 0.35,
    "delay_tail": 0.4,
    "microblog_delay": 0.8,
    "microblog_replying": 0.6,
    "microblog_answering": 0.8,
    "microblog_digging": 0.7,
    "forum_delay": 0.8,
    "forum_replying": 0.7,
    "forum_answering": 0.8,
    "forum_digging": 0.4,
}
"""Before any data: the standard deviation of each constant's logarithm, around its median."""
_FAME_DOUBTS = (0.7, 0.4)
"""The same for how many follow the outlets, and for how unequal they are. No history tells these
in the crowd's terms, so they are fitted too, lest a constant take the blame. They are not kept."""
DIMENSIONS = len(DOUBTS) + len(_FAME_DOUBTS)
_ROUNDS_BETWEEN = 4
_BATCH = 20


@dataclass(frozen=True)
class Trial:
    point: Floats
    """[DIMENSIONS]: standard deviations from the medians."""
    repeat: int


def prior_points(count: int, *purpose: object) -> Floats:
    places = np.arange(count * DIMENSIONS, dtype=np.uint64).reshape(count, DIMENSIONS)
    return np.asarray(normal(keyed(name_key("calibration", *purpose), places)))


def constants_at(point: Floats) -> dict[str, float]:
    medians = Mechanism()._asdict()
    values = {
        name: medians[name] * float(np.exp(doubt * deviation))
        for (name, doubt), deviation in zip(DOUBTS.items(), point, strict=False)
    }
    return {k: min(1.0, v) if k.endswith("digging") else v for k, v in values.items()}


def bearing_on(kind: Kind) -> list[int]:
    """The dimensions that shape such cascades."""
    other = "microblog" if kind == "forum" else "forum"
    own = [place for place, name in enumerate(DOUBTS) if not name.startswith(other)]
    return own if kind == "forum" else [*own, *range(len(DOUBTS), DIMENSIONS)]


def play(
    trials: Sequence[Trial],
    selections: Sequence[Selection],
    executor: Executor,
    progress: Progress,
    task: str,
) -> list[list[Shapes]]:
    """[trials][selections]"""
    batches = [(at, trials[at : at + _BATCH]) for at in range(0, len(trials), _BATCH)]
    done: dict[int, list[list[Shapes]]] = {}
    if trials:
        _play(trials[0], ())  # Fills the compiler's cache once, and not in each worker.
    for at, found in executor.map(partial(_play_batch, selections), batches):
        done[at] = found
        progress.advance(task, sum(map(len, done.values())), len(trials))
    return [shapes for at in sorted(done) for shapes in done[at]]


def cascades_in(trial: Trial, kinds: Sequence[Kind]) -> Mapping[Kind, Cascades]:
    """Those that began early enough to be followed to the horizon."""
    scenario = _scenario(trial.point)
    run = Run(scenario, trial.repeat, log=True)
    run.play_until(scenario.size.rounds)
    log = run.action_log()
    return {kind: _gathered(log, kind) for kind in kinds}


def _play_batch(
    selections: Sequence[Selection], batch: tuple[int, Sequence[Trial]]
) -> tuple[int, list[list[Shapes]]]:
    return batch[0], [_play(trial, selections) for trial in batch[1]]


def _play(trial: Trial, selections: Sequence[Selection]) -> list[Shapes]:
    found = cascades_in(trial, [each.kind for each in selections])
    return [
        each.of(shapes_of(found[each.kind].where(found[each.kind].sizes >= each.least_size)))
        for each in selections
    ]


@cache
def _usual() -> Scenario:
    """The outlets post all through the first day, and the second lets every thread finish."""
    days = news_days(CROWD, 2 * HORIZON // 60, MINUTES_PER_ROUND)
    rounds = range(0, HORIZON // MINUTES_PER_ROUND, _ROUNDS_BETWEEN)
    posts = [post.model_copy(update={"round": at}) for at, post in zip(rounds, cycle(days.posts))]
    return days.model_copy(update={"posts": tuple(posts)})


def _scenario(point: Floats) -> Scenario:
    usual = _usual()
    fame, inequality = np.exp(np.array(_FAME_DOUBTS) * point[len(DOUBTS) :])
    logs = log_odds(np.array([each.following for each in usual.principals]))
    followings = logistic(np.log(fame) + logs.mean() + inequality * (logs - logs.mean()))
    outlets = tuple(
        outlet.model_copy(update={"following": float(each)})
        for outlet, each in zip(usual.principals, followings, strict=True)
    )
    return usual.model_copy(update={"principals": outlets, "priors": pinned(constants_at(point))})


def _gathered(log: ActionLog, kind: Kind) -> Cascades:
    if kind == "forum":
        found = threads(log, MINUTES_PER_ROUND, FORUM)
        return found.where(found.began <= HORIZON)
    if kind == "reposts":
        found = spreads(log, MINUTES_PER_ROUND)
    else:
        found = threads(log, MINUTES_PER_ROUND, MICROBLOG)
    found = found.where((found.authors >= CROWD) & (found.began <= HORIZON))
    # Time is rounded up to rounds. An outlet's post is read in its own round, which is the first.
    return replace(found, minutes=found.minutes + MINUTES_PER_ROUND * (found.parents != NOBODY))
