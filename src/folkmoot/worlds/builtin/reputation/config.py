"""The reputation game's parameters. Those in capitals keep AgentSociety's spelling."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

Norm = Literal["stern_judging", "simple_standing", "shunning", "image_score"]
Strategy = Literal["defector", "paradoxical", "discriminator", "cooperator"]

NORMS: dict[Norm, str] = {
    "stern_judging": "GBBG",
    "simple_standing": "GBGG",
    "shunning": "GBBB",
    "image_score": "GBGB",
}
"""The donor's new reputation if it helps the good, refuses them, helps the bad, refuses them."""

STRATEGIES: tuple[Strategy, ...] = ("defector", "paradoxical", "discriminator", "cooperator")
"""In the order of the kernel's codes."""

_SYNONYMS = {
    "stern_judging": "stern judging sj kandori l6 严厉评判",
    "simple_standing": "standing ss sugden l3 简单声望",
    "shunning": "shun sh 回避",
    "image_score": "image_scoring image scoring is 形象评分",
    "defector": "alld all_d always_defect 背叛者",
    "cooperator": "allc all_c always_cooperate 合作者",
    "discriminator": "disc 区分者",
    "paradoxical": "pdisc paradoxical_discriminator 反向区分者",
    "public": "公开",
    "private": "私下",
}
_NAMES = {
    word.replace("_", ""): name
    for name, words in _SYNONYMS.items()
    for word in (name, *words.split())
}
_EVOLUTION = ("selection_strength", "mutation_rate", "revisions", "payoff_memory")
_MOST_PRIVATE = 5_000


def _named(given: object) -> object:
    if not isinstance(given, str):
        return given
    return _NAMES.get(re.sub(r"[\s_-]", "", given.lower()), given)


Chance = Annotated[float, Field(ge=0, le=1)]


class ReputationGameConfig(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    Z: int = Field(default=5, ge=2, le=1_000_000, description="Players.")
    BENEFIT: float = Field(default=5, ge=0, description="What help gives the recipient.")
    COST: float = Field(default=1, ge=0, description="What help costs the donor.")
    norm_type: Annotated[Norm, BeforeValidator(_named)] = Field(
        default="stern_judging", description="How a donor is judged."
    )
    seed: int | None = Field(default=None, description="Mixed into the run's own seed.")
    assessment: Annotated[Literal["public", "private"], BeforeValidator(_named)] = Field(
        default="public", description="One shared reputation each, or a view for each observer."
    )
    execution_error: Chance = Field(default=0, description="The chance that help fails.")
    assessment_error: Chance = Field(default=0, description="The chance that a verdict flips.")
    perception_error: Chance = Field(
        default=0, description="The chance that a donor misreads the recipient."
    )
    initial_good: Chance = Field(default=0.5, description="The chance of starting as good.")
    pairing: Literal["ring", "random"] = Field(
        default="ring", description="Each gives and receives once a step, or pairs are drawn anew."
    )
    others: Annotated[Literal[Strategy, "mixed", "passive"], BeforeValidator(_named)] = Field(
        default="discriminator", description="The strategy of the seats that no agent takes."
    )
    burn_in: float = Field(
        default=0.25, ge=0, lt=1, description="The share of the steps that the means leave out."
    )
    evolve: bool = Field(
        default=False, description="Whether strategies change. Giving any of the next four sets it."
    )
    selection_strength: float = Field(default=1, ge=0, description="Of the Fermi rule.")
    mutation_rate: Chance = Field(
        default=0.01, description="The chance that a revision tries a strategy at random."
    )
    revisions: int = Field(default=1, ge=1, le=1_000_000, description="Revisions in each step.")
    payoff_memory: int = Field(
        default=50, ge=1, le=1_000_000, description="Steps over which payoffs are averaged."
    )

    def idle_settings(self) -> list[str]:
        """Those of evolution that were changed, though it is off."""
        fields = type(self).model_fields
        changed = [name for name in _EVOLUTION if getattr(self, name) != fields[name].default]
        return [] if self.evolve else changed

    @model_validator(mode="before")
    @classmethod
    def _read(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        known = {name.lower(): name for name in cls.model_fields}
        unknown = []
        for name in (name for name in given if name not in cls.model_fields):
            near = get_close_matches(str(name).lower(), known, n=1)
            mend = f"Did you mean {known[near[0]]}?" if near else "Remove it."
            unknown.append(f"{name} is no parameter of the reputation game. {mend}")
        if unknown:
            raise ValueError(" ".join(unknown))
        return {"evolve": True, **given} if any(name in given for name in _EVOLUTION) else given

    @model_validator(mode="after")
    def _views_fit(self) -> Self:
        if self.assessment == "private" and self.Z > _MOST_PRIVATE:
            raise ValueError(
                f"private assessment keeps Z × Z views, and Z is {self.Z:,}. "
                f"Give at most {_MOST_PRIVATE:,}, or assess in public."
            )
        return self
