"""A point in a study's runs: an arm, and a number of rounds played."""

from dataclasses import dataclass
from functools import cached_property

from folkmoot.inquiry.choosing import choose_arm, choose_rounds
from folkmoot.inquiry.respondents.cues import cue, plain
from folkmoot.inquiry.respondents.wording import Wording
from folkmoot.study.runs import Runs, Study
from folkmoot.worlds.platforms.arms import BASELINE, STATEMENT
from folkmoot.worlds.platforms.outcome import NOT_YET
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.secrecy.telltales import carriers


@dataclass(frozen=True)
class Moment:
    study: Study
    runs: Runs
    rounds: int

    @property
    def arm(self) -> str:
        return self.runs.arm

    @property
    def scenario(self) -> Scenario:
        return self.runs.scenario

    @property
    def speaker(self) -> str | None:
        """The id of the principal who makes this arm's statement, now or later."""
        return next((p.author for p in self.scenario.posts if p.narrative == STATEMENT), None)

    @property
    def arms_with_statements(self) -> list[str]:
        return [arm.name for arm in self.study.scenario.arms if arm.text]

    @cached_property
    def unrevealed(self) -> list[int]:
        """The places of the narratives that tell a secret which is not yet out in every run."""
        outs = [each.secret_out for each in self.runs.outcomes if each.secret_out is not None]
        return [
            narrative
            for place, secret in enumerate(self.scenario.secrets)
            if not all(NOT_YET < out[place] < self.rounds for out in outs)
            for narrative in carriers(self.scenario, secret)
        ]

    def described(self, say: Wording) -> dict[str, str]:
        """The `arm` and the time `elapsed`, for a heading."""
        key = "silence" if self.arms_with_statements else "no-change"
        length = say.length(self.rounds * self.scenario.clock.minutes_per_round)
        return {
            "arm": say(f"testimony.{key if self.arm == BASELINE else 'arm'}", arm=self.arm),
            "elapsed": say("time.after", length=length) if length else say("time.start"),
        }

    def missing_statement(self, question: str, say: Wording) -> list[str]:
        """A warning, if the question is about a statement that only other arms have."""
        others = self.arms_with_statements
        if others and self.speaker is None and cue("words.statement").search(plain(question)):
            return [say("testimony.no-statement", arms=say.listed(others))]
        return []

    def narrative_cites(self, narrative: str) -> tuple[str, ...]:
        """Only the scenario's own narratives have an id; an arm's or a live voice's have none."""
        written = any(row.id == narrative for row in self.study.scenario.narratives)
        return (f"scn-narrative.{narrative}",) if written else ()


def choose_moment(study: Study, arm: str | None, rounds: int | None) -> Moment:
    """By default the baseline, at its end."""
    runs = choose_arm(study, arm)
    return Moment(study, runs, choose_rounds(runs, rounds))
