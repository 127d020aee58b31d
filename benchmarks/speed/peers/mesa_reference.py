"""The reference model in Mesa, as fast as we could write it with an object for each agent.

python mesa_reference.py AGENTS ROUNDS PASSES
"""

import gc
import itertools
import json
import math
import sys
import time

import mesa

FOLLOWS, STRANGERS, READ = 20, 10, 5


class Post:
    """An author's latest. It is overwritten, so followers can hold it and skip its author."""

    __slots__ = ("likes", "opinion", "round", "standing")

    def __init__(self, opinion):
        self.opinion, self.round, self.likes, self.standing = opinion, 0, 0, 0.0


class Reader(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.opinion = self.random.uniform(-1, 1)
        self.latest = Post(self.opinion)
        self.followed = []

    def step(self):
        model, opinion = self.model, self.opinion
        chance = model.random.random
        feed = self.followed + model.random.choices(model.posts, k=STRANGERS)
        feed.sort(key=lambda post: post.standing - 0.15 * abs(opinion - post.opinion))
        for post in feed[-READ:]:
            gap = post.opinion - opinion
            if chance() < 0.5 - 0.25 * abs(gap):
                post.likes += 1
            opinion += 0.02 * gap
        self.opinion = opinion
        if chance() < 0.1:
            post = self.latest
            post.opinion, post.round, post.likes, post.standing = opinion, model.steps, 0, 0.4


class Reference(mesa.Model):
    def __init__(self, agents):
        super().__init__(rng=0)
        readers = list(Reader.create_agents(self, agents))
        self.posts = [reader.latest for reader in readers]
        fame = list(itertools.accumulate(self.random.paretovariate(1.5) for _ in readers))
        for reader in readers:
            reader.followed = self.random.choices(self.posts, cum_weights=fame, k=FOLLOWS)

    def step(self):
        # Recency and popularity are the same for every reader, so they are scored once a round.
        now = self.steps
        for post in self.posts:
            post.standing = 0.4 / (1 + now - post.round) + 0.3 * math.log1p(post.likes)
        self.agents.do("step")


def timed(model, rounds):
    started = time.process_time()
    for _ in range(rounds):
        model.step()
    rate = len(model.agents) * rounds / (time.process_time() - started)
    return {"rate": rate, "follows": FOLLOWS, "read": READ, "version": mesa.__version__}


if __name__ == "__main__":
    agents, rounds, passes = map(int, sys.argv[1:])
    gc.disable()  # Stepping makes no cycles, so collecting would only slow it.
    model = Reference(agents)
    print(json.dumps([timed(model, rounds) for _ in range(passes)]))
