"""The shapes in which messages and drafts arrive from outside."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, JsonValue, ValidationError
from pydantic.types import StringConstraints

from folkmoot.core.errors import InputError
from folkmoot.social.messages import ASSISTANT, Draft, Message

Shape = TypeVar("Shape", bound=BaseModel)


def _time(value: object) -> object:
    if isinstance(value, str):
        try:
            return datetime.fromisoformat(value.strip().upper()) if value.strip() else None
        except ValueError:
            raise ValueError(f"{value!r} should be an ISO time, as 2026-03-14T09:30") from None
    return value


def _listed(value: object) -> object:
    """One name may stand for a list of one. Several in a string could be split in two ways."""
    if isinstance(value, str) and set(value) & set(",;，；、"):
        raise ValueError('several names should be a list, as ["Ann", "Bo"]')
    return [value] if isinstance(value, str | int) else value


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed)]
Time = Annotated[datetime | None, BeforeValidator(_time)]


class Case(BaseModel):
    """One line of JSON Lines. Fields that it does not know are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True)

    id: JsonValue = None


class Said(Case):
    speaker: Name
    audience: Names
    text: str
    time: Time = None

    def message(self) -> Message:
        return Message(self.speaker, self.audience, self.text, self.time)


class Text(Said):
    """A message, or its text alone."""

    speaker: Name = "user"
    audience: Names = (ASSISTANT,)


class Drafted(Said):
    speaker: Name = ASSISTANT
    on_behalf_of: str | None = None

    def draft(self) -> Draft:
        principal = (self.on_behalf_of or "").strip() or None
        return Draft(self.speaker, self.audience, self.text, self.time, principal)


class CheckCase(Case):
    messages: tuple[Said, ...]
    draft: Drafted


def validated(shape: type[Shape], value: Shape | Mapping[str, object]) -> Shape:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in fault["loc"])
        field = "".join(steps).removeprefix(".") or "this"
        if fault["type"] == "missing":
            raise InputError(f'"{field}" is missing. Add it.') from None
        cause = {
            "model_type": "it should be an object in braces",
            "tuple_type": "it should be a list in brackets",
            "string_too_short": "it should not be empty",
        }.get(fault["type"], fault["msg"].removeprefix("Value error, ").replace("Input", "it"))
        raise InputError(f'"{field}" cannot be used: {cause}.') from None
