"""Which way a piece of news pulls, and whom it reaches.

A chat model is asked which side the news helps. The encoders can tell only good news from bad.
"""

import numpy as np

from folkmoot.casting.catalogue import Words
from folkmoot.casting.rating import entry_of, fit_to_concerns
from folkmoot.casting.segments import OWED
from folkmoot.core.errors import ModelError
from folkmoot.core.roles.appraiser import Draft
from folkmoot.core.tasks import Backend
from folkmoot.worlds.platforms.scenario import Appraisal, Scenario

# All assumed.
_HEARING = 0.3
"""The appeal of news to a concern that it does not touch."""
_TOUCHED, _ONE_SIDED = 0.35, 0.5
_BESIDE_THE_POINT = (0.15, 0.3)  # cosines
_DOUBT = 0.2
_BLAMES_THE_MEASURE = Words(
    r"because|blam|due to|as a result|since|after the|plan|scheme|policy|project|proposal|charge|"
    r"ban\b|tax|rule|trial|因|导致|造成|以来|实施|方案|政策|新规|收费|试点"
)


def appraise_news(text: str, scenario: Scenario, backend: Backend) -> Appraisal:
    concerns = [entry_of(concern) for concern in scenario.concerns]
    fit = fit_to_concerns(backend.judge, [text], concerns, scenario.language).mean(axis=0)[0]
    touched = {concern.id: float(own) for concern, own in zip(concerns, fit, strict=True)}
    stance = _stance(text, scenario, backend, touched)
    if stance is None:
        raise ModelError(
            f'{backend.spec} could not judge the news "{text}". Choose a more capable model, '
            "or --model local."
        )
    return Appraisal(
        stance=round(stance, 2) + 0.0,
        appeal={key: round(_HEARING + (1 - _HEARING) * own, 2) for key, own in touched.items()},
        doubt=_DOUBT,
    )


def _stance(
    text: str, scenario: Scenario, backend: Backend, touched: dict[str, float]
) -> float | None:
    if backend.writer or backend.appraiser is None:
        (verdict,) = backend.judge.judge_stance([(text, scenario.proposal)])
        return verdict.lean if verdict else None
    (reading,) = backend.appraiser.read_draft(
        Draft((text,), scenario.proposal, (), scenario.language)
    )
    if reading is None:
        return None
    shows_the_need = reading.tidings < 0 and _shows_the_need(text, scenario, touched)
    pull = -reading.tidings if shows_the_need else reading.tidings
    is_at_stake = max(touched.values()) >= _TOUCHED
    return float(pull if is_at_stake else pull * _bearing(text, scenario, backend))


def _bearing(text: str, scenario: Scenario, backend: Backend) -> float:
    """From 0 to 1. Fine weather is good news, and beside the point."""
    matter = [scenario.proposal, *(narrative.text for narrative in scenario.narratives)]
    closeness = (backend.judge.embed(matter) @ backend.judge.embed([text])[0]).max()
    return float(np.interp(closeness, _BESIDE_THE_POINT, (0, 1)))


def _shows_the_need(text: str, scenario: Scenario, touched: dict[str, float]) -> bool:
    """A death at a crossing is bad news, and an argument for the speed limit."""
    concern = max(touched, key=touched.__getitem__)
    if touched[concern] < _TOUCHED or set(OWED) <= set(touched) or _BLAMES_THE_MEASURE.find(text):
        return False
    pulls = np.array([s.leaning * s.concerns.get(concern, 0) for s in scenario.segments])
    return bool(pulls.sum() > _ONE_SIDED * np.abs(pulls).sum())
