"""The scenario: all that a run needs, and nothing that needs a model.

The descriptions become the comments of `scenario.toml`.
"""

from operator import not_
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from folkmoot.core.language import Language
from folkmoot.worlds.platforms.kernel.constants import CALMING, LONGEST_AGEING, Mechanism
from folkmoot.worlds.platforms.references import broken_references, suggestion

Id = Annotated[str, Field(pattern=r"^\w[\w-]*$", max_length=80)]
Text = Annotated[str, Field(min_length=1)]
Unit = Annotated[float, Field(ge=0, le=1)]
Signed = Annotated[float, Field(ge=-1, le=1)]
Platform = Literal["microblog", "forum"]
Rhythm = Literal["daytime", "early", "evening", "late", "steady"]
Voice = Literal["playbook", "live"]
Drive = Literal["persuade", "defend", "rally", "caution"]
PlaybookMove = Literal["post", "reply", "quote", "repost", "like", "wait", "leak"]
Until = Literal["decided"] | Annotated[float, Field(gt=0)]
SMALLEST_CROWD = 50
_IF_ANY = Field(exclude_if=not_)
"""Left out of a dump when empty, so a scenario that does without keeps the keys of its runs."""
Draw = Annotated[
    float | None,
    Field(
        ge=0,
        le=10,
        exclude_if=lambda draw: draw is None,
        description="Times the usual reactions that its wording draws. It persuades no better.",
    ),
]


class Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, validate_default=True
    )


class Cited(Table):
    cites: tuple[str, ...] = Field(
        default=(), description="Passages it rests on; none means assumed."
    )

    @property
    def assumed(self) -> bool:
        return not self.cites


class Size(Table):
    crowd: int = Field(
        default=10_000, ge=SMALLEST_CROWD, le=20_000_000, description="People in the crowd."
    )
    rounds: int = Field(default=72, ge=1, le=10_000, description="Rounds in each run.")
    repeats: int = Field(
        default=100, ge=1, le=100_000, description="Runs; each redraws the assumptions."
    )
    seed: int = Field(
        default=0, ge=0, lt=2**63, description="The same seed gives the same numbers."
    )
    until: Until | None = Field(
        default=None,
        exclude_if=not_,
        description='Stop before `repeats`: once "decided", or within a margin such as 0.01.',
    )

    @field_validator("until", mode="before")
    @classmethod
    def _is_an_aim(cls, until: Any) -> Any:
        if until not in (None, "decided") and not (type(until) in (int, float) and 0 < until < 1):
            raise ValueError('should be "decided", or a margin between 0 and 1 such as 0.01')
        return until


class Clock(Table):
    minutes_per_round: int = Field(
        default=60, ge=1, le=10_080, description="Simulated time in a round."
    )
    start_hour: int = Field(
        default=8, ge=0, le=23, description="Hour of the day at the first round."
    )

    @property
    def ageing(self) -> float:
        """Hours. A post is read a round after it is written, and must not be stale by then."""
        return min(self.minutes_per_round / 60, LONGEST_AGEING)

    @property
    def calm(self) -> float:
        """The share of a principal's agitation that outlasts a round."""
        return float(0.5 ** (self.ageing / CALMING))


class Settings(Table):
    activity: Unit = Field(default=0.5, description="How often people open a platform.")
    recency_weight: Unit = Field(default=0.4, description="How much feeds favour new posts.")
    popularity_weight: Unit = Field(default=0.3, description="How much feeds favour popular posts.")
    relevance_weight: Unit = Field(
        default=0.3, description="How much feeds favour the reader's concerns."
    )
    viral_threshold: int = Field(default=10, ge=1, description="Reactions that make a post trend.")
    echo_chamber: Unit = Field(
        default=0.5, description="How much feeds favour posts one agrees with."
    )
    cross_posting: Unit = Field(
        default=0.2, description="How often a story is carried across platforms."
    )


def _some_settings(given: object) -> object:
    """Checked first as `Settings`, so that a fault is named as it would be there."""
    if not isinstance(given, dict):
        return given
    return Settings.model_validate(given).model_dump(include=set(given))


class Concern(Table):
    id: Id
    name: Text
    want: Text = Field(description="What people with this concern hope for.")
    fear: Text = Field(description="What they dread.")


