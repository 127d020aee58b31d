"""The full crowd step against a simpler reference model in Mesa, on one core.

    python benchmarks/crowd_step.py [--agents 10000]

An agent-step is one active agent ranking a feed and reacting to it. Building the network and
compiling are left out on both sides. Each side gets the best of three passes, taken in turns and
timed by the processor's clock. Exits with 1 if the ratio is below 10.
"""

import argparse
import itertools
import math
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import mesa

from folkmoot.worlds.platforms.kernel.rounds import play_rounds
from folkmoot.worlds.platforms.scenario_file import adjust, load_scenario
from folkmoot.worlds.platforms.staging import stage

EXAMPLE = Path(__file__).parents[1] / "examples" / "hand_written" / "scenario.toml"
PASSES = 3
MESA_ROUNDS = 8
NEEDED = 10


@dataclass(slots=True)
class Post:
    opinion: float
    round: int
    likes: int = 0
    standing: float = 0.0


class Reader(mesa.Agent):
    """Ranks the latest posts of 20 followed and 10 random others, and reads the top five."""

    def __init__(self, model):
        super().__init__(model)
        self.opinion = self.random.uniform(-1, 1)
        self.latest = Post(self.opinion, 0)
        self.follows = []

    def step(self):
        random, now, opinion = self.random, self.model.steps, self.opinion

        def score(post):
            return post.standing - 0.15 * abs(opinion - post.opinion)

        authors = self.follows + random.choices(self.model.readers, k=10)
        for post in sorted([author.latest for author in authors], key=score)[-5:]:
            gap = post.opinion - self.opinion
            if random.random() < 0.5 * (1 - abs(gap) / 2):
                post.likes += 1
            self.opinion += 0.02 * gap
        if random.random() < 0.1:
            self.latest = Post(self.opinion, now)


class Reference(mesa.Model):
    """One platform and two moves. It has no segments, narratives, threads, trends or tallies."""

    def __init__(self, agents):
        super().__init__(rng=0)
        self.readers = list(Reader.create_agents(self, agents))
        fame = list(itertools.accumulate(self.random.paretovariate(1.5) for _ in range(agents)))
        for reader in self.readers:
            reader.follows = self.random.choices(self.readers, cum_weights=fame, k=20)

    def step(self):
        # Recency and popularity are the same for every reader, so they are scored once a round.
        for reader in self.readers:
            post = reader.latest
            post.standing = 0.4 / (1 + self.steps - post.round) + 0.3 * math.log1p(post.likes)
        self.agents.shuffle_do("step")


def mesa_rate(agents):
    model = Reference(agents)
    started = time.process_time()
    for _ in range(MESA_ROUNDS):
        model.step()
    return agents * MESA_ROUNDS / (time.process_time() - started)


def folkmoot_rate(scenario):
    world = stage(scenario, repeat=0).world
    play_rounds(world, 0, 0, False)
    started = time.process_time()
    play_rounds(world, 0, scenario.size.rounds, False)
    seconds, steps = time.process_time() - started, world.tally.visits.sum()
    return steps / seconds, world.accounts.readings.sum() / steps


def engrossed(scenario):
    """The slowest case: nearly all that anyone reads is about the matter, and sways them."""
    segments = tuple(s.model_copy(update={"engagement": 1.0}) for s in scenario.segments)
    return scenario.model_copy(update={"segments": segments})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--agents", type=int, default=10_000)
    agents = parser.parse_args().agents
    scenario = adjust(load_scenario(EXAMPLE), {"crowd": agents}, {})

    passes = [
        (mesa_rate(agents), folkmoot_rate(scenario), folkmoot_rate(engrossed(scenario)))
        for _ in range(PASSES)
    ]
    theirs, usual, slowest = map(max, zip(*passes, strict=True))
    print(f"{agents:,} agents, one core, best of {PASSES}")
    print(f"{'':32}{'agent-steps/s':>14}{'ratio':>8}{'posts weighed a step':>22}")
    for name, (rate, read) in {
        f"Mesa {mesa.__version__}, reference model": (theirs, 5),
        "Folkmoot, full crowd step": usual,
        "Folkmoot, everyone engrossed": slowest,
    }.items():
        print(f"{name:32}{rate:>14,.0f}{rate / theirs:>8.1f}{read:>22.1f}")
    return 0 if usual[0] >= NEEDED * theirs else 1


if __name__ == "__main__":
    sys.exit(main())
