"""One mind, rebuilt from a stored run: what it read, what it did, and how its opinion moved."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from folkmoot.core.errors import InputError
from folkmoot.inquiry.interviews.secrets import Held, held_by
from folkmoot.inquiry.respondents.minds import (
    Floats,
    Minds,
    concern_appeals,
    crowd_minds,
    principal_minds,
    sides_of,
    statement_place,
)
from folkmoot.inquiry.respondents.moment import Moment
from folkmoot.inquiry.respondents.roster import Roster
from folkmoot.inquiry.respondents.wording import Wording
from folkmoot.study.replay import replay
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS, ActionLog
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Concern, Principal, Scenario, Segment

_NUMBER = re.compile(
    r"(?:(?:member|person)-|(?:member|person|成[员員])?[\s#]*)(-?\d{1,18})[号號]?", re.IGNORECASE
)
_ITS_POINT = 0.65
"""An argument is about each concern that it meets this well, beside its best (assumed)."""


@dataclass(frozen=True)
class Episode:
    """A post that they read, or a move that they made."""

    id: str
    round: int
    """When they read it or made it."""
    author: int
    """An account's number, or -1 for the news."""
    move: str
    platform: str | None
    """None for news that they heard off the platforms."""
    narrative: int
    words: str
    """Empty for the crowd, whose posts carry an argument and no words."""
    answered: "Episode | None" = None


@dataclass(frozen=True)
class Memory:
    moment: Moment
    repeat: int
    account: int
    party: Principal | Segment
    """Themselves, or the segment that they belong to."""
    minds: Minds
    """With one row."""
    opinions: tuple[float, ...]
    """At the start, and after each round."""
    seen: tuple[Episode, ...]
    done: tuple[Episode, ...]
    held: tuple[Held, ...] = ()

    @property
    def scenario(self) -> Scenario:
        return self.minds.scenario

    @property
    def principal(self) -> Principal | None:
        return self.party if isinstance(self.party, Principal) else None

    @property
    def who(self) -> str:
        """What names them in another interview."""
        return self.principal.id if self.principal else str(self.account)

    @property
    def id(self) -> str:
        return f"mem-{self.moment.arm}.{self.repeat}.{self.moment.rounds}.{self.account}"

    @property
    def side(self) -> int:
        return int(self.minds.sides[0])

    @cached_property
    def met(self) -> list[int]:
        """The narratives that they know, the most appealing first."""
        known = np.flatnonzero(self.minds.met[0]).tolist()
        return sorted(known, key=lambda narrative: -self.appeal(narrative))

    @property
    def statement(self) -> int | None:
        """The arm's statement, if they have met it."""
        return statement_place(self.scenario) if self.minds.met_statement[0] else None

    @cached_property
    def posts(self) -> list[Episode]:
        """What they wrote or passed on."""
        return [deed for deed in self.done if deed.move in ("post", "reply", "quote", "repost")]

    @cached_property
    def concerns(self) -> list[Concern]:
        """Those that matter to them, the most pressing first."""
        order = np.argsort(-self.minds.worry[0], kind="stable")
        return [self.scenario.concerns[c] for c in order if self.minds.weights[0, c] > 0]

    @property
    def pulls(self) -> Floats:
        return self.minds.pulls.ravel()

    @property
    def first_side(self) -> int:
        return int(sides_of(self.minds.first)[0])

    def appeal(self, narrative: int) -> float:
        return float(self.minds.appeal[0, narrative])

    def pulling(self, direction: int) -> list[int]:
        """The narratives that have pulled them this way, the strongest first."""
        found = [n for n in self.met if direction * self.pulls[n] > 0]
        return sorted(found, key=lambda narrative: -abs(self.pulls[narrative]))

    def touched(self, narrative: int) -> Concern | None:
        """The concern of theirs that does most to make them like it, or dislike it."""
        appeals = concern_appeals(self.scenario)[narrative] * np.sign(self.appeal(narrative))
        bearing = appeals * self.minds.weights[0] * (appeals >= _ITS_POINT * appeals.max(initial=0))
        return self.scenario.concerns[bearing.argmax()] if bearing.max(initial=0) > 0 else None

    def source(self, narrative: int) -> Episode | None:
        """Where they met it: the first post with words, or else the first of any kind."""
        carriers = [episode for episode in self.seen if episode.narrative == narrative]
        return min(carriers, key=lambda episode: not episode.words, default=None)

    def author(self, episode: Episode) -> Principal | None:
        place = episode.author - self.scenario.size.crowd
        return self.scenario.principals[place] if place >= 0 else None


