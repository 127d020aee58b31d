"""How often casting finds an actor and gives it the side that a reader would.

    python benchmarks/casting.py [STORIES.toml] [--model local]

The default stories were written apart from the rules. Do not tune on them.
"""

import argparse
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

import folkmoot
from folkmoot.core.graph import CLEAR_SIDE

STORIES = Path(__file__).parent / "labelled" / "casting.toml"


def cast_of(story, model):
    with tempfile.TemporaryDirectory() as scratch:
        file, out = Path(scratch, "story.txt"), Path(scratch, "study")
        file.write_text(story["text"], encoding="utf-8")
        small = {"crowd": 100, "rounds": 1, "repeats": 1, "workers": 1}
        folkmoot.run(file, ask=story["question"], out=out, model=model, **small)
        return folkmoot.cast(out)


def outcome(cast, name, expected):
    stance = next((p.stance for p in cast.principals if name in p.name and not p.assumed), None)
    if stance is None:
        return "not cast"
    side = 0 if abs(stance) < CLEAR_SIDE else 1 if stance > 0 else -1
    if side == expected:
        return "right"
    return (
        "opposite side" if side * expected < 0 else "side missed" if expected else "side invented"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("stories", nargs="?", type=Path, default=STORIES)
    parser.add_argument("--model", default="local")
    arguments = parser.parse_args()
    counts = Counter()
    for story in tomllib.loads(arguments.stories.read_text(encoding="utf-8"))["stories"]:
        cast = cast_of(story, arguments.model)
        leanings = ", ".join(f"{s.name} {s.leaning:+.1f}" for s in cast.segments)
        print(f"{story['id']}: {cast.proposal}: {leanings}")
        for name, expected in story["sides"].items():
            counts[found := outcome(cast, name, expected)] += 1
            if found != "right":
                print(f"{story['id']}: {name}: {found}")
    for found, count in counts.most_common():
        print(f"{found:16}{count:4} of {counts.total()}")


if __name__ == "__main__":
    main()
