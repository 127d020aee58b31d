"""The names in a study folder. Nothing in it refers to where it lies, so it can be moved."""

from pathlib import Path

from folkmoot.core.errors import InputError

SCENARIO = "scenario.toml"
EVIDENCE = "evidence.db"
LEDGER = "ledger.db"
STUDY = "study.db"
INQUIRY = "inquiry.db"
CHAPTERS = "chapters.json"
RESULTS = "results.json"
MARKDOWN = "report.md"
HTML = "report.html"
ACTIONS = "actions"
CHARTS = "charts"
FOLLOWS = "follows"
# Only in the study of a world.
EXPERIMENT = "experiment.json"
RUN_TABLE = "runs.csv"
CURVE_TABLE = "curves.csv"
ANSWERS = "answers.jsonl"
STATES = "states"
WORLD_FILES = (EXPERIMENT, RUN_TABLE, CURVE_TABLE, ANSWERS)

NO_SCENARIO = (
    "This is a study of an init_config.json, and the command needs one of a scenario. Here you "
    "can cite and verify; to question the agents, add an ask or a questionnaire to steps.yaml."
)


def log_file(arm: str, repeat: int) -> str:
    return f"{ACTIONS}/{arm}-run-{repeat}.parquet"


def chart_file(name: str) -> str:
    return f"{CHARTS}/{name}.svg"


def existing_study(folder: Path) -> Path:
    """The study's database, for callers that must not create one."""
    path = folder / STUDY
    if not path.is_file() or not path.stat().st_size:
        raise InputError(
            f"{folder} holds no {STUDY}, so it is not a study. Give the folder that was "
            "named by --out."
        )
    return path
