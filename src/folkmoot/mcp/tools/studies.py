"""Start a study as a job."""

import re
import threading
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from folkmoot.api.jobs.orders import Arm, Issuing, RunOrder, ScenarioOrder, StudyOrder, WorldOrder
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.keys import content_key
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress
from folkmoot.mcp.desk import Desk
from folkmoot.mcp.permits import permit
from folkmoot.mcp.tools.jobs import job_view
from folkmoot.mcp.tools.tool import Json, JsonText, Shape, Tool

_LIKE_A_FILE = re.compile(r"@(?:[^\n]*\.(?:txt|md|markdown|docx?|pdf|html?)|\S*[/\\]\S*)", re.I)
_KEEPING = threading.Lock()


class Document(Shape):
    name: str = "document"
    """What citations call it."""
    text: str
    """Its whole text, word for word: plain, Markdown, or HTML if the name ends in .html."""


class Variant(Issuing, Shape):
    name: str
    """A short name for its arm, such as apology."""
    text: str | None = None
    """The statement, word for word."""
    file: str | None = None
    """Or a file that holds it."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.text is not None and self.file is not None:
            raise ValueError("give text or file, and not both")
        if self.text and _LIKE_A_FILE.fullmatch(self.text.strip()):
            raise ValueError("the text would be posted as it stands. Give a file's name as file")
        return self


class _Start(Tool):
    effect = "settles"
    uses_model = True
    is_light = True

    out: str | None = None
    """The study's folder, under a root. Leave it out unless the user names one, or to retest an
    earlier study there: then only what changed is run again."""
    repeats: int | None = Field(None, ge=1)
    """Runs of each arm. Usually 100, or 20 for a world. Fewer are quicker, and less sure."""
    seed: int | None = Field(None, ge=0)
    """The same seed gives the same numbers."""
    max_calls: int | None = Field(None, ge=0)
    """Pause rather than make more model calls than this."""
    replace: bool = False
    """If out holds a study with other inputs, move that to its earlier/ and go on."""

    def _start(self, desk: Desk, kind: type[StudyOrder], name: str, **fields: Any) -> Json:
        fields |= {"model": desk.model, "repeats": self.repeats, "seed": self.seed}
        if self.out is not None:
            out = desk.roots.path(self.out)
        else:
            key = content_key(kind(out=Path(), **fields).model_dump(mode="json"))
            words = "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].rstrip("-")
            out = desk.roots.own / f"{words or 'study'}-{key[:8]}"
        order = kind(out=out, max_calls=self.max_calls, replace=self.replace, **fields)
        permit(order, desk)
        return job_view(desk.jobs.start(order))


class _CrowdStart(_Start):
    variants: list[Variant] = Field(default_factory=list)
    """Drafts or options to compare with each other, and with silence (the arm baseline)."""
    crowd: int | None = Field(None, ge=1)
    """People in the crowd. Usually 10000."""
    rounds: int | None = Field(None, ge=1)
    """Rounds in each run. Usually 72."""
    settings: dict[str, float] = Field(default_factory=dict)
    """From 0 to 1: activity, recency_weight, popularity_weight, relevance_weight, echo_chamber,
    cross_posting. A count: viral_threshold."""
    segments: str | None = None
    """A CSV file of the crowd's segments, with the columns name, share and leaning."""

    def _crowd(self, desk: Desk) -> dict[str, Any]:
        arms = {}
        for variant in self.variants:
            if variant.name in arms:
                raise InputError(f"Two variants are named {variant.name}. Rename one.")
            file = None if variant.file is None else desk.roots.file(variant.file)
            arms[variant.name] = Arm(file=file, **variant.model_dump(exclude={"name", "file"}))
        segments = None if self.segments is None else desk.roots.file(self.segments)
        sizes = {"crowd": self.crowd, "rounds": self.rounds}
        return {"variants": arms, "segments": segments, "settings": self.settings, **sizes}


