"""Small whole studies on the scripted server."""

import json

import folkmoot
from tests.commands.driving import ARTICLE, QUESTION

MODEL = "openai:scripted"
APOLOGY = "We got this wrong, and we are sorry. Every trader will be repaid in full."
SMALL = {"crowd": 200, "rounds": 4, "repeats": 2, "workers": 1}
# Every stage has work, and there are over 137 calls.
LIVE = SMALL | {"rounds": 12, "voice": "live"}


def options(out, size=LIVE, **more):
    return (
        {"ask": QUESTION, "out": out, "model": MODEL, "variants": {"sorry": APOLOGY}} | size | more
    )


def run(out, size=LIVE, **more):
    return folkmoot.run(ARTICLE, **options(out, size, **more))


def dry_run(out, size=LIVE, **more):
    return folkmoot.dry_run(ARTICLE, **options(out, size, **more))


def arguments(out, *more, size=LIVE):
    """The same study, for the command line."""
    sizes = [word for name, value in size.items() for word in (f"--{name}", value)]
    fixed = ("--ask", QUESTION, "--model", MODEL, "--variant", f"sorry={APOLOGY}")
    return ("run", ARTICLE, "--out", out, *fixed, *sizes, *more)


def findings(folder):
    """All that a study found, without what it took."""
    results = json.loads((folder / "results.json").read_bytes())
    return results | {"usage": results["usage"]["failed_calls"], "seconds": None}


def bought(server):
    """The requests that were answered, whatever room they were given."""
    return [(call.instructions, call.prompt, call.body["seed"]) for call in server.answered]
