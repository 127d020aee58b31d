"""Indirect reciprocity among discriminators, with shared or private reputations."""

from typing import Literal

import numpy as np

from folkmoot.modules import EnvBase, tool

Norm = Literal["stern_judging", "simple_standing", "shunning", "image_scoring"]
# Whether it is good to help the good, refuse the good, help the bad, and refuse the bad.
NORMS = {
    "stern_judging": (True, False, False, True),
    "simple_standing": (True, False, True, True),
    "shunning": (True, False, False, False),
    "image_scoring": (True, False, True, False),
}


class GossipEnv(EnvBase):
    """Villagers help those whom they think good, and judge each other by a norm."""

    def __init__(
        self,
        norm: Norm = "stern_judging",
        views: Literal["public", "private"] = "public",
        people: int = 50,
        slip: float = 0.02,
        misjudging: float = 0.02,
        burn_in: int = 100,
    ):
        super().__init__()
        self.verdicts = np.array(NORMS[norm]).reshape(2, 2)
        self.people, self.slip, self.misjudging, self.burn_in = people, slip, misjudging, burn_in
        self.judges = people if views == "private" else 1
        self.helping, self.goodness = [], []

    async def init(self, start):
        self.good = self.random.random((self.judges, self.people)) < 0.5

    @tool(readonly=True, kind="observe")
    def get_good_share(self) -> dict:
        """The share of views that are good."""
        return {"good_share": float(self.good.mean())}

    async def step(self, tick, t):
        ring = self.random.permutation(self.people)
        works = self.random.random(self.people) >= self.slip
        errs = self.random.random((self.people, self.judges)) < self.misjudging
        helped = 0
        for turn, (donor, recipient) in enumerate(zip(ring, np.roll(ring, 1), strict=True)):
            helps = bool(self.good[donor % self.judges, recipient] and works[turn])
            to_the_good, to_the_bad = self.verdicts[:, int(not helps)]
            verdict = np.where(self.good[:, recipient], to_the_good, to_the_bad)
            self.good[:, donor] = verdict ^ errs[turn]
            helped += helps
        self.helping.append(helped / self.people)
        self.goodness.append(self.good.mean())

    def metrics(self):
        settled = slice(min(self.burn_in, len(self.helping) // 2), None)
        return {
            "cooperation": np.mean(self.helping[settled]),
            "good_share": np.mean(self.goodness[settled]),
        }
