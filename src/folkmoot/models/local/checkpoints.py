"""The published models, pinned, and how their files reach this machine."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from folkmoot.core.errors import InputError, ModelError
from folkmoot.core.files import whole_file
from folkmoot.core.machine import machine_error
from folkmoot.core.progress import Progress

WEIGHTS = "model.safetensors"
CONVERSION_VERSION = 2
"""Raise it when the graphs change: it names their folder, and is in every ledger key."""


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    revision: str
    files: tuple[tuple[str, int], ...]
    """Each file's name and size in bytes, known beforehand so that no request is needed."""
    prefix: str
    """Of the encoder's tensors."""
    frame: tuple[int, int]
    """The control tokens that open a text and close it."""
    epsilon: float
    """Of its layer normalisation."""
    relative_positions: bool = False
    """DeBERTa's attention, in place of BERT's position embeddings."""
    layers: int = 12
    heads: int = 12

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


INFERENCE = Checkpoint(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    ((WEIGHTS, 557_652_046), ("tokenizer.json", 16_316_151)),
    prefix="deberta.",
    frame=(1, 2),
    epsilon=1e-7,
    relative_positions=True,
)
MEANING = Checkpoint(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ((WEIGHTS, 470_641_600), ("tokenizer.json", 9_081_518)),
    prefix="",
    frame=(0, 2),
    epsilon=1e-12,
)
ENGLISH_NAMES = Checkpoint(
    "dslim/bert-base-NER",
    "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    ((WEIGHTS, 433_292_294), ("vocab.txt", 213_450)),
    prefix="bert.",
    frame=(101, 102),
    epsilon=1e-12,
)
CHECKPOINTS = (INFERENCE, MEANING, ENGLISH_NAMES)


def locate(
    checkpoints: Sequence[Checkpoint], progress: Progress, folder: Path | None = None
) -> list[Path]:
    """The folder of each checkpoint's files. Without `folder`, what is missing is downloaded."""
    if folder is not None:
        return [_in_folder(checkpoint, folder) for checkpoint in checkpoints]
    _download([c for c in checkpoints if _absent(c, _snapshot(c))], progress)
    return [_snapshot(checkpoint) for checkpoint in checkpoints]


def is_cached(checkpoint: Checkpoint) -> bool:
    return not _absent(checkpoint, _snapshot(checkpoint))


def export_models(folder: Path, progress: Progress) -> None:
    """Fill `folder` with every model, for `local:DIR` on a machine with no route to the hub."""
    wanted = [c for c in CHECKPOINTS if _absent(c, folder / c.name)]
    copies = [
        (source / name, folder / checkpoint.name / name)
        for checkpoint, source in zip(wanted, locate(wanted, progress), strict=True)
        for name in _absent(checkpoint, folder / checkpoint.name)
    ]
    for done, (source, target) in enumerate(copies, start=1):
        try:
            with whole_file(target) as scratch:
                shutil.copyfile(source, scratch)
        except OSError as error:
            raise InputError(
                f"{target} cannot be written ({error.strerror}). Choose a writable folder "
                "with 1.5 GB free."
            ) from error
        progress.advance("Copying models", done, len(copies))


def _absent(checkpoint: Checkpoint, folder: Path) -> dict[str, int]:
    """The files that `folder` lacks, or holds only in part, with their full sizes."""
    return {
        name: size
        for name, size in checkpoint.files
        if not (folder / name).is_file() or (folder / name).stat().st_size != size
    }


def _in_folder(checkpoint: Checkpoint, folder: Path) -> Path:
    own = folder / checkpoint.name
    if absent := _absent(checkpoint, own):
        raise InputError(
            f"{own} lacks a whole copy of {' and '.join(absent)}. Export the models to {folder} "
            f"again, or copy in those files of {checkpoint.repository} at revision "
            f"{checkpoint.revision[:7]}."
        )
    return own


def _snapshot(checkpoint: Checkpoint) -> Path:
    from huggingface_hub import constants

    repository = "models--" + checkpoint.repository.replace("/", "--")
    return Path(constants.HF_HUB_CACHE, repository, "snapshots", checkpoint.revision)


def _download(checkpoints: Sequence[Checkpoint], progress: Progress) -> None:
    if not checkpoints:
        return
    from huggingface_hub import constants, hf_hub_download

    absent = {c: _absent(c, _snapshot(c)) for c in checkpoints}
    listing = ", ".join(f"{c.name} ({_megabytes(files.values())})" for c, files in absent.items())
    total = _megabytes(size for files in absent.values() for size in files.values())
    progress.note(f"Downloading {total} of models, once, to {constants.HF_HUB_CACHE}: {listing}.")
    for checkpoint, files in absent.items():
        try:
            for name, size in files.items():
                hf_hub_download(
                    checkpoint.repository,
                    name,
                    revision=checkpoint.revision,
                    force_download=(_snapshot(checkpoint) / name).exists(),
                    tqdm_class=_download_bar(progress, f"Downloading {checkpoint.name}", size),
                )
        except Exception as error:  # The hub's client lets its transports' own errors through.
            if local := machine_error(error, Path(constants.HF_HUB_CACHE)):
                raise ModelError(f"{local} HF_HOME chooses where models are kept.") from error
            raise _no_route(checkpoint, type(error).__name__) from error
        if not is_cached(checkpoint):
            raise _no_route(checkpoint, "a file of the wrong size arrived")


def _download_bar(progress: Progress, task: str, size: int) -> Any:
    """Takes the place of the client's own bar, which would draw over the caller's display."""
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += int(n or 0)
            progress.advance(task, min(self.n, size), size)

    return Bar


def _no_route(checkpoint: Checkpoint, cause: str) -> ModelError:
    return ModelError(
        f"{checkpoint.repository} could not be downloaded ({cause}). Check the connection and "
        "run the same command again, set HF_ENDPOINT to a mirror, or export the models on "
        "another machine and pass --model local:DIR."
    )


def _megabytes(sizes: Iterable[int]) -> str:
    return f"{max(1, round(sum(sizes) / 1e6)):,} MB"
