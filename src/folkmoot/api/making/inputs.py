"""What a study folder was made from, so that other inputs never overwrite it unasked."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, JsonValue

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.files import write_whole
from folkmoot.core.fitness import Fitness
from folkmoot.core.machine import machine_error
from folkmoot.core.progress import Progress
from folkmoot.store.faults import explaining
from folkmoot.store.records import read_record
from folkmoot.study import folder as names

INPUTS = "inputs.json"
SETTLED = "settled.json"
NO_MODEL = "none"
_EARLIER = "earlier"
_LOCK = ".lock"
_PUBLISHED = (names.RESULTS, names.MARKDOWN, names.HTML)
# What the inputs decide. The ledger is not among them: its replies serve any later study here.
_PRODUCTS = (
    *_PUBLISHED,
    names.CHARTS,
    names.ACTIONS,
    names.FOLLOWS,
    names.STUDY,
    names.INQUIRY,
    names.CHAPTERS,
    names.SCENARIO,
    SETTLED,
    names.EVIDENCE,
    *names.WORLD_FILES,
)


class Inputs(BaseModel, frozen=True):
    format: Literal[1] = 1
    model: str
    """What cast the scenario: a back end, or `none` for a hand-written one."""
    later_models: tuple[str, ...] = ()
    """Other back ends, which judged its arms or edits, or voiced its principals."""
    given: dict[str, JsonValue]
    failed_calls: int = 0
    fitness: Fitness | None = None

    @property
    def models(self) -> tuple[str, ...]:
        return tuple(name for name in (self.model, *self.later_models) if name != NO_MODEL)

    def differences(self, other: "Inputs") -> list[str]:
        ours, theirs = ({**each.given, "model": each.model} for each in (self, other))
        return [key for key in ours if ours[key] != theirs.get(key)]


def model_name(spec: str) -> str:
    """The local models are the same from any folder."""
    return "local" if spec.startswith("local") else spec


def read_inputs(folder: Path) -> Inputs | None:
    return read_record(folder / INPUTS, Inputs, "Restore it, upgrade, or choose another --out.")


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
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise machine_error(error, folder) or error from None
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}. Give --out a writable folder."
        ) from None
    try:
        for name in (*_PRODUCTS, INPUTS, names.LEDGER):
            for scrap in folder.glob(f".{name}.*.partial*"):
                scrap.unlink()  # Left by a process that was killed.
        with explaining(folder):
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
        _keep_copy(folder, progress)
        for name in present:
            path = folder / name
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    write_inputs(folder, inputs)
    return inputs


def withdraw_results(folder: Path, scenario_text: str | None, progress: Progress) -> None:
    """Keep the published study, which ran `scenario_text` if any, and take its report down."""
    results = (folder / names.RESULTS).read_bytes()
    kept = (folder / _EARLIER).glob(f"[0-9]*/{names.RESULTS}")
    if not any(path.read_bytes() == results for path in kept):  # A kill may have come between.
        _keep_copy(folder, progress, scenario_text)
    for name in _PUBLISHED:
        (folder / name).unlink(missing_ok=True)


def _keep_copy(folder: Path, progress: Progress, scenario_text: str | None = None) -> None:
    """Copy the study to `earlier/N`, where it is a whole study still."""
    shelf = folder / _EARLIER
    scratch = shelf / ".partial"
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        scratch.mkdir(parents=True)
        for name in (*_PRODUCTS, INPUTS):
            # File by file: `copytree` would turn a full disk into a list of texts.
            for path in filter(Path.is_file, (folder / name, *(folder / name).rglob("*"))):
                copy = scratch / path.relative_to(folder)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, copy)
        if scenario_text is not None:
            write_whole(scratch / names.SCENARIO, scenario_text)
    except BaseException:
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    last = max((int(path.name) for path in shelf.iterdir() if path.name.isdecimal()), default=0)
    kept = scratch.rename(shelf / str(last + 1))
    progress.note(f"The earlier study is kept in {kept}.")
