"""What the panel gives. In JSON the names are in camelCase, as SocialGuessSkills spells them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, JsonValue
from pydantic.alias_generators import to_camel

from folkmoot.core.language import Language

EXPERTS = ("systems", "econ", "socio", "governance", "culture", "risk", "validation")
EXPERT_LISTS = ("evidence", "risks", "suggestions", "falsifiable")
"""The fields of an `ExpertOutput` that list texts."""

Layer = Literal[
    "overall",
    "workflow",
    "institutions",
    "governance",
    "culture",
    "innovation",
    "risks",
    "metrics",
    "optimization",
]
Severity = Literal["low", "medium", "high"]
Direction = Literal["higher", "lower", "above", "below"]
"""The treatment is `higher` or `lower` than the control by more than the threshold; or, with one
arm, the metric itself is `above` or `below` it."""
Verdict = Literal["holds", "fails", "inconclusive", "assumed", "untestable"]
Part = Literal["assumptions", "constraints", "goals"]


class Shape(BaseModel):
    model_config = ConfigDict(
        frozen=True, alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True
    )


class Hypothesis(Shape):
    assumptions: list[str]
    constraints: list[str] = []
    goals: list[str]


class ExpertOutput(Shape):
    agent_type: str
    conclusion: str
    evidence: list[str]
    risks: list[str]
    suggestions: list[str]
    falsifiable: list[str]
    entries: list[str] = []
    """The ids of the library's entries that it drew on."""
    frame: dict[str, str | None] = {}
    """For each duty and question of its prompt, the entry that came nearest to it, if any did."""
    by: Literal["library", "model", "mock"] = "library"
    iteration: int = 1
    """The last in which it was asked."""


class Roll(Shape):
    """The roll call on the motion that settles a conflict."""

    motion: str
    mover: str
    seconder: str
    ballots: dict[str, Literal["aye", "nay", "abstain"]]
    weights: dict[str, float]
    aye: float
    nay: float
    carried: bool


class Conflict(Shape):
    type: str
    """logical, priority, risk_amplification, failed_claim, or the name of a user's rule."""
    description: str
    severity: Severity
    resolution: str
    involved_agents: list[str]
    iteration: int = 1
    """In which it was found."""
    open: bool = False
    """Whether the panel ended before it was settled and its experts had answered."""
    vote: Roll | None = None
    claim: str | None = None
    """The id of the claim that failed."""


class Structure(Shape):
    overall: list[str]
    workflow: list[str]
    institutions: list[str]
    governance: list[str]
    culture: list[str]
    innovation: list[str]
    risks: list[str]
    metrics: list[str]
    optimization: list[str]


class Interval(Shape):
    mean: float
    low: float
    high: float


class Input(Shape):
    """A parameter of a claim's world, and where its value came from."""

    name: str
    value: JsonValue
    origin: Literal["stated", "worded", "assumed", "claim"]
    words: list[str] = []
    """The hypothesis's, unless the value is assumed or is the claim's own."""


class Trial(Shape):
    """All that is frozen before a claim runs."""

    world: str
    arms: dict[str, dict[str, JsonValue]]
    """`control` and perhaps `treatment`, each with every value that the panel set."""
    metric: str
    direction: Direction
    threshold: float
    relative: bool = False
    """Whether the threshold is a share of the control's mean."""
    steps: int
    repeats: int
    seed: int


class Claim(Shape):
    id: str
    text: str
    agent_type: str
    """The expert who made it, or `user`."""
    kind: Literal["claim", "counterfactual"] = "claim"
    entry: str | None = None
    iteration: int = 1
    trial: Trial | None = None
    digest: str | None = None
    """Of the text and the trial, taken before any run."""
    inputs: list[Input] = []
    verdict: Verdict
    """`holds` is "in this model", and `assumed` is "by construction"."""
    reason: str
    arms: dict[str, Interval] = {}
    """The metric in each arm, with the 5th and 95th percentiles of the runs."""
    effect: Interval | None = None
    """What was set against the threshold, with a 95% interval of its mean."""
    withdrawn: bool = False
    """It failed, and its expert has since revised."""


class Figure(Shape):
    name: str
    label: str
    value: float
    shown: str
    origin: Literal["stated", "worded", "assumed"]
    """`worded`: the hypothesis gives words and no number, so the size is assumed."""
    words: str = ""


class Feature(Shape):
    name: str
    label: str
    present: bool
    """False where the hypothesis denies it."""
    part: Part
    words: str


class HypothesisReading(Shape):
    figures: list[Figure]
    features: list[Feature]
    missing: list[str]
    """What a complete hypothesis would also say."""
    unmatched: list[str]
    """Sentences about which the library has nothing."""


class Source(Shape):
    title: str
    url: str = ""


class EntryUse(Shape):
    id: str
    agent_type: str
    kind: Literal["mechanism", "case"]
    name: str
    finding: str
    layer: Layer
    source: Source | None
    """`None` is general knowledge."""
    matched: list[str]
    """The sentences of the hypothesis that called for it."""
    status: Literal["stands", "revised", "overruled"] = "stands"


class Gap(Shape):
    """An expert who failed."""

    agent_type: str
    reason: str


class Metadata(Shape):
    iterations: int
    confidence: float
    generated_at: str
    asked: list[list[str]]
    """The experts who were asked in each iteration."""
    confidence_terms: dict[str, float]
    """The factors whose product is the confidence."""
    gaps: list[Gap] = []
    language: Language
    model: str
    mock: bool
    seed: int
    library_version: str
    calls: int = 0
    """Of a chat model, not counting those that the ledger answered."""
    notes: list[str] = []


class PanelModel(Shape):
    format: Literal[1] = 1
    hypothesis: Hypothesis
    agent_outputs: list[ExpertOutput]
    conflicts: list[Conflict]
    structure: Structure
    metadata: Metadata
    reading: HypothesisReading
    claims: list[Claim]
    library: list[EntryUse]


class Checks(Shape):
    has_all_agents: bool
    has_structure: bool
    has_hypothesis: bool
    has_metadata: bool
    agent_types_are_valid: bool


class ModelValidation(Shape):
    is_valid: bool
    checks: Checks
    issues: list[str]
    warnings: list[str]
