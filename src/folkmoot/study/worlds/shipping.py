"""A workspace's custom modules, and a run's saved state, as bytes for another machine."""

import io
import os
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from folkmoot.core.errors import InputError
from folkmoot.worlds.modules.config.configured import Configured
from folkmoot.worlds.modules.config.experiment import Experiment
from folkmoot.worlds.modules.registry.entries import CustomFile

CUSTOM = "custom"
_MOST_BYTES = 100_000_000


def workspace_of(experiment: Experiment) -> Path | None:
    """If any of its modules comes from one."""
    homes = (each.entry.home for each in (*experiment.envs, *experiment.agents))
    return next((home.workspace for home in homes if isinstance(home, CustomFile)), None)


def packed_modules(workspace: Path) -> bytes:
    """All of `custom/`, for a module may read the files beside it. What is hidden stays here."""
    files: list[Path] = []
    for folder, folders, names in os.walk(root := workspace / CUSTOM, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        files += [Path(folder, name) for name in names if not name.startswith(".")]
    files = [file for file in files if file.is_file()]
    if sum(file.stat().st_size for file in files) > _MOST_BYTES:
        raise InputError(
            f"{root} holds over {_MOST_BYTES // 10**6} MB, and --ray sends it to every node. Move "
            "out what the runs do not read."
        )
    return packed(workspace, files)


def packed(root: Path, files: Iterable[Path]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in files:
            archive.write(file, file.relative_to(root))
    return buffer.getvalue()


def unpack(parcel: bytes, root: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(parcel)) as archive:
        archive.extractall(root)


def moved(experiment: Experiment, workspace: Path) -> Experiment:
    """With its custom modules looked for in a copy of their workspace."""

    def module(each: Configured) -> Configured:
        if not isinstance(home := each.entry.home, CustomFile):
            return each
        path, *imported = (
            workspace / file.relative_to(home.workspace) for file in (home.path, *home.imported)
        )
        copy = CustomFile(workspace, path, tuple(imported), home.digest)
        return replace(each, entry=replace(each.entry, home=copy))

    envs, agents = (tuple(map(module, each)) for each in (experiment.envs, experiment.agents))
    return replace(experiment, envs=envs, agents=agents, workspace=workspace)
