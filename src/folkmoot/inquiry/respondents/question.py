"""A closed question, set against the study that it is put to."""

import re
from dataclasses import dataclass
from functools import cached_property

from folkmoot.core.tasks import Judge
from folkmoot.inquiry.respondents.cues import (
    closeness,
    cue,
    plain,
    shared,
)
from folkmoot.inquiry.respondents.moment import Moment
from folkmoot.inquiry.respondents.roster import Roster
from folkmoot.inquiry.respondents.sides import own_words, shortened
from folkmoot.worlds.platforms.scenario import Principal

_NEAR_PROPOSAL = 0.33
"""The least closeness to the proposal of words that are about it (assumed)."""
_ASKING = re.compile(
    r"^.*?(?:\b(?:agree|think|believe|feel)(?: that)?|同意|认为|觉得)\W*(?=\w)"
    r"|^(?:should|will|would|has|have|did|does|do|is|are|was|were) |是否|[吗呢]?\W*$"
)
_THE = (
    r"(?:\b(?:the|this|that|these|its|their|s)(?: new| proposed| current)? |[这该此本新].{0,3}|^)"
)
_SCALE_ENDS = re.compile(
    r"\([^()]*\d[^()]*\)|,? (?:where|with) \d[^?]*?(?:,(?= (?:how|where|do|what))|(?=\?|$))"
    r"|\d\s*分?(?:=|表示|代表|为)[^,?]*|scale(?: (?:from|of) \w+ to \w+)?"
)


@dataclass(frozen=True)
class Question:
    asked: str
    moment: Moment
    roster: Roster
    judge: Judge

    @property
    def proposal(self) -> str:
        return self.moment.scenario.proposal

    @cached_property
    def text(self) -> str:
        """Plain, with the proposal shortened, and without the ends of a scale."""
        return shortened(_SCALE_ENDS.sub(" ", plain(self.asked)), self.proposal)

    @cached_property
    def claim(self) -> str:
        """What a yes would assert, near enough for a model to weigh."""
        return _ASKING.sub("", self.text)

    @cached_property
    def named(self) -> Principal | None:
        return next((principal for principal, _ in self.roster.named_in(self.text)), None)

    @cached_property
    def unnamed(self) -> str:
        """The text without the names of principals."""
        text = self.text
        for _, name in self.roster.named_in(text):
            text = text.replace(name, " ")
        return text

    @cached_property
    def words(self) -> list[str]:
        cues = ("words.statement", "words.worry", "words.heard", "words.changed")
        return own_words(self.unnamed, *cues)

    @cached_property
    def others(self) -> list[str]:
        """Its words that the proposal lacks."""
        known = shared(self.words, f"{self.proposal} {self.moment.scenario.question}")
        return [word for word in self.words if word not in known]

    @cached_property
    def on_matter(self) -> bool:
        """Whether it is about the proposal or its parties, whatever it asks of them."""
        pointed = re.search(
            _THE + f"(?:{cue('words.pointing').pattern}|{cue('sides.curb').pattern})", self.text
        )
        if pointed or self.named or not self.others or 2 * len(self.others) <= len(self.words):
            return True
        # Conduct with no object of its own, as in "Would you switch to a rival?", is towards them.
        them, conduct = self.has("words.them"), self.has("sides.conduct")
        if self.has("words.deictic") or (them and conduct):
            return True
        if (them or conduct) and len(self.others) < 2:
            return True
        debate = " ".join(row.text for row in self.moment.scenario.narratives)
        if len(shared(self.others, debate)) == len(self.others):
            return True
        return bool(closeness(self.words, [self.proposal], self.judge)[0] >= _NEAR_PROPOSAL)

    def has(self, name: str) -> bool:
        return cue(name).search(self.text) is not None

    def nearest_argument(self, words: list[str], least: float) -> int | None:
        near = closeness(words, [row.text for row in self.moment.scenario.narratives], self.judge)
        return int(near.argmax()) if near.max() >= least else None