class StartStudy(_CrowdStart):
    """Rehearse a decision: from documents and a question, cast the people involved, let a
    simulated crowd argue it out many times, and write a cited report with intervals.

    Give ask, and files or documents. Add variants to compare drafts. It returns a job at once; the
    work takes a minute or more, so call follow_study next. The same call again resumes the same
    job, and never starts a second.
    """

    name = "start_study"
    title = "Start a study from documents"

    ask: str
    """The question. Name the decision in it: How will residents react to closing the library?"""
    files: list[str] = Field(default_factory=list)
    """PDF, DOCX, Markdown, HTML or text files, under the server's roots."""
    documents: list[Document] = Field(default_factory=list)
    """Texts given here, such as one from the conversation. They need no root."""
    lang: Language | None = None
    """The report's language. Usually the question's."""
    cast: int | None = Field(None, ge=1)
    """The most named actors. Usually 12."""

    def answer(self, desk: Desk, progress: Progress) -> Json:
        if not (self.files or self.documents):
            raise InputError(
                "A study needs files or documents. With only a hypothesis, call reasoning."
            )
        fields = self._crowd(desk) | {"ask": self.ask, "lang": self.lang, "cast": self.cast}
        files = [desk.roots.file(file) for file in self.files]
        files += [_kept(desk, _file_name(each.name), each.text) for each in self.documents]
        return self._start(desk, RunOrder, self.ask, files=files, **fields)


class StartScenario(_CrowdStart):
    """Run a scenario.toml that was written by hand, or a study's own after an edit. It reads no
    documents. Options left out keep the scenario's values. Returns a job for follow_study.
    """

    name = "start_scenario"
    title = "Start a study from a scenario"

    file: str | None = None
    """The scenario.toml, under the server's roots."""
    text: str | None = None
    """Or its text."""

    def answer(self, desk: Desk, progress: Progress) -> Json:
        config = _config(desk, self.file, self.text, "scenario.toml")
        if config.suffix.lower() == ".json":
            raise InputError(f"{self.file} is the config of a world. Call start_world.")
        return self._start(desk, ScenarioOrder, "scenario", config=config, **self._crowd(desk))


class StartWorld(_Start):
    """Run a game or another world from list_modules, such as a commons or a public goods game, as
    a study with repeats and intervals. Returns a job for follow_study. It can be read and cited,
    but has no cast to interview.

    The config is JSON: {"env_modules": [{"module_type": TYPE, "kwargs": {}}], "agents":
    [{"agent_id": 0, "agent_type": TYPE, "kwargs": {"id": 0}}]}. list_modules gives the parameters.
    """

    name = "start_world"
    title = "Start a study of a world"

    file: str | None = None
    """The init_config.json, under the server's roots."""
    text: JsonText | None = None
    """Or its text."""
    steps: int | None = Field(None, ge=1)
    """Steps in each run. Needed unless a steps.yaml lies beside the file."""
    settings: dict[str, Any] = Field(default_factory=dict)
    """Parameters to change in every arm."""
    arms: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """By name, the parameters that each arm changes, as {"slow": {"regrowth": 1.2}}."""
    sweep: dict[str, list[bool | int | float | str]] = Field(default_factory=dict)
    """For one or two parameters, the values to try."""
    lang: Language | None = None
    """The report's language."""

    def answer(self, desk: Desk, progress: Progress) -> Json:
        config = _config(desk, self.file, self.text, "init_config.json")
        fields = self.model_dump(include={"steps", "settings", "arms", "sweep", "lang"})
        return self._start(
            desk, WorldOrder, "world", config=config, workspace=desk.workspace, **fields
        )


def _config(desk: Desk, file: str | None, text: str | None, name: str) -> Path:
    if file is not None and text is None:
        return desk.roots.file(file)
    if text is not None and file is None:
        return _kept(desk, name, text)
    raise InputError(f"Give either file, the path of the {name}, or its text.")


def _file_name(name: str) -> str:
    stem = re.sub(r"[^\w .()-]+", "_", name).strip(" ._")[-60:].lstrip(".") or "document"
    return stem if re.search(r"\.(txt|md|html?)$", stem, re.I) else f"{stem}.md"


def _kept(desk: Desk, name: str, text: str) -> Path:
    """A text becomes a file, so that its job can be resumed without it."""
    if not text.strip():
        raise InputError(f"The text of {name} is empty. Give its words.")
    path = desk.roots.own / "_texts" / content_key(text)[:16] / name
    with _KEEPING:  # Threads would share one scratch file.
        if not path.exists():
            write_whole(path, text)
    return path


TOOLS = (StartStudy, StartScenario, StartWorld)
