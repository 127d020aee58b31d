"""One finished run, played again from its key: its actions, and its ties over the graph."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Literal
from weakref import ref

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel

from folkmoot.api.projects.finished import finished_runs, is_of_older_engine
from folkmoot.api.projects.graphs import GraphEdge, GraphView, bare_node, node_of
from folkmoot.api.projects.memo import Memo, stamp
from folkmoot.api.projects.project import AbsentError, NotReadyError, StudyProject
from folkmoot.core.progress import Progress
from folkmoot.inquiry.counts import Filter, count, select
from folkmoot.inquiry.overlay import Overlay
from folkmoot.report.sources import load_graph
from folkmoot.store.study import StoredArm, StoredRun, open_study
from folkmoot.study.folder import EVIDENCE, STUDY, log_file
from folkmoot.study.replay import can_replay
from folkmoot.study.runs import Runs, load_runs
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS
from folkmoot.worlds.platforms.scenario import Clock, Platform, Scenario

ActionMove = Literal[
    "post", "reply", "repost", "quote", "like", "dislike", "follow", "mute", "search"
]

_MINUTES_A_DAY = 24 * 60
_OVERLAYS = Memo[Overlay](6)
_TIES = Memo[GraphView](20)


class Actor(BaseModel, frozen=True):
    id: str
    kind: Literal["principal", "segment", "news"]
    name: str
    node: str
    """Its id in the graph."""


class RoundCounts(BaseModel, frozen=True):
    round: int
    day: int
    """Counted from 1."""
    time: str
    """The simulated time of day, as in 08:00."""
    microblog: int
    forum: int


class TimelineSummary(BaseModel, frozen=True):
    arm: str
    run: int
    total: int
    rounds: list[RoundCounts]
    moves: dict[Platform, dict[ActionMove, int]]
    actors: list[Actor]


class TimelineAction(BaseModel, frozen=True):
    id: str
    row: int
    round: int
    day: int
    time: str
    platform: Platform
    move: ActionMove
    who: str
    """An actor's id; for a member of the crowd, that of their segment."""
    person: int | None
    to: str | None
    answers: str | None
    """The id of the action whose post this one responds to."""
    argument: str | None
    """The name of the narrative that it carries."""
    text: str | None
    """Only principals and the news have words."""
    reactions: int


class TimelinePage(BaseModel, frozen=True):
    offset: int
    total: int
    """The actions that pass the filters, on all the pages."""
    items: list[TimelineAction]


def overlay_of(project: StudyProject, arm: str, run: int) -> Overlay:
    finished = finished_runs(project)
    if arm not in finished.arms or run >= finished.scenario.size.repeats:
        raise AbsentError("The study has no such arm or run.")
    frozen, runs = finished.arms[arm]
    if (stored := next((each for each in runs if each.repeat == run), None)) is None:
        raise NotReadyError("That run has not ended yet. Ask again in a moment.")
    version = frozen.series, stamp(project.study / EVIDENCE)
    played = partial(project.call, partial(_play, project.study, frozen, stored))
    return _OVERLAYS.get((project.folder, arm, run), version, played)


def has_log(project: StudyProject, arm: str, run: int) -> bool:
    """Whether the run can be played again, or else was logged."""
    return not is_of_older_engine(project) or (project.study / log_file(arm, run)).is_file()


def summarise(overlay: Overlay) -> TimelineSummary:
    log, scenario = overlay.log, overlay.scenario

    def tally(codes: ArrayLike, kinds: int) -> list[list[int]]:
        cells = np.asarray(codes, np.int64) * len(PLATFORMS) + log.platform
        counts = np.bincount(cells, minlength=kinds * len(PLATFORMS))
        return list(counts.reshape(-1, len(PLATFORMS)).tolist())

    by_move = dict(zip(MOVES, tally(log.move, len(MOVES)), strict=True))
    return TimelineSummary.model_validate(
        {
            "arm": overlay.arm,
            "run": overlay.repeat,
            "total": len(overlay),
            "rounds": [
                _moment(scenario.clock, round) | dict(zip(PLATFORMS, counts, strict=True))
                for round, counts in enumerate(tally(log.round, scenario.size.rounds))
            ],
            "moves": {
                platform: {move: by_move[move][place] for move in MOVES if move != "idle"}
                for place, platform in enumerate(PLATFORMS)
            },
            "actors": [
                Actor(id=party.id, kind=party.kind, name=party.name, node=node_of(party))
                for party in overlay.parties
            ],
        }
    )


def page_of(
    overlay: Overlay,
    where: Filter,
    moves: Sequence[ActionMove],
    offset: int,
    limit: int,
    around: int | None = None,
) -> TimelinePage:
    """With `around`, it is the page of `limit` rows that holds that row, or the next to pass."""
    rows = select(overlay, where)
    if moves:
        rows = rows[np.isin(overlay.log.move[rows], [MOVES.index(move) for move in moves])]
    if around is not None:
        offset = int(np.searchsorted(rows, around)) // limit * limit
    items = [action_at(overlay, row) for row in rows[offset : offset + limit].tolist()]
    return TimelinePage(offset=offset, total=len(rows), items=items)


def action_at(overlay: Overlay, row: int) -> TimelineAction:
    event, carried = overlay.event(row), overlay.log.narrative[row]
    argument = None if carried < 0 else overlay.scenario.narratives[carried].name
    moment = _moment(overlay.scenario.clock, event.round)
    return TimelineAction.model_validate(vars(event) | moment | {"row": row, "argument": argument})


def ties(overlay: Overlay, until: int | None, limit: int) -> GraphView:
    """Who did what to whom, the commonest first. Only the news is a node of its own."""
    return _TIES.get((ref(overlay), until, limit), None, partial(_ties, overlay, until, limit))


def _ties(overlay: Overlay, until: int | None, limit: int) -> GraphView:
    nodes = {party.id: node_of(party) for party in overlay.parties}
    edges = [
        GraphEdge(
            id=each.id,
            source=nodes[str(each.filter.who)],
            target=nodes[str(each.filter.to)],
            type=str(each.filter.move),
            origin="simulated",
            cites=(each.id,),
            count=each.events,
        )
        for each in count(overlay, Filter(until=until), "who", "move", "to", most=limit)
    ]
    news = overlay.parties[-1]
    is_tied = any(news.id in (edge.source, edge.target) for edge in edges)
    added = [bare_node(news.id, news.name, "news", "simulated")] if is_tied else []
    return GraphView(complete=True, nodes=added, edges=edges)


def _moment(clock: Clock, round: int) -> dict[str, int | str]:
    day, minute = divmod(clock.start_hour * 60 + round * clock.minutes_per_round, _MINUTES_A_DAY)
    return {"round": round, "day": day + 1, "time": f"{minute // 60:02}:{minute % 60:02}"}


def _play(study: Path, arm: StoredArm, run: StoredRun, progress: Progress) -> Overlay:
    scenario = Scenario.model_validate_json(arm.scenario)
    scripts = {run.repeat: run.script} if run.script else {}
    runs = Runs(arm.name, arm.series, arm.engine, scenario, (), 0, scripts)
    if not can_replay(runs):  # Its log is read instead, as a finished study's.
        with open_study(study / STUDY) as store:
            runs = load_runs(store, arm.name)
    return Overlay(study, runs, run.repeat, load_graph(study))