class Segment(Cited):
    id: Id
    name: Text
    share: float = Field(
        gt=0, le=1e12, description="Of the crowd; shares are scaled to add up to 1."
    )
    leaning: Signed = Field(default=0, description="Opinion at the start: -1 against, 1 for.")
    doubt: Unit = Field(
        default=0.15, description="How far the leaning may be off (standard deviation)."
    )
    voiced: bool = Field(default=False, description="Whether they speak in the documents.")
    why: str = Field(default="", description="The reason for the leaning, as the report gives it.")
    concerns: dict[str, Unit] = Field(
        default={}, description="How much each concern matters to them."
    )
    engagement: Unit = Field(default=0.5, description="How closely they follow this matter.")
    rhythm: Rhythm = Field(
        default="evening", description="When online: daytime, early, evening, late or steady."
    )
    forum_share: Unit = Field(
        default=0.35, description="Their time on the forum, against the microblog."
    )


class Narrative(Cited):
    id: Id
    name: Text
    text: Text = Field(description="The argument; verbatim where a passage is cited.")
    stance: Signed = Field(description="Where it pulls: -1 against, 1 for.")
    appeal: dict[str, Signed] = Field(
        default={}, description="To each concern: 1 lands, -1 backfires."
    )
    doubt: Unit = Field(
        default=0.15, description="How far each appeal may be off (standard deviation)."
    )
    familiar: Unit = Field(
        default=0.1, description="The share of the crowd that could raise it unprompted."
    )
    prompted_by: str | None = Field(
        default=None, description="A narrative that one must have met to think of this one."
    )
    wording: str | None = Field(
        default=None, description="Two wordings of one narrative are misjudged independently."
    )
    draw: Draw = None


class Play(Table):
    move: PlaybookMove = Field(description="post, reply, quote, repost, like, wait or leak.")
    serves: dict[str, Unit] = Field(
        description="How well the move meets each drive, or each agent that you add."
    )
    narrative: str | None = Field(default=None, description="What a post, reply or quote argues.")
    line: str = Field(default="", description="Its words; the narrative's text if left out.")


class Principal(Cited):
    id: Id
    name: Text
    kind: Literal["person", "organization", "group"] = "organization"
    persona: str = Field(default="", description="Who they are.")
    stance: Signed = Field(
        default=0, description="-1 against, 1 for. The first cite shows it best."
    )
    overruled: bool | None = Field(
        default=None, description="True once you have set the stance; it then cites no passage."
    )
    following: Unit = Field(default=0.02, description="The share of the crowd that follows them.")
    follows: tuple[str, ...] = Field(default=(), description="Principals whom they watch.")
    drives: dict[Drive, Unit] = Field(
        default={"persuade": 0.5, "defend": 0.5, "rally": 0.3, "caution": 0.5},
        description="Resting strength of persuade, defend, rally and caution.",
    )
    restraint: Unit = Field(
        default=0, description="The share of a strong urge to defend that they hold back."
    )
    playbook: tuple[Play, ...] = ()
    mind: dict[str, Any] | None = None
    """Plain tables, since only the keys that are given replace those of the standard society."""


class Post(Cited):
    author: str = Field(description="A principal's id.")
    narrative: str
    text: str = Field(default="", description="Its words; the narrative's text if left out.")
    platform: Platform = Field(default="microblog", description="microblog or forum.")
    round: int = Field(default=0, ge=0, description="When it appears, counted from 0.")


class Event(Cited):
    round: int = Field(ge=0, description="When the news breaks, counted from 0.")
    text: Text
    narrative: str = Field(description="The narrative that the news feeds.")
    reach: Unit = Field(
        default=0.1, description="The share of the crowd that hears it off the platforms."
    )


class Change(Table):
    round: int = Field(ge=0, description="When the change takes effect, counted from 0.")
    settings: dict[str, float] = Field(description="The settings that change.")

    _settings_exist = field_validator("settings", mode="before")(_some_settings)


class Told(Table):
    round: int = Field(ge=0, description="When they are told, counted from 0.")
    by: str | None = Field(default=None, description="The principal who tells them.")
    to: tuple[str, ...] = Field(min_length=1, description="The principals who are told.")


class Secret(Cited):
    narrative: str = Field(description="The narrative whose text is the secret.")
    known_to: tuple[str, ...] = Field(default=(), description="Principals who know from the start.")
    embargo: int | None = Field(
        default=None, ge=0, description="The round in which it becomes news, unless it already has."
    )
    reach: Unit = Field(
        default=0.3, description="The share of the crowd that hears it off the platforms."
    )
    giveaways: tuple[Text, ...] = Field(default=(), description="Words that alone give it away.")
    also_in: tuple[str, ...] = Field(
        default=(), description="Other narratives that tell it, in other words."
    )
    told: tuple[Told, ...] = ()


