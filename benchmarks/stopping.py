"""How often looking after each batch misleads: by the rule of --until, and by the plain t-test.

The runs' differences are drawn, not simulated, so that thousands of studies take seconds.
"""

import argparse

import numpy as np

from folkmoot.core.numerics.student import critical_t
from folkmoot.study.contrasts import FALSE_ALARM
from folkmoot.study.sequential import critical
from folkmoot.study.stopping import looks

SHAPES = {
    "normal": lambda random, size: random.standard_normal(size),
    "heavy tails (t, 3)": lambda random, size: random.standard_t(3, size),
    "skewed (exponential)": lambda random, size: random.exponential(size=size) - 1,
    "very skewed (lognormal)": lambda random, size: random.lognormal(size=size) - np.exp(0.5),
}
RULES = {
    "--until": lambda repeats: critical(repeats, FALSE_ALARM),
    "t-test at each look": lambda repeats: critical_t(repeats - 1, FALSE_ALARM),
}


def stops(differences, rule):
    """For each study, the first look whose interval leaves out zero; 0 if none does."""
    stopped = np.zeros(len(differences), dtype=int)
    for repeats in looks("decided", differences.shape[1]):
        seen = differences[:, :repeats]
        t = np.abs(seen.mean(axis=1)) / seen.std(axis=1, ddof=1) * np.sqrt(repeats)
        stopped[(stopped == 0) & (t > rule(repeats))] = repeats
    return stopped


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=10_000)
    studies, random = parser.parse_args().studies, np.random.default_rng(0)
    print("Equal arms: the studies that find a difference, with a cap of 100 and of 1,000")
    for shape, draw in SHAPES.items():
        drawn = draw(random, (studies, 1000))
        for name, rule in RULES.items():
            rates = [(stops(drawn[:, :cap], rule) > 0).mean() for cap in (100, 1000)]
            print(f"  {shape:24} {name:20} {rates[0]:6.1%} {rates[1]:6.1%}")
    print("A real lead, in standard deviations of a run: median repeats until it is found")
    for lead in (2, 1, 0.7, 0.3):
        stopped = stops(lead + random.standard_normal((studies, 1000)), RULES["--until"])
        print(f"  {lead:3} {np.median(np.where(stopped, stopped, 1000)):5.0f}")
    print("Width against the interval of fixed repeats")
    for repeats in (10, 30, 100, 1000):
        ours, plain = (rule(repeats) for rule in RULES.values())
        print(f"  {repeats:5} {ours / plain:.2f}")


if __name__ == "__main__":
    main()