def speaker_name(memory: Memory, say: Wording) -> str:
    if memory.principal:
        return memory.principal.name
    return say("testimony.member", number=memory.account, segment=memory.party.name)


def find_account(moment: Moment, repeat: int, roster: Roster, who: str) -> int:
    """A segment stands for one of its members."""
    scenario, who = moment.scenario, who.strip()
    is_id = any(who == row.id for row in roster.parties)
    if not is_id and (number := _NUMBER.fullmatch(who)):
        if not 0 <= int(number[1]) < scenario.size.crowd:
            raise InputError(
                f"There is no member {number[1]}. The crowd is numbered from 0 to "
                f"{scenario.size.crowd - 1}."
            )
        return int(number[1])
    party = roster.find(who)
    if isinstance(party, Principal):
        return scenario.size.crowd + scenario.principals.index(party)
    run = replay(moment.runs, repeat, rounds=moment.rounds)
    return _representative(run, scenario.segments.index(party))


def _representative(run: Run, segment: int) -> int:
    """In the segment's largest camp, the most active kind of member, nearest its median."""
    members = np.arange(*run.world.rules.starts[segment : segment + 2])
    minds = crowd_minds(run, members)
    in_camp = minds.sides == np.bincount(minds.sides + 1).argmax() - 1
    distance = np.abs(minds.opinion - np.median(minds.opinion[in_camp]))
    ranks = (distance, ~minds.met_statement, ~minds.wrote, ~minds.reached, ~in_camp)
    return int(members[np.lexsort(ranks)[0]])


def remember(moment: Moment, repeat: int, account: int) -> Memory:
    run = replay(moment.runs, repeat, rounds=0, log=True, watch=account)
    opinions = [float(run.world.accounts.people["opinion"][account])]
    for now in range(1, moment.rounds + 1):
        run.play_until(now)
        opinions.append(float(run.world.accounts.people["opinion"][account]))

    scenario, place = run.scenario, account - run.scenario.size.crowd
    party: Principal | Segment
    if place >= 0:
        party, minds = scenario.principals[place], principal_minds(run, place)
    else:
        party = scenario.segments[run.world.accounts.people["segment"][account]]
        minds = crowd_minds(run, np.array([account]))
    seen, done = _episodes(run, account, f"act-{moment.arm}.{repeat}")
    return Memory(
        moment, repeat, account, party, minds, tuple(opinions), seen, done, held_by(run, place)
    )


def _episodes(
    run: Run, account: int, prefix: str
) -> tuple[tuple[Episode, ...], tuple[Episode, ...]]:
    log = run.action_log()
    rows = np.flatnonzero(np.isin(log.item, run.sightings["item"])).tolist()
    posts = {int(log.item[row]): _episode(log, row, prefix) for row in rows}
    seen: dict[int, Episode] = {}
    for item, now, platform in run.sightings[["item", "round", "platform"]].tolist():
        where = PLATFORMS[platform] if platform >= 0 else None
        seen.setdefault(item, replace(posts[item], round=now, platform=where))
    done = [
        replace(_episode(log, row, prefix), answered=seen.get(int(log.target[row])))
        for row in np.flatnonzero(log.actor == account).tolist()
    ]
    return tuple(each for each in seen.values() if each.author != account), tuple(done)


def _episode(log: ActionLog, row: int, prefix: str) -> Episode:
    return Episode(
        id=f"{prefix}.{row}",
        round=int(log.round[row]),
        author=int(log.actor[row]),
        move=MOVES[log.move[row]],
        platform=PLATFORMS[log.platform[row]],
        narrative=int(log.narrative[row]),
        words=log.lines[log.line[row]] if log.line[row] >= 0 else "",
    )
