"""What the ids of interviews and surveys stand for.

`int-KEY` is a saved answer. `mem-ARM.RUN.ROUNDS.ACCOUNT` is one mind, `why-ARM.RUN.ROUND.ACCOUNT`
one round's competition in a principal's, and `mood-ARM.ROUNDS.SEGMENT` one segment over all the
runs. Those three are made again when asked for, so they resolve where nothing can be saved.
What a saved answer cites is also kept, for a version that cannot play its run again.
"""

import re
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np

from folkmoot.core.phrases import load_phrases
from folkmoot.core.statement import Statement
from folkmoot.inquiry.interviews.conduct import CONTEST, Conduct, contest_id
from folkmoot.inquiry.interviews.memory import Memory, remember, speaker_name
from folkmoot.inquiry.overlay import Overlay
from folkmoot.inquiry.overlay_wording import Narrator
from folkmoot.inquiry.respondents.moment import Moment, choose_moment
from folkmoot.inquiry.respondents.wording import Wording
from folkmoot.minds.explaining.wording import word_tick
from folkmoot.minds.words import Words
from folkmoot.store.evidence import stored_graph
from folkmoot.store.inquiry import InquiryStore
from folkmoot.store.study import open_study
from folkmoot.study.folder import EVIDENCE, INQUIRY, existing_study, log_file
from folkmoot.study.replay import can_replay, competition
from folkmoot.study.runs import Study, load_study
from folkmoot.worlds.platforms.competition import Moment as Round

_MIND = re.compile(r"mem-(?P<arm>[\w-]+)\.(?P<run>\d{1,9})\.(?P<rounds>\d{1,9})\.(?P<who>\d{1,9})")
_MOOD = re.compile(r"mood-(?P<arm>[\w-]+)\.(?P<rounds>\d{1,9})\.(?P<who>[\w-]+)")


def mood_id(moment: Moment, segment: str) -> str:
    return f"mood-{moment.arm}.{moment.rounds}.{segment}"


def find_testimony(folder: Path, id: str) -> Statement | None:
    """None for an id of another kind, or one that this study does not hold."""
    if id.startswith("int-") and (folder / INQUIRY).is_file():
        with closing(InquiryStore(folder / INQUIRY)) as store:
            return store.answer(id)
    parts = _MIND.fullmatch(id) or _MOOD.fullmatch(id) or CONTEST.fullmatch(id)
    if parts is None:
        return None
    with open_study(existing_study(folder)) as stored:
        study = load_study(stored)
    if parts["arm"] not in study.arms or int(parts["rounds"]) > study.scenario.size.rounds:
        return None
    moment = choose_moment(study, parts["arm"], int(parts["rounds"]))
    say = Wording(study.scenario.question, study.scenario.language)
    if parts.re is _MOOD:
        return _mood(moment, parts["who"], say)
    found = _contest if parts.re is CONTEST else _mind
    return found(moment, int(parts["run"]), int(parts["who"]), say)


def keep_grounds(folder: Path, store: InquiryStore, memory: Memory, cites: Sequence[str]) -> None:
    """Save those of an answer's citations that only playing its run again would give."""
    moment, repeat, series = memory.moment, memory.repeat, memory.moment.runs.series
    scenario, conduct = moment.study.scenario, Conduct(memory)
    say = Wording(scenario.question, scenario.language)
    is_logged = (folder / log_file(moment.arm, repeat)).is_file()

    @cache
    def overlay() -> Overlay:
        return Overlay(folder, moment.runs, repeat, stored_graph(folder / EVIDENCE))

    def ground(id: str) -> Statement | None:
        if id == memory.id:
            return _as_mind(memory, say)
        if parts := CONTEST.fullmatch(id):
            rounds = conduct.rounds[: int(parts["rounds"]) + 1]
            return _as_contest(moment, repeat, memory.account, rounds, say)
        if id.startswith("act-") and not is_logged:
            narrator = Narrator(overlay(), load_phrases("folkmoot.inquiry", scenario.language))
            return narrator.event(overlay().event(int(id.rpartition(".")[2])))
        return None

    found = (ground(id) for id in cites if store.ground(series, id) is None)
    store.add_grounds(series, [each for each in found if each])


