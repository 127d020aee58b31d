"""What a study folder was made from, so that other inputs never overwrite it unasked."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, JsonValue

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.files import write_whole
from folkmoot.core.progress import Progress
from folkmoot.study import folder as names

INPUTS = "inputs.json"
_EARLIER = "earlier"
_LOCK = ".lock"
# What the inputs decide. The ledger is not among them: its replies serve any later study here.
_PRODUCTS = (
    names.RESULTS,
    names.MARKDOWN,
    names.HTML,
    names.CHARTS,
    names.ACTIONS,
    names.STUDY,
    names.SCENARIO,
    names.EVIDENCE,
)


class Inputs(BaseModel, frozen=True):
    format: Literal[1] = 1
    model: str
    """What made the judgements: a back end, or `none` for a hand-written scenario."""
    given: dict[str, JsonValue]
    failed_calls: int = 0

    def differences(self, other: "Inputs") -> list[str]:
        ours, theirs = ({**each.given, "model": each.model} for each in (self, other))
        return [key for key in ours if ours[key] != theirs.get(key)]


def read_inputs(folder: Path) -> Inputs | None:
    path = folder / INPUTS
    if not path.is_file():
        return None
    try:
        return Inputs.model_validate(json.loads(path.read_bytes()))
    except ValueError as error:
        raise InputError(
            f"{path} is damaged, or from a newer Folkmoot. Restore it, upgrade Folkmoot, or "
            "choose another --out."
        ) from error


def write_inputs(folder: Path, inputs: Inputs) -> None:
    write_whole(folder / INPUTS, inputs.model_dump_json(indent=2) + "\n")


@contextmanager
def hold(folder: Path) -> Iterator[None]:
    """Be the one process that works in the folder. The lock ends with the process."""
    lock = FileLock(folder / _LOCK)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise FolkmootError(
            f"Another command is working in {folder}. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}. Give --out a writable folder."
        ) from None
    try:
        for name in _PRODUCTS:
            for scrap in folder.glob(f".{name}.*.partial*"):
                scrap.unlink()  # Left by a process that was killed.
        yield
    finally:
        lock.release()


def claim(folder: Path, inputs: Inputs, *, replace: bool, progress: Progress) -> Inputs:
    """Make the folder one for these inputs, and return what it records of them."""
    earlier = read_inputs(folder)
    if earlier and not inputs.differences(earlier):
        return earlier
    if present := [name for name in _PRODUCTS if (folder / name).exists()]:
        if earlier is None:
            raise InputError(
                f"{folder} already holds {', '.join(present)}, which a study would overwrite. "
                "Choose another --out."
            )
        if not replace:
            raise InputError(
                f"{folder} holds a study with other inputs "
                f"({', '.join(inputs.differences(earlier))}). Choose another --out, or add "
                f"--replace to move that study to {folder / _EARLIER}."
            )
        keep_copy(folder, progress)
        for name in present:
            path = folder / name
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    write_inputs(folder, inputs)
    return inputs


def keep_copy(folder: Path, progress: Progress, scenario_text: str | None = None) -> None:
    """Copy the study to `earlier/N`, where it is a whole study still."""
    shelf = folder / _EARLIER
    scratch = shelf / ".partial"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    for name in (*_PRODUCTS, INPUTS):
        if (path := folder / name).is_dir():
            shutil.copytree(path, scratch / name)
        elif path.exists():
            shutil.copy2(path, scratch / name)
    if scenario_text is not None:
        write_whole(scratch / names.SCENARIO, scenario_text)
    kept = next(path for number in count(1) if not (path := shelf / str(number)).exists())
    scratch.rename(kept)
    progress.note(f"The earlier study is kept in {kept}.")
