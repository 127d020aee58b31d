"""The generated follow graph's shape at several sizes, and what staging a crowd costs.

python benchmarks/follow_graph.py EDGES GROUPS [PEOPLE ...]

The crowd's segments take the shares of the real graph's groups.
"""

import sys
import time

import numpy as np

from folkmoot.backtest.network.comparison import generated_ties, plain_crowd
from folkmoot.core.draws import Draws
from folkmoot.crowd.follows.edge_list import read_edge_list
from folkmoot.worlds.platforms.population import segment_starts
from folkmoot.worlds.platforms.staging import stage

MEASURES = ("gini", "clustering", "homophily", "assortativity", "mean_degree")


def main(edges: str, groups: str, *crowds: str) -> None:
    members = np.bincount(read_edge_list(edges, groups).groups)
    stage(plain_crowd(members), 0)  # Compiles, off the clock.
    print("people", "graphs", *MEASURES, "staging_cpu_s", sep="\t")
    for people in map(int, crowds or (1_000, 10_000, 100_000, 1_000_000)):
        sizes = np.diff(segment_starts(members / members.sum(), people))
        started = time.process_time()
        stage(plain_crowd(sizes), 0)
        seconds = time.process_time() - started
        repeats = min(40, max(3, 1_000_000 // people))
        graphs = [generated_ties(sizes, Draws(0, repeat)) for repeat in range(repeats)]
        means = (f"{np.mean([getattr(each, key) for each in graphs]):.3f}" for key in MEASURES)
        print(people, repeats, *means, f"{seconds:.3f}", sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
