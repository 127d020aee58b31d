"""Keys and passwords among a module's parameters, which nothing may store or show."""

import re
from collections.abc import Iterator
from typing import Any

from folkmoot.core.errors import InputError
from folkmoot.worlds.modules.registry.names import snake_case

_HIDDEN = "[hidden]"
_NAME = re.compile(
    r"(?:^|[\W_])(?:(?:api|access|auth|bearer|client|hf|private|refresh|secret)[-_]*"
    r"(?:key|token|secret)s?|pass(?:word|wd|phrase)|authorization)$"
)
# Under any name: the usual providers' keys, and an address with a password in it.
_VALUE = re.compile(r"\b(?:sk-[\w-]{20}|hf_[A-Za-z0-9]{30})|://[^/\s:@]*:[^/\s@]+@")


def without_secrets(value: Any, name: str = "") -> Any:
    if isinstance(value, list):
        return [without_secrets(item, name) for item in value]
    if isinstance(value, dict):
        return {key: without_secrets(item, str(key)) for key, item in value.items()}
    return _HIDDEN if _is_secret(value, name) else value


def refuse_secrets(owner: str, parameters: Any) -> None:
    for name in _secret_names(parameters, ""):
        raise InputError(
            f"{owner} is given a key or a password in {name}, and a study's folder and report "
            "keep every parameter. Take it out, and have the module read it from an environment "
            "variable."
        )


def _secret_names(value: Any, name: str) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _secret_names(item, name)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _secret_names(item, str(key))
    elif _is_secret(value, name):
        yield name


def _is_secret(value: object, name: str) -> bool:
    if not (value and isinstance(value, str)):
        return False
    return bool(_NAME.search(snake_case(name)) or _VALUE.search(value))