def kept_ground(folder: Path, study: Study, id: str) -> Statement | None:
    """None while the run can be played again, since the id is then worded afresh."""
    runs = study.arms.get(id.partition("-")[2].partition(".")[0])
    if runs is None or can_replay(runs) or not (folder / INQUIRY).is_file():
        return None
    with closing(InquiryStore(folder / INQUIRY)) as store:
        return store.ground(runs.series, id)


def _contest(moment: Moment, repeat: int, account: int, say: Wording) -> Statement | None:
    """Of the round that is about to be played at this moment."""
    scenario, size, round = moment.scenario, moment.scenario.size, moment.rounds
    place = account - size.crowd
    is_held = repeat < size.repeats and round < size.rounds and scenario.voice != "live"
    if not is_held or not 0 <= place < len(scenario.principals):
        return None
    rounds = competition(moment.runs, repeat, scenario.principals[place].id).moments
    return _as_contest(moment, repeat, account, rounds[: round + 1], say)


def _as_contest(
    moment: Moment, repeat: int, account: int, rounds: Sequence[Round], say: Wording
) -> Statement:
    """Of the last of these rounds."""
    principal = moment.scenario.principals[account - moment.scenario.size.crowd]
    (*earlier, now), round = rounds, len(rounds) - 1
    words = Words(say.language, say.traditional)
    text = say(
        "motive.contest",
        name=principal.name,
        arm=moment.arm,
        run=repeat,
        round=round,
        where=say(f"recall.{now.platform}"),
        foes=int(now.signals["foes"]),
        friends=int(now.signals["friends"]),
        turn=say("motive.at-screen" if now.signals["turn"] else "motive.off-screen"),
        record=say.joined(word_tick(now.tick, words, [x.tick for x in earlier])),
    )
    id = contest_id(moment.arm, repeat, round, account)
    return Statement(id, "simulated", text, (f"scn-principal.{principal.id}",))


def _mind(moment: Moment, repeat: int, account: int, say: Wording) -> Statement | None:
    size = moment.scenario.size
    if repeat >= size.repeats or account >= size.crowd + len(moment.scenario.principals):
        return None
    return _as_mind(remember(moment, repeat, account), say)


def _as_mind(memory: Memory, say: Wording) -> Statement:
    moment, repeat, name = memory.moment, memory.repeat, speaker_name(memory, say)
    text = say(
        "testimony.mind",
        heading=say(
            "testimony.heading", name=name, arm=moment.arm, run=repeat, rounds=moment.rounds
        ),
        first=f"{memory.opinions[0]:+.2f}",
        now=f"{memory.opinions[-1]:+.2f}",
        read=len(memory.seen),
        moves=len(memory.done),
        statement=say("testimony.unmet" if memory.statement is None else "testimony.met"),
    )
    table = "principal" if memory.principal else "segment"
    return Statement(memory.id, "simulated", text, (f"scn-{table}.{memory.party.id}",))


def _mood(moment: Moment, segment: str, say: Wording) -> Statement | None:
    ids = [row.id for row in moment.scenario.segments]
    if segment not in ids:
        return None
    place, outcomes = ids.index(segment), moment.runs.outcomes

    def ranged(side: str) -> str:
        shares = [getattr(outcome, side)[moment.rounds, place] for outcome in outcomes]
        low, high = np.percentile(shares, (5, 95))
        return say("testimony.ranged", mean=np.mean(shares), low=low, high=high)

    text = say(
        "testimony.mood",
        name=moment.scenario.segments[place].name,
        arm=moment.arm,
        rounds=moment.rounds,
        runs=len(outcomes),
        support=ranged("support"),
        opposition=ranged("opposition"),
    )
    return Statement(mood_id(moment, segment), "simulated", text, (f"scn-segment.{segment}",))
