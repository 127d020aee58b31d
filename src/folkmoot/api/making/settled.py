"""The scenario as a command last left it, so that the next can tell what its user changed."""

import shutil
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from folkmoot.api.making.inputs import INPUTS, SETTLED, Inputs, write_inputs
from folkmoot.api.making.requests import Request
from folkmoot.core.files import write_whole
from folkmoot.store.records import read_record
from folkmoot.study.folder import EVIDENCE, SCENARIO
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_file import parse_scenario

_NEXT = ".next"


class Settled(BaseModel, frozen=True):
    format: Literal[1] = 1
    text: str = ""
    """Of `scenario.toml`."""
    made: tuple[str, ...] = ()
    """Digests of the values that Folkmoot wrote. Any other value is the user's own."""
    request: Request = Request()
    """The options that have been carried out, so that repeating them undoes no edit."""
    config: str = ""
    """A digest of the file that `simulate` copied."""

    def scenario(self) -> Scenario | None:
        return parse_scenario(self.text, SETTLED) if self.text else None


def read_settled(folder: Path) -> Settled:
    mend = "Restore it, upgrade, or delete it: the whole scenario then counts as your own."
    return read_record(folder / SETTLED, Settled, mend) or Settled()


def next_evidence(folder: Path) -> Path:
    """Where to write evidence that the next `commit` puts in place."""
    return folder / _NEXT / EVIDENCE


def commit(folder: Path, settled: Settled, inputs: Inputs, *, rewritten: bool) -> None:
    """Change the scenario, its records and its evidence together, or not at all.

    All are written aside first, the record last. Moving the scenario is the point of no return.
    """
    aside = folder / _NEXT
    if rewritten:
        write_whole(aside / SCENARIO, settled.text)
    write_inputs(aside, inputs)
    write_whole(aside / SETTLED, settled.model_dump_json(indent=2) + "\n")
    if rewritten:
        (aside / SCENARIO).replace(folder / SCENARIO)
    finish_commit(folder)


def finish_commit(folder: Path) -> None:
    """Complete a commit that has passed its point of no return, and forget any other."""
    aside = folder / _NEXT
    if (aside / SETTLED).exists() and not (aside / SCENARIO).exists():
        for name in (EVIDENCE, INPUTS, SETTLED):
            if (aside / name).exists():
                (aside / name).replace(folder / name)
    (aside / SETTLED).unlink(missing_ok=True)
    shutil.rmtree(aside, ignore_errors=True)
