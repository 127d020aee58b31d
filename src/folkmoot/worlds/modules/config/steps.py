"""`steps.yaml`: what happens in a run, in order."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from folkmoot.core.errors import InputError
from folkmoot.minds.files.nodes import Node
from folkmoot.minds.files.yaml_reader import parse_yaml
from folkmoot.worlds.modules.config.faults import Fault, FaultsError, shape_faults
from folkmoot.worlds.modules.config.files import read_text, refuse
from folkmoot.worlds.modules.registry.names import suggestion

START = datetime(2024, 1, 1)
Text = Annotated[str, Field(min_length=1)]


def _moment(given: object) -> object:
    """Pydantic would read 2024 as seconds since 1970."""
    try:
        return datetime.fromisoformat(given.strip().upper()) if isinstance(given, str) else given
    except ValueError:
        raise ValueError(f'"{given}" is no ISO time. Write it as 2024-01-31T08:00:00') from None


Moment = Annotated[datetime, BeforeValidator(_moment)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class RunStep(_Strict):
    type: Literal["run"] = "run"
    num_steps: int = Field(gt=0)
    tick: int = Field(default=1, gt=0)
    """Seconds of simulated time in each step."""


class AskStep(_Strict):
    type: Literal["ask"] = "ask"
    question: Text


class InterveneStep(_Strict):
    type: Literal["intervene"] = "intervene"
    instruction: Text


class Question(_Strict):
    id: Text
    prompt: Text
    response_type: Literal["text", "integer", "float", "choice", "json"] = "text"
    choices: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _has_choices(self) -> Self:
        if self.response_type == "choice" and not self.choices:
            raise ValueError('a choice needs "choices". List them')
        return self


class QuestionnaireStep(_Strict):
    type: Literal["questionnaire"] = "questionnaire"
    questionnaire_id: Text
    title: str | None = None
    description: str | None = None
    target_agent_ids: tuple[int, ...] | None = None
    """Everyone, if absent."""
    questions: list[Question] = Field(min_length=1)

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        if len({question.id for question in self.questions}) < len(self.questions):
            raise ValueError("two questions have the same id. Rename one")
        return self


Step = RunStep | AskStep | InterveneStep | QuestionnaireStep
_SHAPES: dict[str, type[Step]] = {
    "run": RunStep,
    "ask": AskStep,
    "intervene": InterveneStep,
    "questionnaire": QuestionnaireStep,
}


class StepsConfig(_Strict):
    start_t: Moment
    steps: list[Annotated[Step, Field(discriminator="type")]] = Field(min_length=1)

    @classmethod
    def plain(cls, num_steps: int, tick: int = 600, start_t: datetime = START) -> Self:
        return cls(start_t=start_t, steps=[RunStep(num_steps=num_steps, tick=tick)])

    @property
    def length(self) -> int:
        """Steps of the simulation, in all."""
        return sum(step.num_steps for step in self.steps if isinstance(step, RunStep))


class _Outline(_Strict):
    start_t: Moment
    steps: list[Any] = Field(min_length=1)


def read_steps(path: Path) -> StepsConfig:
    """Scalars are read as text, so `Yes` stays a choice and a time needs no quotes."""
    text = read_text(path, "YAML")
    try:
        parsed = parse_yaml(text, str(path))
    except InputError as error:
        raise FaultsError([Fault("", "", str(error))]) from None
    if len(parsed.documents) != 1 or not parsed.documents[0].entries:
        refuse(path, 'should hold "start_t" and a list of "steps", once.')
    given = _without_blanks(parsed.documents[0].plain())
    faults = [
        Fault(str(path), note.key, f"is given twice, last on line {note.line}. Keep one.")
        for note in parsed.notes
    ]
    try:
        _Outline.model_validate(given)
    except ValidationError as error:
        faults += shape_faults(_Outline, error, str(path))
    for index, step in enumerate(given["steps"] if isinstance(given.get("steps"), list) else ()):
        kind = str(step.get("type", "")) if isinstance(step, dict) else ""
        if kind not in _SHAPES:
            cause = f'"{kind}" is no type of step.' if kind else "is missing."
            mend = suggestion(kind, _SHAPES)
            faults.append(Fault(str(path), f"steps[{index}].type", f"{cause} {mend}"))
            continue
        try:
            _SHAPES[kind].model_validate(step)
        except ValidationError as error:
            faults += shape_faults(_SHAPES[kind], error, str(path), ("steps", index))
    if faults:
        raise FaultsError([_with_line(fault, parsed.documents[0]) for fault in faults])
    return StepsConfig.model_validate(given)


def _with_line(fault: Fault, node: Node) -> Fault:
    for key, index in re.findall(r"(\w+)|\[(\d+)]", fault.place):
        within = node.entries.get(key) if key else dict(enumerate(node.items)).get(int(index))
        node = within or node
    return fault if "on line" in fault.cause else replace(fault, file=str(node.place))


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_blanks(each) for key, each in value.items() if each is not None}
    return [_without_blanks(each) for each in value] if isinstance(value, list) else value