class Leak(Table):
    secret: str = Field(description="The narrative of the secret that gets out.")
    round: int = Field(ge=0, description="When it gets out, counted from 0.")
    by: str | None = Field(default=None, description="The principal who lets it out.")
    to: tuple[str, ...] = Field(
        default=(), description="Principals who are told in private. With none, it is published."
    )


class Promise(Table):
    id: Annotated[Id, Field(max_length=60)]
    by: str = Field(description="The principal who makes the promise.")
    text: Text = Field(description="The promise, word for word.")
    round: int = Field(default=0, ge=0, description="When it is made, counted from 0.")
    due: int = Field(ge=0, description="The round in which it comes due.")
    kept: Unit | None = Field(default=None, description="The chance that it is kept.")
    discloses: str | None = Field(
        default=None, description="A secret: the promise is kept if they have published it by then."
    )
    stake: Unit = Field(default=0.5, description="How much it matters to people (assumed).")
    concerns: tuple[str, ...] = Field(
        default=(), description="The concerns that it touches; all of them if left out."
    )
    reach: Unit = Field(
        default=0.3,
        description="The share of the crowd that hears how it ended, off the platforms.",
    )


class Appraisal(Table):
    """How people take a text."""

    stance: Signed = Field(default=1, description="Where it means to pull: -1 against, 1 for.")
    appeal: dict[str, Signed] = Field(description="To each concern: 1 lands, -1 backfires.")
    doubt: Unit = Field(
        default=0.15, description="How far each appeal may be off (standard deviation)."
    )
    judged: str = Field(
        default="", description="A digest of what a model judged. Empty keeps your own figures."
    )


class Sentence(Table):
    text: Text = Field(description="One sentence of the statement, word for word.")
    reads_as: tuple[str, ...] = Field(default=(), description="What the sentence does.")
    effect: Signed = Field(default=0, description="1 wins people over, -1 puts them off.")


class Objection(Table):
    sentence: Text = Field(description="The words of the statement that draw it.")
    name: Text
    text: Text = Field(description="What people say against those words.")
    appeal: dict[str, Signed] = Field(description="To each concern: 1 lands, -1 backfires.")
    familiar: Unit = Field(
        default=0.5, description="The share of the statement's readers who could think of it."
    )


class StatementAppraisal(Appraisal):
    sentences: tuple[Sentence, ...] = ()
    objections: tuple[Objection, ...] = ()


class News(Table):
    round: int = Field(ge=0, description="When the news breaks, counted from 0.")
    text: Text
    reach: Unit = Field(
        default=0.3, description="The share of the crowd that hears it off the platforms."
    )
    appraisal: Appraisal | None = None


class Arm(Table):
    """One option to compare with the baseline. `None` is for a model or a rule to fill in."""

    name: Id
    text: str = Field(default="", description="The statement, word for word. It may be empty.")
    speaker: str | None = Field(default=None, description="The id of the principal who says it.")
    platform: Literal[Platform, "both"] = Field(
        default="both", description="microblog, forum or both."
    )
    round: int | None = Field(
        default=None, ge=0, description="When the statement and settings arrive, counted from 0."
    )
    reach: Unit = Field(
        default=0.3, description="The share of the crowd that hears it off the platforms."
    )
    settings: dict[str, float] = Field(default={}, description="Settings that this arm changes.")
    draw: Draw = None
    appraisal: StatementAppraisal | None = None
    news: tuple[News, ...] = ()
    leaks: Annotated[tuple[Leak, ...], _IF_ANY] = ()
    promises: Annotated[tuple[Promise, ...], _IF_ANY] = ()

    _settings_exist = field_validator("settings", mode="before")(_some_settings)


class Split(Table):
    names: tuple[Text, ...] = Field(
        min_length=1, description="The names of someone who was wrongly taken for another."
    )


class Network(Table):
    file: Text = Field(
        description="An edge list in this folder. Once it is read, the study's copy of the graph."
    )
    groups: str | None = Field(default=None, description="A file of accounts and their segments.")
    direction: Literal["forward", "backward", "mutual"] | None = Field(
        default=None, description="forward (the first follows the second), backward or mutual."
    )
    source: str = Field(default="", description="What the report calls the graph.")
    packed: Annotated[str | None, _IF_ANY] = None
    """The graph itself, in the scenario of a run, which may be far from the file."""


