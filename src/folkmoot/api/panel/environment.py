"""The environment variables of SocialGuessSkills. They are read at each call."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from folkmoot.api.arguments import PathLike, model_spec
from folkmoot.core.errors import InputError
from folkmoot.models.chat.endpoint import Limits

_PROVIDERS = ("auto", "anthropic", "mock")
_TRUTHS = dict.fromkeys(("true", "1", "yes", "on"), True)
_TRUTHS |= dict.fromkeys(("false", "0", "no", "off"), False)


@dataclass(frozen=True)
class PanelEnvironment:
    spec: str
    limits: Limits
    critical: tuple[str, ...]
    """The experts whose failure stops the run."""


def panel_environment(model: str | None) -> PanelEnvironment:
    named = os.environ.get("CRITICAL_AGENTS", "risk,governance,systems")
    critical = tuple(filter(None, (name.strip().lower() for name in named.split(","))))
    return PanelEnvironment(
        _spec(model),
        Limits(_count("LLM_TIMEOUT_MS", 60_000) / 1000, _count("LLM_MAX_TOKENS", 4096)),
        critical if _truth("FAIL_ON_CRITICAL", usual=True) else (),
    )


def experts_folder(given: PathLike | None) -> Path | None:
    """Of the user's own prompts and rules."""
    if named := given or _variable("FOLKMOOT_EXPERTS"):
        if not (folder := Path(named).expanduser()).is_dir():
            raise InputError(f"{named} is not a folder. Give the one that holds your experts.")
        return folder
    home = _variable("FOLKMOOT_HOME")
    folder = (Path(home).expanduser() if home else user_data_path("folkmoot")) / "experts"
    return folder if folder.is_dir() else None


def _spec(model: str | None) -> str:
    provider = _variable("LLM_PROVIDER").lower() or "auto"
    if provider not in _PROVIDERS:
        raise InputError(
            f"LLM_PROVIDER is {provider!r}. Give auto, anthropic or mock; with auto, "
            "FOLKMOOT_MODEL names any other model."
        )
    if _truth("AGENT_MOCK_MODE", usual=False):
        return "mock"
    if model or provider == "auto":
        return model_spec(model)
    if provider == "mock":
        return provider
    if not (name := _variable("LLM_MODEL")):
        raise InputError("LLM_PROVIDER is anthropic, and no model is named. Set LLM_MODEL.")
    return f"anthropic:{name}"


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def _truth(name: str, *, usual: bool) -> bool:
    if (written := _variable(name)) and written.lower() not in _TRUTHS:
        raise InputError(f"{name} is {written!r}. Give true or false.")
    return _TRUTHS.get(written.lower(), usual)


def _count(name: str, usual: int) -> int:
    written = _variable(name) or str(usual)
    if not (written.isdecimal() and len(written) < 10 and int(written) > 0):
        raise InputError(f"{name} is {written!r}. Give a whole number above 0, such as {usual}.")
    return int(written)
