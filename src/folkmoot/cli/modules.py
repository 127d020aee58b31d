"""The `modules` commands."""

import json as json_text
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import App, Parameter

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.options import Json, Unused
from folkmoot.cli.terminal import complain, show, show_json, show_table
from folkmoot.core.errors import InputError

if TYPE_CHECKING:
    from folkmoot.api.worlds.configs import ConfiguredModule
    from folkmoot.api.worlds.modules import ModuleSummary

modules = App(
    name="modules", help="List, write, configure and check worlds and agents.", sort_key=35
)
app.command(modules)

Workspace = Annotated[
    Path | None,
    Parameter(help="The folder that holds custom/ and .agentsociety/. Usually the current one."),
]
_LONGEST_VALUE = 70


@modules.command(name="list", sort_key=1)
def list_modules(*, workspace: Workspace = None, json: Json = False, model: Unused = None) -> None:
    """List every environment and agent. A broken file is a warning."""
    listed = folkmoot.modules_list(workspace)
    _warn(listed.warnings)
    if json:
        show_json(listed.model_dump(mode="json"))
    else:
        _show_summaries(listed.env_modules.values(), listed.agents.values())


@modules.command(sort_key=2)
def info(
    name: str,
    /,
    *,
    kind: Literal["env_module", "agent"] | None = None,
    workspace: Workspace = None,
    json: Json = False,
    model: Unused = None,
) -> None:
    """Show a module's parameters, where each value comes from, and its tools.

    Args:
        name: Such as reputation_game_env or ReputationGameEnv.
        kind: Needed only if an environment and an agent share the name.
    """
    found = folkmoot.modules_info(name, workspace, kind=kind)
    _warn(found.warnings)
    if json:
        show_json(found.model_dump(mode="json"))
        return
    show(f"{found.type} ({found.class_name}, {found.module_path or found.source})")
    show(f"{found.init_description or found.description}\n")
    values = {each.name: (_spelled(each.value), each.origin) for each in found.values}
    rows = []
    for dotted, each in _flattened(found.parameters):
        unset = ("required" if each["required"] else "", "")
        rows.append((dotted, each["annotation"], *values.pop(dotted, unset), each["description"]))
    rows += [(dotted, "", *value, "") for dotted, value in values.items()]
    show_table(("Parameter", "Type", "Value", "From", "Meaning"), rows) if rows else show(
        "No parameters."
    )
    if found.tools:
        show("")
        show_table(("Tool", "It", "Meaning"), list(map(_tool_row, found.tools)))


@modules.command(sort_key=3)
def scan(*, workspace: Workspace = None, json: Json = False, model: Unused = None) -> int:
    """Load each custom file, and write its description. The exit status is 1 if one is broken."""
    found = folkmoot.modules_scan(workspace or ".")
    _warn(found.warnings)
    if json:
        show_json(found.model_dump(mode="json"))
    else:
        _show_summaries(found.envs, found.agents)
    for error in found.errors:
        complain(error)
    return 0 if found.success else 1


@modules.command(sort_key=4)
def new(
    kind: Literal["env", "env_module", "agent"],
    name: str,
    /,
    *,
    workspace: Workspace = None,
    json: Json = False,
    model: Unused = None,
) -> None:
    """Write a working module and its test.

    Args:
        kind: env for a world, or agent.
        name: Such as flea_market or FleaMarket.
    """
    made = folkmoot.modules_new(kind, name, workspace or ".")
    _warn(made.warnings)
    if json:
        show_json(made.model_dump(mode="json"))
        return
    where = _option(workspace)
    show(
        f"Wrote {made.module}\n  and {made.test}\nNext:\n  folkmoot modules test {made.type}{where}"
    )
    chosen = f"WORLD {made.type}=10" if made.kind == "agent" else made.type
    show(f"  folkmoot modules config {chosen} --out experiment{where}")


@modules.command(sort_key=5)
def config(
    *names: Annotated[str, Parameter(name="MODULE")],
    set: Annotated[Sequence[str], Parameter(show_default=False)] = (),
    out: Path | None = None,
    workspace: Workspace = None,
    json: Json = False,
    model: Unused = None,
) -> None:
    """Draft an init_config.json from chosen modules.

    Args:
        names: Environments, and agents with a count, as in: public_goods_env person_agent=4
        set: KEY=VALUE, as often as needed.
        out: A JSON file, or a folder that also gets steps.yaml and SIM_SETTINGS.json.
    """
    for pair in set:
        if "=" not in pair:
            raise InputError(f"--set {pair} has no value. Write it as --set {pair}=VALUE.")
    settings = dict(pair.split("=", 1) for pair in set)
    drafted = folkmoot.modules_config(names, workspace, settings=settings, out=out)
    _warn(drafted.warnings)
    if json or not out:
        show_json(drafted.config)
        return
    show(f"Wrote {', '.join(map(str, drafted.files))}\nNext:")
    show(f"  folkmoot modules validate {shlex.quote(str(drafted.files[0]))}{_option(workspace)}")


