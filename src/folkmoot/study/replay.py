"""Any stored run, played again up to any round, with no model."""

from folkmoot.core.errors import FolkmootError
from folkmoot.study.live import unpack_script
from folkmoot.study.runs import Runs
from folkmoot.worlds.platforms.competition import Competition, record_competition
from folkmoot.worlds.platforms.live.run import LiveRun, following
from folkmoot.worlds.platforms.run import ENGINE_VERSION, Run


def replay(
    runs: Runs,
    repeat: int,
    *,
    rounds: int | None = None,
    log: bool = False,
    watch: int | None = None,
    threads: int = 1,
) -> Run:
    """The run after `rounds` rounds, or at its end. Its `scenario` names what its log counts."""
    _check_engine(runs)
    if runs.scenario.voice == "live":
        script = following(unpack_script(runs.scripts.get(repeat, b"")))
        run: Run = LiveRun(runs.scenario, repeat, script, log=log, watch=watch)
    else:
        run = Run(runs.scenario, repeat, log=log, watch=watch, threads=threads)
    run.play_until(runs.scenario.size.rounds if rounds is None else rounds)
    return run


def competition(runs: Runs, repeat: int, principal: str) -> Competition:
    """What went on in the mind of the principal with this id, round by round."""
    _check_engine(runs)
    return record_competition(runs.scenario, repeat, principal)


def can_replay(runs: Runs) -> bool:
    return runs.engine == str(ENGINE_VERSION)


def _check_engine(runs: Runs) -> None:
    if not can_replay(runs):
        raise FolkmootError(
            "This needs a run to be played again, and the study was run by another version of the "
            "simulation. Run it again, in the workbench or with `folkmoot simulate "
            "DIR/scenario.toml --out DIR`. The earlier study is kept, in DIR/earlier."
        )
