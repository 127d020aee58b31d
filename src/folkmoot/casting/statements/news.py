"""Which way a piece of news pulls, and whom it reaches."""

import numpy as np

from folkmoot.casting.rating import entry_of, rate_arguments
from folkmoot.core.errors import ModelError
from folkmoot.core.tasks import Backend
from folkmoot.worlds.platforms.scenario import Appraisal, Scenario

_HEARING = 0.2
"""Assumed: the appeal of news to a concern that it does not touch."""


def appraise_news(text: str, scenario: Scenario, backend: Backend) -> Appraisal:
    (verdict,) = backend.judge.judge_stance([(text, scenario.proposal)])
    if verdict is None:
        raise ModelError(
            f'{backend.spec} could not judge the news "{text}". Choose a more capable model, '
            "or --model local."
        )
    concerns = [entry_of(concern) for concern in scenario.concerns]
    witnesses = rate_arguments(backend.judge, [text], concerns, scenario.language)[:, 0]
    appeal = _HEARING + (1 - _HEARING) * np.nanmean(witnesses, axis=0)
    return Appraisal(
        stance=round(verdict.lean, 2) + 0.0,
        appeal={c.id: round(float(value), 2) for c, value in zip(concerns, appeal, strict=True)},
    )