@modules.command(sort_key=6)
def validate(
    config: Path,
    /,
    *,
    steps: Path | None = None,
    workspace: Workspace = None,
    json: Json = False,
    model: Unused = None,
) -> int:
    """Make every module of a config, and show where each value comes from.

    The exit status is 2 if anything is wrong, and every error is listed.

    Args:
        config: An init_config.json.
        steps: A steps.yaml. Usually the one beside the config.
    """
    checked = folkmoot.modules_validate(config, workspace, steps=steps)
    _warn(checked.warnings)
    if json:
        show_json(checked.model_dump(mode="json"))
    if not checked.success:
        complain("\n  ".join([f"{_counted(len(checked.errors), 'error')}:", *checked.errors]))
        return InputError.exit_status
    if not json:
        rows = list(_value_rows([*checked.env_modules, *checked.agents]))
        show_table(("Module", "Parameter", "Value", "From"), rows)
        envs, agents = len(checked.env_modules), len(checked.agents)
        show(f"\nRead {', '.join(map(str, checked.files))}.")
        show(f"Valid: {_counted(envs, 'environment')} and {_counted(agents, 'agent')} were made.")
    return 0


@modules.command(name="test", sort_key=7)
def run_tests(
    *names: Annotated[str, Parameter(name="MODULE")],
    workspace: Workspace = None,
    json: Json = False,
    model: Unused = None,
) -> int:
    """Run modules for a few steps, and run their own tests. The exit status is 1 if any fails.

    Args:
        names: Usually all the custom modules.
    """
    tested = folkmoot.modules_test(names, workspace)
    if json:
        show_json(tested.model_dump(mode="json"))
    else:
        rows = [
            (result.name, each.name, "FAIL" if each.status == "fail" else each.status, each.detail)
            for result in tested.results
            for each in result.checks
        ]
        show_table(("Module", "Check", "Result", ""), rows)
        show(f"\n{tested.passed_tests} of {_counted(tested.total_tests, 'module')} passed.")
    return 0 if tested.success else 1


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"Warning: {warning}")


def _option(workspace: Path | None) -> str:
    return f" --workspace {shlex.quote(str(workspace))}" if workspace else ""


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _spelled(value: object) -> str:
    text = json_text.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _show_summaries(envs: Iterable["ModuleSummary"], agents: Iterable["ModuleSummary"]) -> None:
    for head, summaries in (("Environment", envs), ("Agent", agents)):
        rows = [
            (s.type, s.class_name, s.module_path or s.source, s.description.partition("\n")[0])
            for s in summaries
        ]
        if rows:
            show_table((head, "Class", "From", "Description"), rows)
            show("")


def _flattened(parameters: dict[str, Any], at: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    for name, each in parameters.items():
        is_list = "list[" in each["annotation"]
        if is_list or not each.get("keys"):
            yield at + name, each
        yield from _flattened(each.get("keys", {}), f"{at}{name}{'[]' * is_list}.")


def _tool_row(tool: dict[str, Any]) -> tuple[str, str, str]:
    call = f"{tool['name']}({', '.join(each['name'] for each in tool['parameters'])})"
    return call, "reads" if tool["readonly"] else "writes", tool["description"].partition("\n")[0]


def _value_rows(configured: Sequence["ConfiguredModule"]) -> Iterator[tuple[str, str, str, str]]:
    """Agents of one type share a row for each parameter and origin."""
    types: dict[str, list[ConfiguredModule]] = {}
    for each in configured:
        types.setdefault(each.type, []).append(each)
    for name, alike in types.items():
        label = f"{name} × {len(alike)}" if alike[0].agent_id is not None else name
        rows: dict[str, dict[str, list[str]]] = {}
        for value in (value for each in alike for value in each.values):
            rows.setdefault(value.name, {}).setdefault(value.origin, []).append(
                _spelled(value.value)
            )
        if not rows:
            yield label, "", "", ""
        for parameter, origins in rows.items():
            for origin, values in origins.items():
                distinct = list(dict.fromkeys(values))
                some = f" ({len(values)} of {len(alike)})" if len(values) < len(alike) else ""
                shown = ", ".join(distinct[:3]) + (", ..." if distinct[3:] else "")
                yield label, parameter, shown, origin + some
                label = ""
