"""Drive the command line as a user does."""

import json
import os
from pathlib import Path

from tests.commands.forking import run_command

EXAMPLES = Path(__file__).parents[2] / "examples"
ARTICLE = EXAMPLES / "car_free_centre" / "article.md"
SCENARIO = EXAMPLES / "hand_written" / "scenario.toml"
QUESTION = "How will people react to the ban on private cars in the old town?"
SMALL = ("--crowd", 400, "--rounds", 12, "--repeats", 6, "--workers", 1)


def command(*arguments, status=0, environment=None):
    variables = os.environ | {"FOLKMOOT_MODEL": "mock"} | (environment or {})
    done = run_command([*map(str, arguments)], variables)
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def answer(*arguments, **options):
    return json.loads(command(*arguments, "--json", **options).stdout)


def study_arguments(out, *more):
    return ("run", ARTICLE, "--ask", QUESTION, "--out", out, *SMALL, *more)


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
