"""Cascades from a plain branching process, post by post."""

import numpy as np


def cascades(count, *, seed=0, audience=6, delay=10, branching=0.5):
    random = np.random.default_rng(seed)
    made = []
    for number in range(count):
        fresh = delay * random.lognormal(0, 0.7)
        times = [0.0]
        for place, time in enumerate(times):
            mean = branching if place else audience * random.lognormal(0, 0.7)
            times += (time + fresh * random.pareto(0.8, random.poisson(mean))).round(2).tolist()
        made.append({"id": f"{seed}-{number}", "times": sorted(times)})
    return made


def early(case, minutes=60):
    return case | {"times": [time for time in case["times"] if time <= minutes]}


def count(case, minutes=1440):
    return len(early(case, minutes)["times"])


class Notes:
    def __init__(self):
        self.said = []
        self.note = self.said.append

    def advance(self, task, done, total):
        pass
