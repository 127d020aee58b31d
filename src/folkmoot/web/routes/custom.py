"""AgentSociety's routes for a workspace's own modules, with its names and shapes."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Depends

from folkmoot.api.worlds.configs import ModuleTests, modules_test
from folkmoot.api.worlds.forms import ModuleForm
from folkmoot.api.worlds.modules import ModuleList, ModuleSummary
from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.web.access import CurrentUser, TheSite, administrator
from folkmoot.web.errors import RefusalError
from folkmoot.web.modules import Survey
from folkmoot.web.routes.custom_shapes import (
    ClassPrefill,
    Cleaned,
    CustomList,
    CustomStatus,
    Diagnostic,
    InWorkspace,
    Issue,
    PrefillFile,
    Rescanned,
    Scanned,
    ScanResult,
    Tested,
    TestRequest,
    TestResult,
)
from folkmoot.web.site import Site
from folkmoot.worlds.modules.config.credentials import without_secrets
from folkmoot.worlds.modules.config.prefill import read_prefill
from folkmoot.worlds.modules.registry.custom_files import classes_written_in, custom_files
from folkmoot.worlds.modules.registry.names import FOLDERS, KINDS, Kind, folded, snake_case

classes = APIRouter(tags=["agentsociety"])
router = APIRouter(tags=["agentsociety"], dependencies=[Depends(administrator)])


@classes.get("/custom/classes")
def list_classes(
    site: TheSite, user: CurrentUser, workspace_path: str | None = None, include_custom: bool = True
) -> ModuleList:
    """Custom modules are those of the last scan, and only an administrator sees them."""
    if workspace_path:
        _workspace(site, workspace_path)
    survey = (
        site.modules.known(in_workspace=user.admin)
        if include_custom
        else site.modules.installed(site.workspace_of(user))
    )
    envs, agents = ({m.type: m for m in _of_kind(survey.modules, kind)} for kind in KINDS)
    return ModuleList(
        env_modules=envs,
        agents=agents,
        env_module_count=len(envs),
        agent_count=len(agents),
        warnings=[site.public(text) for text in (*survey.errors, *survey.warnings)],
    )


@router.get("/custom/list")
def list_custom(site: TheSite) -> CustomList:
    scanned = site.modules.scanned()
    envs, agents = (_of_kind(scanned.custom if scanned else [], kind) for kind in KINDS)
    return CustomList(agents=agents, envs=envs, total_agents=len(agents), total_envs=len(envs))


@router.get("/custom/status")
def get_custom_status(site: TheSite, workspace_path: str | None = None) -> CustomStatus:
    workspace, listed = _workspace(site, workspace_path), list_custom(site)
    kinds = [_kind_of(file, workspace) for file in custom_files(workspace)]
    return CustomStatus(
        custom_dir_exists=(workspace / "custom").is_dir(),
        agents_dir_exists=(workspace / "custom" / FOLDERS["agent"]).is_dir(),
        envs_dir_exists=(workspace / "custom" / FOLDERS["env_module"]).is_dir(),
        agent_files_count=kinds.count("agent"),
        env_files_count=kinds.count("env_module"),
        registered_agents=listed.total_agents,
        registered_envs=listed.total_envs,
    )


@router.post("/custom/scan")
def scan_custom(site: TheSite, body: InWorkspace | None = None) -> Scanned:
    """This runs the workspace's files, in a process of their own. A broken one spoils no other."""
    workspace = _workspace(site, body.workspace_path if body else None)
    survey = site.modules.scan()
    envs, agents = (_of_kind(survey.custom, kind) for kind in KINDS)
    is_written = not any("were not written" in warning for warning in survey.warnings)
    diagnostics = _diagnostics(site, survey, workspace)
    return Scanned(
        success=not survey.errors,
        agents_found=len(agents),
        envs_found=len(envs),
        agents_generated=len(agents) * is_written,
        envs_generated=len(envs) * is_written,
        errors=[site.public(error) for error in survey.errors],
        agent_diagnostics=[each for each in diagnostics if each.module_kind == "agent"],
        env_diagnostics=[each for each in diagnostics if each.module_kind == "env_module"],
        message=_summary(survey),
    )


@router.post("/custom/rescan")
def rescan_custom(
    site: TheSite, body: InWorkspace | None = None, workspace_path: str | None = None
) -> Rescanned:
    """The path may stand in the query or in the body."""
    _workspace(site, workspace_path, body.workspace_path if body else None)
    survey = site.modules.scan()
    envs, agents = (_of_kind(survey.custom, kind) for kind in KINDS)
    result = ScanResult(envs=envs, agents=agents, registration_error_count=len(survey.errors))
    return Rescanned(scan_result=result, message=_summary(survey))


@router.post("/custom/clean")
def clean_custom(site: TheSite, body: InWorkspace | None = None) -> Cleaned:
    """Forget the last scan, and remove the descriptions that it wrote. The modules' files stay."""
    _workspace(site, body.workspace_path if body else None)
    count = site.modules.clean()
    return Cleaned(removed_count=count, message=f"Custom modules forgotten: {count}.")


