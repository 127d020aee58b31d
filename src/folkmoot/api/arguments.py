"""Arguments that several public functions share."""

import math
import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.core.statement import Document
from folkmoot.evidence.reading import read_documents
from folkmoot.evidence.reading.ocr_extra import INSTALL_OCR, has_ocr
from folkmoot.models.backends import check_spec
from folkmoot.study.cluster import checked_address
from folkmoot.worlds.platforms.scenario import Until

PathLike = str | os.PathLike[str]


def model_spec(model: str | None, usual: str = "local") -> str:
    spec = (model or os.environ.get("FOLKMOOT_MODEL") or usual).strip()
    check_spec(spec)
    return spec


def is_world_config(config: PathLike) -> bool:
    """An `init_config.json` under any name, or an experiment's folder; else it is a scenario."""
    path = Path(config)
    within = (path / "init_config.json", path / "init" / "init_config.json")
    return path.suffix.lower() == ".json" or any(map(os.path.isfile, within))


def at_least(option: str, value: int, least: int) -> int:
    if value < least:
        raise InputError(f"--{option} is {value}. Give {least} or more.")
    return value


def worker_count(workers: int | None) -> int:
    if workers is not None:
        return at_least("workers", workers, 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cluster_address(ray: str | None, workers: int | None, progress: Progress) -> str | None:
    if ray is None:
        return None
    address = checked_address(ray)
    if workers is not None:
        progress.note("--workers has no effect with --ray: each core of the cluster takes a run.")
    return address


def until_of(until: str | float | None) -> Until | None:
    if until is None:
        return None
    typed = unicodedata.normalize("NFKC", str(until)).strip().lower().removeprefix("±")
    if typed == "decided":
        return "decided"
    with suppress(ValueError):
        if 0 < float(typed) < math.inf:
            return float(typed)
    raise InputError(f"--until is {until!r}. Give decided, or a margin above 0 such as 0.01.")


def load_documents(
    files: PathLike | Iterable[PathLike], progress: Progress
) -> tuple[Document, ...]:
    """Read the files, and name any unread page before a model is asked anything."""
    paths = [files] if isinstance(files, str | os.PathLike) else files
    documents = read_documents([Path(path) for path in paths], progress)
    for document in documents:
        if document.ocr_pages:
            pages = ", ".join(map(str, document.ocr_pages))
            progress.note(
                f"{document.name}: these pages were read by OCR, which can mistake a name or a "
                f"number: {pages}."
            )
        for page in document.unread_pages:
            mend = "OCR made out no text in it." if has_ocr() else INSTALL_OCR
            progress.note(
                f"{document.name}: page {page} is only a picture, and is left unread. {mend}"
            )
    return documents