class Constant(Table):
    name: str = Field(description="A constant of the platforms' mechanism.")
    narrowed: bool = Field(default=True, description="Whether the data told much about it.")
    draws: tuple[Annotated[float, Field(gt=0, le=1e6)], ...] = Field(
        min_length=1, description="Its value in each draw; the constants' lists go together."
    )

    @field_validator("name")
    @classmethod
    def _exists(cls, name: str) -> str:
        if name not in Mechanism._fields:
            raise ValueError(f"should name a constant ({suggestion(name, Mechanism._fields)})")
        return name


class Priors(Table):
    source: str = Field(default="", description="The history that the constants were fitted on.")
    credit: str = Field(default="", description="Who gathered it, and its licence.")
    cascades: int = Field(default=0, ge=0, description="How many cascades it held.")
    constants: tuple[Constant, ...] = ()

    @field_validator("constants")
    @classmethod
    def _go_together(cls, constants: tuple[Constant, ...]) -> tuple[Constant, ...]:
        if len({constant.name for constant in constants}) < len(constants):
            raise ValueError("should name each constant once")
        if len({len(constant.draws) for constant in constants}) > 1:
            raise ValueError("should give each constant the same number of draws")
        return constants


class Weighing(Table):
    """Trial runs of the first hours, each with its own draw of the assumptions."""

    judged: str = Field(description="A digest of what was tried. After an edit it is done again.")
    tried: int = Field(ge=1, description="Draws of the assumptions that were tried.")
    fewest: float = Field(ge=0, description="Posts in the quietest trial, for this audience.")
    most: float = Field(ge=0, description="Posts in the busiest.")
    kept: tuple[Annotated[int, Field(ge=0)], ...] = Field(
        min_length=1, description="The trials that came close, each as often as its weight."
    )


class Observed(Table):
    source: str = Field(default="", description="Where the posts so far were read from.")
    minutes: float = Field(gt=0, le=1e9, description="From the first post to the latest.")
    posts: tuple[Annotated[int, Field(ge=0, le=10**12)], ...] = Field(
        min_length=1, max_length=100, description="Posts in each equal part of that time."
    )
    audience: int | None = Field(
        default=None, ge=1, le=10**12, description="The real people for whom the crowd stands."
    )
    weighing: Weighing | None = None


class PastTests(Table):
    """The record of the tests to which each `draw` was fitted."""

    name: Text = Field(description="The file that they came from.")
    tests: int = Field(ge=1, description="How many tests it holds.")
    digest: str = Field(description="A digest of those tests.")
    usual: float | None = Field(
        default=None, description="The score that counts as a draw of 1: the narratives' mean."
    )


class Scenario(Table):
    format: Literal[1] = 1
    question: Text
    language: Language = Field(default="en", description="The report's language: en or zh.")
    proposal: Text = Field(description='To "support" is to be in favour of this.')
    proposal_cites: tuple[str, ...] = Field(
        default=(), description="Passages that state the proposal."
    )
    voice: Voice = Field(
        default="playbook", description="What drives the principals: playbook, or live for a model."
    )
    size: Size = Size()
    clock: Clock = Clock()
    settings: Settings = Settings()
    concerns: tuple[Concern, ...] = ()
    segments: tuple[Segment, ...] = Field(min_length=1, max_length=1000)
    narratives: tuple[Narrative, ...] = Field(min_length=1, max_length=1000)
    principals: tuple[Principal, ...] = ()
    posts: tuple[Post, ...] = ()
    events: tuple[Event, ...] = ()
    changes: tuple[Change, ...] = ()
    secrets: Annotated[tuple[Secret, ...], _IF_ANY] = ()
    promises: Annotated[tuple[Promise, ...], _IF_ANY] = ()
    past_tests: Annotated[PastTests | None, _IF_ANY] = None
    splits: tuple[Split, ...] = ()
    arms: tuple[Arm, ...] = ()
    network: Annotated[Network | None, _IF_ANY] = None
    observed: Annotated[Observed | None, _IF_ANY] = None
    priors: Annotated[Priors | None, _IF_ANY] = None
    """`None` stands for those that ship with Folkmoot."""

    @model_validator(mode="after")
    def _tables_agree(self) -> Self:
        if faults := list(broken_references(self.model_dump())):
            raise ValueError(
                "; ".join(f"{'.'.join(map(str, place))}: {fault}" for place, fault in faults)
            )
        return self
