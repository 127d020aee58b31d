"""The modules that the server knows. Looking runs no custom code: it reads the last scan."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from folkmoot.api.worlds.forms import ModuleForm, module_form
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.progress import Progress
from folkmoot.store.records import read_record
from folkmoot.web.errors import RefusalError
from folkmoot.worlds.modules.config.faults import FaultsError
from folkmoot.worlds.modules.config.prefill import Prefill, read_prefill
from folkmoot.worlds.modules.registry.custom_files import custom_files, digest
from folkmoot.worlds.modules.registry.lookup import Lookup
from folkmoot.worlds.modules.registry.names import KINDS
from folkmoot.worlds.modules.registry.scans import write_descriptions

Call = Callable[[Callable[[Progress], Any]], Any]


class FileFaults(BaseModel):
    path: Path
    errors: list[str]
    warnings: list[str]


class Survey(BaseModel):
    """Every module that can be named, as a workspace makes it."""

    format: Literal[1] = 1
    workspace: Path | None
    stamp: str
    modules: list[ModuleForm]
    files: list[FileFaults]
    warnings: list[str]

    @property
    def custom(self) -> list[ModuleForm]:
        return [module for module in self.modules if module.is_custom]

    @property
    def errors(self) -> list[str]:
        return [error for file in self.files for error in file.errors]


class Modules:
    def __init__(self, home: Path, workspace: Path | None, call: Call, call_apart: Call) -> None:
        self._record, self._workspace = home / "modules.json", workspace
        self._call, self._call_apart = call, call_apart
        self._installed: dict[tuple[Path | None, str], Survey] = {}
        self._looking, self._scanning = threading.Lock(), threading.Lock()

    @property
    def workspace(self) -> Path:
        if self._workspace is None:
            raise RefusalError(
                403, "no_workspace", "The server has no workspace. Start it with --workspace DIR."
            )
        return self._workspace

    def known(self, *, in_workspace: bool) -> Survey:
        if not (in_workspace and self._workspace):
            return self.installed(None)
        scanned = self.scanned()
        survey = scanned or self.installed(self._workspace)
        if scanned.stamp != _stamp(self._workspace) if scanned else custom_files(self._workspace):
            stale = "The workspace has files that are new or changed since a scan. Scan it."
            return survey.model_copy(update={"warnings": [*survey.warnings, stale]})
        return survey

    def installed(self, prefilled_from: Path | None) -> Survey:
        key = prefilled_from, _stamp(prefilled_from) if prefilled_from else ""
        with self._looking:
            if key not in self._installed:
                self._installed[key] = self._call(partial(_survey, prefilled_from, False))
            return self._installed[key]

    def scanned(self) -> Survey | None:
        survey = read_record(self._record, Survey, "Scan the workspace again.")
        return survey if survey and survey.workspace == self._workspace else None

    def scan(self) -> Survey:
        with self._scanning:
            survey: Survey = self._call_apart(partial(_survey, self.workspace, True))
            write_whole(self._record, survey.model_dump_json())
        return survey

    def clean(self) -> int:
        """Forget the custom modules, and remove their descriptions. Gives how many there were."""
        with self._scanning:
            scanned = self.scanned()
            if faults := write_descriptions(self.workspace, []):
                raise InputError(" ".join(faults))
            self._record.unlink(missing_ok=True)
        return len(scanned.custom) if scanned else 0


def _stamp(workspace: Path) -> str:
    return digest([*custom_files(workspace), workspace / ".agentsociety" / "prefill_params.json"])


def _survey(workspace: Path | None, run_code: bool, progress: Progress) -> Survey:
    stamp = _stamp(workspace) if workspace else ""
    lookup, warnings, modules = Lookup(workspace if run_code else None), [], []
    if workspace and run_code:
        warnings += write_descriptions(workspace, lookup.scan.entries)
    try:
        prefill = read_prefill(workspace)
    except FaultsError as error:
        prefill, warnings = Prefill(), [*warnings, *map(str, error.faults)]
    for entry in (entry for kind in KINDS for entry in lookup.catalogue.entries(kind)):
        try:
            modules.append(module_form(entry, prefill))
        except InputError as error:
            warnings.append(str(error))
    files = [
        FileFaults(path=Path(probe.place), errors=probe.errors, warnings=probe.warnings)
        for probe in lookup.scan.probes
    ]
    return Survey(workspace=workspace, stamp=stamp, modules=modules, files=files, warnings=warnings)
