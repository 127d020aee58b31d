"""A finished study, opened to be questioned. No lock is taken, and no result changes."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from folkmoot.api.arguments import PathLike, model_spec
from folkmoot.api.budget import checked_budget
from folkmoot.api.making.inputs import read_inputs
from folkmoot.core.files import is_writable
from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import open_backend
from folkmoot.store.ledger import Ledger
from folkmoot.store.study import open_study
from folkmoot.study.folder import INQUIRY, LEDGER, existing_study
from folkmoot.study.runs import Study, load_study


@dataclass(frozen=True)
class Inquiry:
    folder: Path
    study: Study
    backend: Backend
    ledger: Ledger
    writable: bool
    mock: bool
    """Whether the study or the back end is mock."""


@contextmanager
def open_inquiry(
    study: PathLike, model: str | None, max_calls: int | None, progress: Progress
) -> Iterator[Inquiry]:
    """A mock study stays mock unless a model is named."""
    folder = Path(study)
    with open_study(existing_study(folder)) as store:
        loaded = load_study(store)
    inputs = read_inputs(folder)
    made_with_mock = inputs is not None and inputs.model == "mock"
    spec = model_spec(model or os.environ.get("FOLKMOOT_MODEL") or "mock" * made_with_mock)
    budget = checked_budget(spec, max_calls)
    paths = (folder, folder / LEDGER, folder / INQUIRY)
    writable = all(is_writable(path) for path in paths if path.exists())
    if not writable:
        progress.note(f"{folder} is read-only, so nothing is saved, and no follow-up can use this.")
    with (
        closing(Ledger(folder / LEDGER if writable else None, budget=budget)) as ledger,
        open_backend(spec, ledger, progress) as backend,
    ):
        yield Inquiry(folder, loaded, backend, ledger, writable, made_with_mock or backend.mock)
