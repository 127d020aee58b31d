"""The stylist's task, by local encoders."""

from collections.abc import Sequence

import numpy as np

from folkmoot.core.roles.stylist import Styles
from folkmoot.models.local import methods
from folkmoot.models.local.judge import VECTOR_WIDTH, LocalJudge


class LocalStylist:
    """Unless `thorough`, it needs only the small encoder, which is all that a chat model has."""

    def __init__(self, judge: LocalJudge, *, thorough: bool) -> None:
        self._judge = judge
        self._methods = (methods.STYLE, methods.FINER_STYLE) if thorough else (methods.STYLE,)

    def read_styles(self, texts: Sequence[str]) -> Styles:
        states = tuple(self._judge.read_states(method, texts) for method in self._methods)
        last = states[0][:, -VECTOR_WIDTH:]
        return Styles(last / np.linalg.norm(last, axis=1, keepdims=True), states)
