"""The appraiser's task, by local encoders. They name the acts, and word no objection."""

import numpy as np

from folkmoot.core.numerics.odds import logistic
from folkmoot.core.roles.appraiser import FITTED_ACTS, Draft, Reading
from folkmoot.models.local.fitted import load_head
from folkmoot.models.local.judge import LocalJudge


class LocalAppraiser:
    def __init__(self, judge: LocalJudge) -> None:
        self._judge = judge

    def read_draft(self, draft: Draft) -> list[Reading | None]:
        """The head has a part for each of two encoders, and their scores add up."""
        by_meaning = self._judge.embed(draft.parts) @ load_head("acts")["meaning"].T
        scores = np.array(self._judge.read_acts(draft.parts)) + by_meaning
        chances = logistic(scores[:, :-1])
        return [
            Reading(dict(zip(FITTED_ACTS, row, strict=True)), tidings=tidings)
            for row, tidings in zip(chances.tolist(), scores[:, -1].clip(-1, 1), strict=True)
        ]
