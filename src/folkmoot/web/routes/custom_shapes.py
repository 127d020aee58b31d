"""The bodies of AgentSociety's routes."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from folkmoot.api.worlds.configs import ModuleCheck
from folkmoot.api.worlds.modules import ModuleSummary
from folkmoot.worlds.modules.registry.names import Kind


class InWorkspace(BaseModel):
    workspace_path: str | None = None


class TestRequest(InWorkspace):
    module_kind: Kind | None = None
    module_class_name: str | None = Field(default=None, max_length=200)


class Success(BaseModel):
    success: bool = True


class CustomList(Success):
    agents: list[ModuleSummary]
    envs: list[ModuleSummary]
    total_agents: int
    total_envs: int


class CustomStatus(BaseModel):
    custom_dir_exists: bool
    agents_dir_exists: bool
    envs_dir_exists: bool
    agent_files_count: int
    env_files_count: int
    registered_agents: int
    registered_envs: int


class Issue(BaseModel):
    code: str
    message: str
    severity: Literal["error", "warning"]
    check: str = "load"
    details: dict[str, Any] = {}


class Diagnostic(BaseModel):
    module_kind: Kind
    module_path: str
    file_path: str
    class_name: str | None
    accepted: bool
    issues: list[Issue]
    metadata: dict[str, Any]


class Scanned(Success):
    agents_found: int
    envs_found: int
    agents_generated: int
    envs_generated: int
    errors: list[str]
    agent_diagnostics: list[Diagnostic]
    env_diagnostics: list[Diagnostic]
    message: str


class ScanResult(BaseModel):
    envs: list[ModuleSummary]
    agents: list[ModuleSummary]
    registration_error_count: int


class Rescanned(Success):
    scan_result: ScanResult
    message: str


class Cleaned(Success):
    removed_count: int
    message: str


class TestResult(Success):
    name: str
    module_kind: Kind | None
    output: str
    error: str | None
    checks: list[ModuleCheck]
    metadata: dict[str, Any] = {}


class Tested(Success):
    test_output: str
    error: str | None
    returncode: int
    results: list[TestResult]
    total_tests: int
    passed_tests: int
    failed_tests: int


class PrefillFile(Success):
    data: dict[str, Any]


class ClassPrefill(Success):
    class_kind: Kind
    class_name: str
    params: dict[str, Any]
