"""OASIS's Reddit platform, called directly: no model, no prompts and no channel.

python oasis_platform.py AGENTS ROUNDS PASSES
"""

import asyncio
import json
import random
import sys
import time
from contextlib import redirect_stdout
from importlib.metadata import version

READ = 5


def checked(reply):
    """The platform returns its errors, and a failed call would be timed as a quick one."""
    if not reply["success"]:
        raise RuntimeError(reply)
    return reply


async def timed(agents, rounds):
    from oasis.social_platform.platform import Platform

    platform = Platform(
        ":memory:", recsys_type="reddit", refresh_rec_post_count=READ, max_rec_post_len=4 * READ
    )
    for agent in range(agents):
        checked(await platform.sign_up(agent, (f"user{agent}", f"User {agent}", "A resident.")))
    for agent in range(0, agents, 10):
        checked(await platform.create_post(agent, f"Thought {agent} on closing the quay to cars."))
    liked, seconds = set(), 0.0
    for _ in range(rounds):
        await platform.update_rec_table()  # Its ranking, which is left off the clock.
        started = time.process_time()
        for agent in range(agents):
            feed = checked(await platform.refresh(agent))["posts"]
            like = random.choice([(agent, post["post_id"]) for post in feed])
            if like not in liked:
                checked(await platform.like_post(*like))
                liked.add(like)
        seconds += time.process_time() - started
    return {"rate": agents * rounds / seconds, "version": version("camel-oasis")}


if __name__ == "__main__":
    agents, rounds, passes = map(int, sys.argv[1:])
    random.seed(0)
    with redirect_stdout(sys.stderr):
        results = [asyncio.run(timed(agents, rounds)) for _ in range(passes)]
    print(json.dumps(results))