@router.post("/custom/test")
def try_custom(site: TheSite, body: TestRequest | None = None) -> Tested:
    """Run the custom modules, or one, for a few steps, and then their own tests."""
    asked = body or TestRequest()
    workspace, name = _workspace(site, asked.workspace_path), asked.module_class_name
    tests = site.call_apart(partial(_test, [name] if name else [], workspace))
    results = []
    for test in tests.results:
        if asked.module_kind and test.module_kind not in (None, asked.module_kind):
            continue
        checks = [c.model_copy(update={"detail": site.public(c.detail)}) for c in test.checks]
        failures = [check.detail for check in checks if check.status == "fail"]
        results.append(
            TestResult(
                success=test.success,
                name=test.name,
                module_kind=test.module_kind,
                output="\n".join(f"{c.status} {c.name}: {c.detail}" for c in checks),
                error="\n".join(failures) or None,
                checks=checks,
            )
        )
    if not results:
        raise InputError(f"There is no such {asked.module_kind} to test. Leave module_kind out.")
    failed = [result for result in results if not result.success]
    return Tested(
        success=not failed,
        test_output="\n\n".join(f"{result.name}\n{result.output}" for result in results),
        error="\n".join(f"{result.name}: {result.error}" for result in failed) or None,
        returncode=int(bool(failed)),
        results=results,
        total_tests=len(results),
        passed_tests=len(results) - len(failed),
        failed_tests=len(failed),
    )


@router.get("/prefill-params")
def get_prefill(site: TheSite, workspace_path: str | None = None) -> PrefillFile:
    """A value whose name marks it as a key or a password is hidden."""
    tables = read_prefill(_workspace(site, workspace_path)).tables
    envs, agents = (
        {name: without_secrets(dict(v.kwargs)) for (of, name), v in tables.items() if of == kind}
        for kind in KINDS
    )
    return PrefillFile(data={"version": "1.0", "env_modules": envs, "agents": agents})


@router.get("/prefill-params/{class_kind}/{class_name}")
def get_class_prefill(
    class_kind: Kind, class_name: str, site: TheSite, workspace_path: str | None = None
) -> ClassPrefill:
    """By the class's name or by its type, however the file spells it."""
    data = get_prefill(site, workspace_path).data[f"{class_kind}s"]
    params: dict[str, Any] = next(
        (data[name] for name in data if folded(name) == folded(class_name)), {}
    )
    return ClassPrefill(class_kind=class_kind, class_name=class_name, params=params)


def _workspace(site: Site, *claimed: str | None) -> Path:
    """A request may name the workspace, but cannot choose it."""
    workspace = site.modules.workspace
    for path in filter(None, claimed):
        with suppress(ValueError, OSError):
            if os.path.realpath(path) == str(workspace):
                continue
        raise RefusalError(
            403, "workspace", "That is not this server's --workspace. Leave workspace_path out."
        )
    return workspace


def _of_kind(modules: list[ModuleForm], kind: Kind) -> list[ModuleSummary]:
    return [ModuleSummary(**module.model_dump()) for module in modules if module.kind == kind]


def _kind_of(file: Path, workspace: Path) -> Kind:
    return "agent" if file.is_relative_to(workspace / "custom" / FOLDERS["agent"]) else "env_module"


def _diagnostics(site: Site, survey: Survey, workspace: Path) -> list[Diagnostic]:
    """One for each module that was accepted, and one for each file with errors."""
    found = []
    for file in survey.files:
        diagnostic = partial(
            Diagnostic,
            module_path=file.path.relative_to(workspace).as_posix(),
            file_path=str(file.path),
        )
        warnings = [
            Issue(code="noisy", message=site.public(text), severity="warning")
            for text in file.warnings
        ]
        accepted = [module for module in survey.custom if module.file_path == str(file.path)]
        found += [
            diagnostic(
                module_kind=module.kind,
                class_name=module.class_name,
                accepted=True,
                issues=warnings,
                metadata={"type": module.type, "tool_count": len(module.tools)},
            )
            for module in accepted
        ]
        if file.errors:
            taken = {module.type for module in accepted}
            others = (n for n in classes_written_in(file.path) if snake_case(n) not in taken)
            errors = [
                Issue(code="not_loaded", message=site.public(text), severity="error")
                for text in file.errors
            ]
            found.append(
                diagnostic(
                    module_kind=_kind_of(file.path, workspace),
                    class_name=next(others, None),
                    accepted=False,
                    issues=errors,
                    metadata={},
                )
            )
    return found


def _summary(survey: Survey) -> str:
    envs, agents = (len(_of_kind(survey.custom, kind)) for kind in KINDS)
    counts = f"Environments: {envs}. Agents: {agents}. Errors: {len(survey.errors)}."
    return " ".join([counts, *survey.warnings])


def _test(names: list[str], workspace: Path, progress: Progress) -> ModuleTests:
    return modules_test(names, workspace)
