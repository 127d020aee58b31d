"""Each stored format carries its version, and one from a newer Folkmoot is refused as such."""

import json
import re
import sqlite3
from contextlib import closing

import pyarrow.parquet as pq
import pytest

import folkmoot
from folkmoot.api.jobs.board import Jobs
from folkmoot.api.projects import exchanges
from folkmoot.api.projects.project import StudyProject
from folkmoot.social import Circle
from folkmoot.social.roster import Roster
from folkmoot.store.study import open_study
from folkmoot.study.actions import LoggedRun, file_digest
from folkmoot.study.runs import load_runs
from folkmoot.web.accounts import Accounts
from folkmoot.worlds.platforms.priors import load_priors


def project(stored):
    folder = next(stored.glob("home/server/projects/*/study")).parent
    return StudyProject(folder, Jobs(stored / "home/server/jobs"), None)


def run_again(stored):
    folkmoot.simulate(stored / "study/scenario.toml", out=stored / "study", workers=1)


def read_log(stored):
    with open_study(stored / "study/study.db") as store:
        LoggedRun(stored / "study", load_runs(store), folkmoot.actions(stored / "study").run)


def faults(folder):
    raise folkmoot.FolkmootError(folkmoot.verify(folder))


READERS = {
    "study/study.db": lambda s: folkmoot.cite(s / "study", "scn-size"),
    "study/evidence.db": lambda s: folkmoot.cast(s / "study"),
    "study/inquiry.db": lambda s: folkmoot.cite(s / "study", "int-0"),
    "study/ledger.db": run_again,
    "study/inputs.json": run_again,
    "study/settled.json": run_again,
    "study/chapters.json": run_again,
    "study/scenario.toml": lambda s: folkmoot.cast(s / "study"),
    "study/actions/*.parquet": read_log,
    "world/study.db": lambda s: faults(s / "world"),
    "home/social.db": lambda s: Circle(path=s / "home/social.db").export(),
    "home/social.roster.json": lambda s: Roster(s / "home/social.roster.json"),
    "home/server/accounts.db": lambda s: Accounts(s / "home/server"),
    "home/server/jobs/jobs.db": lambda s: project(s).job(),
    "home/server/projects/*/project.json": lambda s: project(s).commission,
    "home/server/projects/*/exchanges.db": lambda s: exchanges.history(project(s), None, 0, 1),
    "priors.json": lambda s: load_priors(s / "priors.json"),
    "minutes.json": lambda s: folkmoot.mind_debate(motion="Open", earlier=s / "minutes.json"),
    "society.yml": lambda s: folkmoot.load_society(s / "society.yml"),
}


def make_newer(path):
    if path.suffix == ".db":
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    elif path.suffix == ".parquet":
        table = pq.read_table(path)
        pq.write_table(table.replace_schema_metadata({"folkmoot.format": "99"}), path)
        with closing(sqlite3.connect(path.parents[1] / "study.db")) as database, database:
            file = f"actions/{path.name}"
            database.execute("UPDATE logs SET digest = ? WHERE file = ?", (file_digest(path), file))
    else:
        text, found = re.subn(
            r'(\bformat"? ?[:=] ?)\d+', r"\g<1>99", path.read_text("utf-8"), count=1
        )
        assert found
        path.write_text(text, "utf-8")


@pytest.mark.parametrize("files", READERS)
def test_a_newer_format_is_refused_and_left_as_it_is(stored, files):
    paths = list(stored.glob(files))
    assert paths
    for path in paths:
        make_newer(path)
    before = [path.read_bytes() for path in paths]
    with pytest.raises(folkmoot.FolkmootError, match=r"[Uu]pgrade"):
        READERS[files](stored)
    assert [path.read_bytes() for path in paths] == before


def test_every_json_file_has_its_format(stored):
    found = {path: json.loads(path.read_bytes()) for path in stored.rglob("*.json")}
    assert found
    assert [path.name for path, value in found.items() if "format" not in value] == []
