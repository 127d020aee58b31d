"""A principal's moves and waits up to a moment, with the competition that lay behind each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from folkmoot.inquiry.interviews.memory import Episode, Memory
from folkmoot.minds.names import canonical
from folkmoot.minds.trace import Option
from folkmoot.study.replay import competition
from folkmoot.worlds.platforms.competition import Competition
from folkmoot.worlds.platforms.competition import Moment as Round

WAIT = "wait"
CONTEST = re.compile(
    r"why-(?P<arm>[\w-]+)\.(?P<run>\d{1,9})\.(?P<rounds>\d{1,9})\.(?P<who>\d{1,9})"
)


def contest_id(arm: str, repeat: int, round: int, account: int) -> str:
    return f"why-{arm}.{repeat}.{round}.{account}"


def move_of(option: Option) -> str:
    """A playbook that holds a move twice names each after its argument too."""
    move = option.action.partition(":")[0]
    return "post" if move == "leak" else move


@dataclass(frozen=True)
class Conduct:
    memory: Memory

    @property
    def is_live(self) -> bool:
        return self.memory.scenario.voice == "live"

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        """Those played so far. A live voice has no competition, and so none."""
        return () if self.is_live else self._record.moments[: self.memory.moment.rounds]

    @property
    def chance(self) -> float:
        return self._record.society.chance

    def id(self, round: int) -> str:
        memory = self.memory
        return contest_id(memory.moment.arm, memory.repeat, round, memory.account)

    def is_scheduled(self, deed: Episode) -> bool:
        if not self.is_live:
            return self.rounds[deed.round].row != int(deed.id.rpartition(".")[2])
        scenario = self.memory.scenario
        return deed.move == "post" and any(
            (post.author, post.round, post.platform) == (self.memory.who, deed.round, deed.platform)
            and post.narrative == scenario.narratives[deed.narrative].id
            for post in scenario.posts
        )

    def given_function(self, agent: str) -> str:
        """What the user says that it does. A standard drive's name says enough."""
        return str(self.given(agent).get("function", ""))

    def given(self, agent: str) -> Mapping[str, object]:
        """What the user has written of an agent or a watcher; nothing, if it is as it came."""
        mind = (self.memory.principal and self.memory.principal.mind) or {}
        entries = (each for key in ("agents", "needs", "b_brains") for each in mind.get(key, ()))
        return next((each for each in entries if canonical(each["id"]) == canonical(agent)), {})

    def waits(self) -> list[Round]:
        """The rounds in which they could have moved, and did not."""
        return [each for each in self.rounds if each.signals["turn"] and each.row is None]

    def losing_streak(self, agent: str, round: int) -> list[Round]:
        """The rounds that an agent had lost in a row before this one."""
        before = self.rounds[round - 1].tick.standings.get(agent) if round else None
        return list(self.rounds[round - before.losses : round]) if before else []

    def odds(self, round: int, option: Option) -> float:
        """Of the draw, in which each bids its score over an exponential luck to the `chance`."""
        scores = [each.score for each in self.rounds[round].tick.options if each.score > 0]
        best = max(scores)
        total: float = sum((score / best) ** (1 / self.chance) for score in scores)
        return float((option.score / best) ** (1 / self.chance)) / total

    def hostile(self, round: int) -> list[Episode]:
        """The posts against their side that they first read in a round."""
        memory = self.memory
        stances = memory.minds.stances * memory.opinions[0]
        return [x for x in memory.seen if x.round == round and stances[x.narrative] < 0]

    @cached_property
    def _record(self) -> Competition:
        return competition(self.memory.moment.runs, self.memory.repeat, self.memory.who)
