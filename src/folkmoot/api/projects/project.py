"""A project's folder: the documents, what was asked, and an ordinary study folder."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol, TypeVar

from pydantic import BaseModel

from folkmoot.api.jobs.board import Jobs, job_id
from folkmoot.api.jobs.records import Job
from folkmoot.api.making.inputs import SETTLED
from folkmoot.api.projects.memo import Locks
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.files import write_whole
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress
from folkmoot.store.records import read_record
from folkmoot.study.folder import EVIDENCE, RESULTS, SCENARIO
from folkmoot.worlds.platforms.scenario import Voice

Result = TypeVar("Result")

DOCUMENTS = "documents"
STUDY_FOLDER = "study"
EXCHANGES = "exchanges.db"
_COMMISSION = "project.json"
_CHANGING = Locks()


class NotReadyError(FolkmootError):
    """An earlier step has not ended, or work that is under way stands in the way."""


class StaleError(FolkmootError):
    """The caller acts on something that has changed since it was read."""


class AbsentError(InputError):
    """The project has no such thing."""


class Call(Protocol):
    def __call__(self, work: Callable[[Progress], Result], /) -> Result:
        """Do it in another process, and wait."""


class StudyDocument(BaseModel, frozen=True):
    name: str
    characters: int
    language: str
    unread_pages: tuple[int, ...]
    ocr_pages: tuple[int, ...] = ()


class Commission(BaseModel, frozen=True):
    """What was asked. The sizes only start the scenario, which has the last word."""

    format: Literal[1] = 1
    question: str
    language: Language
    model: str
    documents: tuple[StudyDocument, ...]
    voice: Voice
    cast: int
    crowd: int | None = None
    rounds: int | None = None
    repeats: int | None = None
    seed: int | None = None
    max_calls: int | None = None


@dataclass(frozen=True)
class StudyProject:
    folder: Path
    jobs: Jobs
    call: Call

    @property
    def study(self) -> Path:
        return self.folder / STUDY_FOLDER

    @property
    def job_id(self) -> str:
        """One job takes each step in turn, so two can never run at once."""
        return job_id(self.folder.name)

    @property
    def is_commissioned(self) -> bool:
        return (self.folder / _COMMISSION).is_file()

    @property
    def is_cast(self) -> bool:
        return all((self.study / name).is_file() for name in (SCENARIO, EVIDENCE, SETTLED))

    @property
    def has_report(self) -> bool:
        return (self.study / RESULTS).is_file()

    @cached_property
    def commission(self) -> Commission:
        found = read_record(self.folder / _COMMISSION, Commission, "Upgrade, or delete the study.")
        if found is None:
            raise NotReadyError("The upload of this study was cut short. Make it again.")
        return found

    def job(self) -> Job | None:
        return self.jobs.find(self.job_id)

    def changing(self) -> AbstractContextManager[bool]:
        """Held from a look at the project's state until the change that rests on it is made."""
        return _CHANGING.of(self.folder)

    def begin(self, commission: Commission, contents: Sequence[bytes]) -> None:
        """Nothing is read yet. A project that has begun is left as it is."""
        with self.changing():
            if self.is_commissioned:
                return
            for document, content in zip(commission.documents, contents, strict=True):
                write_whole(self.folder / DOCUMENTS / document.name, content)
            write_whole(self.folder / _COMMISSION, commission.model_dump_json(indent=2) + "\n")

    def need_cast(self) -> None:
        if not self.is_cast:
            raise NotReadyError("There is no cast yet. Have the documents read first.")

    def need_report(self) -> None:
        if not self.has_report:
            raise NotReadyError("There is no report yet. Finish the run first.")
