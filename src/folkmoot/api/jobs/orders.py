"""What a job is to do, in a form that can be stored and done again."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, JsonValue

from folkmoot.core.language import Language
from folkmoot.core.progress import Began, Progress, show


class Issuing(BaseModel, use_attribute_docstrings=True):
    """The fields of a `Variant` that are plain data. MCP clients read these descriptions."""

    speaker: str | None = None
    """Who issues it. Usually the organisation that the question is about."""
    platform: Literal["microblog", "forum", "both"] | None = None
    round: int | None = None
    """When it is issued. Usually a twelfth of the way in."""
    reach: float | None = None
    """The share of the crowd that hears it off the platforms. Usually 0.3."""
    settings: dict[str, float] = Field(default_factory=dict)
    """Settings that change in this arm alone."""


class Arm(Issuing):
    """A `Variant` whose words cannot be taken for the name of a file."""

    text: str | None = None
    file: Path | None = None


class _Order(BaseModel, frozen=True):
    """Paths are absolute. What is left out is as in the public function."""

    out: Path
    model: str | None = None
    repeats: int | None = None
    seed: int | None = None
    max_calls: int | None = None
    replace: bool = False

    def _keywords(self, *apart: str) -> dict[str, Any]:
        return {key: value for key, value in self if key not in apart and value is not None}


class _CrowdOrder(_Order, frozen=True):
    variants: dict[str, Arm] = {}
    segments: Path | None = None
    crowd: int | None = None
    rounds: int | None = None
    settings: dict[str, float] = {}

    @property
    def reads(self) -> list[Path]:
        files = (self.segments, *(arm.file for arm in self.variants.values()))
        return [file for file in files if file]

    def _keywords(self, *apart: str) -> dict[str, Any]:
        from folkmoot.api.making.variants import Variant

        variants = {
            name: Variant(arm.file or arm.text, **arm.model_dump(exclude={"file", "text"}))
            for name, arm in self.variants.items()
        }
        return super()._keywords(*apart) | {"variants": variants}


class RunOrder(_CrowdOrder, frozen=True):
    kind: Literal["run"] = "run"
    files: tuple[Path, ...]
    ask: str
    lang: Language | None = None
    cast: int | None = None

    @property
    def title(self) -> str:
        return self.ask

    def carry_out(self, progress: Progress) -> str:
        from folkmoot.api.making.studies import run

        return run(self.files, progress=progress, **self._keywords("kind", "files")).answer


class ScenarioOrder(_CrowdOrder, frozen=True):
    kind: Literal["scenario"] = "scenario"
    config: Path
    past_tests: Path | None = None

    @property
    def title(self) -> str:
        return str(self.config)

    def carry_out(self, progress: Progress) -> str:
        from folkmoot.api.making.studies import simulate

        show(progress, Began("run"))
        return simulate(self.config, progress=progress, **self._keywords("kind", "config")).answer


class CastOrder(RunOrder, frozen=True):
    """As far as the scenario. A `ScenarioOrder` for that file goes on from there."""

    kind: Literal["cast"] = "cast"  # type: ignore[assignment]
    voice: Literal["playbook", "live"] | None = None

    def carry_out(self, progress: Progress) -> str:
        show(progress, Began("evidence"))
        from folkmoot.api.making.orders import take_order
        from folkmoot.api.making.studies import cast_only
        from folkmoot.api.projects.sketching import sketched

        order = take_order(self.files, progress=progress, **self._keywords("kind", "files"))
        cast_only(sketched(order))
        return ""


class ChapterOrder(BaseModel, frozen=True):
    kind: Literal["chapter"] = "chapter"
    out: Path
    model: str
    max_calls: int | None = None
    chapter: int
    attempt: int

    @property
    def title(self) -> str:
        return str(self.out)

    def carry_out(self, progress: Progress) -> str:
        show(progress, Began("report"))
        from folkmoot.api.asking.questions import write_again

        return write_again(
            progress=progress, folder=self.out, **self.model_dump(exclude={"kind", "out"})
        ).answer


class PanelOrder(BaseModel, frozen=True):
    kind: Literal["panel"] = "panel"
    out: Path
    request: dict[str, JsonValue]
    model: str | None = None
    lang: Language | None = None
    seed: int = 0
    max_calls: int | None = None

    @property
    def title(self) -> str:
        return str(self.out)

    def carry_out(self, progress: Progress) -> str:
        from folkmoot.api.panel.hypotheses import run_panel

        run_panel(progress=progress, **self.model_dump(exclude={"kind"}))
        return ""


class WorldOrder(_Order, frozen=True):
    kind: Literal["world"] = "world"
    config: Path
    workspace: Path | None = None
    """The only folder whose code may run. None is looked for."""
    steps: int | None = None
    settings: dict[str, JsonValue] = {}
    arms: dict[str, dict[str, JsonValue]] = {}
    sweep: dict[str, list[JsonValue]] = {}
    lang: Language | None = None

    @property
    def title(self) -> str:
        return str(self.config)

    def carry_out(self, progress: Progress) -> str:
        from tempfile import TemporaryDirectory

        from folkmoot.api.worlds.studies import simulate_world

        os.chdir(self.config.parent)  # Where a module's relative paths are to start.
        with TemporaryDirectory(prefix="folkmoot-") as empty:
            options: dict[str, Any] = {"workspace": empty} | self._keywords("kind", "config")
            return simulate_world(self.config, progress=progress, **options).answer


StudyOrder = RunOrder | ScenarioOrder | WorldOrder
Order = Annotated[StudyOrder | CastOrder | ChapterOrder | PanelOrder, Field(discriminator="kind")]
