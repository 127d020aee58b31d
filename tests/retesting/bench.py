"""A small study to change and run again, through the public functions."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import folkmoot
from folkmoot.worlds.platforms.scenario_file import load_scenario
from tests.commands.driving import ARTICLE, QUESTION

SORRY = "We are sorry that we did not consult the shops. We will refund every parking permit."
BLAME = "The traders are exaggerating. Drivers have only themselves to blame."
LISTEN = "We will hold a public meeting next week."
DRAFTS = {"sorry": SORRY, "blame": BLAME}
TINY = {"crowd": 200, "rounds": 8, "repeats": 3, "workers": 1}


@dataclass
class Notes:
    said: list[str] = field(default_factory=list)

    def advance(self, task, done, total):
        pass

    def note(self, message):
        self.said.append(message)

    def __contains__(self, words):
        return any(words in note for note in self.said)


@dataclass
class Bench:
    folder: Path
    notes: Notes = field(default_factory=Notes)

    def run(self, files=ARTICLE, **changes):
        self.notes = Notes()
        usual = {"ask": QUESTION, "model": "mock", "variants": DRAFTS, **TINY}
        return folkmoot.run(files, out=self.folder, progress=self.notes, **usual | changes)

    def copy(self, folder):
        return Bench(shutil.copytree(self.folder, folder))

    @property
    def file(self):
        return self.folder / "scenario.toml"

    @property
    def text(self):
        return self.file.read_text(encoding="utf-8")

    @property
    def scenario(self):
        return load_scenario(self.file)

    def append(self, text):
        self.file.write_text(f"{self.text}\n{text}\n", encoding="utf-8")

    def set(self, after, key, value):
        """Change the first `key` below the line that starts with `after`, as an editor would."""
        pattern = rf"(?ms)(^{re.escape(after)}.*?^{key} = )[^\n]*"
        text, changed = re.subn(pattern, lambda found: found[1] + value, self.text, count=1)
        assert changed
        self.file.write_text(text, encoding="utf-8")

    def stored_runs(self):
        with closing(sqlite3.connect(self.folder / "study.db")) as study:
            return set(study.execute("SELECT series, repeat, sitting FROM runs"))

    def faults(self):
        """Of the study, and of each earlier one."""
        studies = [self.folder, *self.folder.glob("earlier/*")]
        return [fault for study in studies for fault in folkmoot.verify(study)]

    def earlier(self, number):
        return json.loads((self.folder / "earlier" / str(number) / "results.json").read_bytes())


def by_id(tables):
    return {table.id: table for table in tables}


def arms_of(scenario):
    return {arm.name: arm for arm in scenario.arms}


def support(results):
    return {arm: metric.runs for arm, metric in results.metrics["support"].items()}
