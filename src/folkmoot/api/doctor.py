"""Is the chosen model fit for a study?"""

from collections.abc import Collection
from contextlib import closing
from typing import get_args

from folkmoot.api.arguments import model_spec
from folkmoot.core.errors import InputError
from folkmoot.core.fitness import Fitness
from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import open_backend
from folkmoot.models.fitness.checks import examine
from folkmoot.store.ledger import Ledger

__all__ = ["Fitness", "check_fitness", "doctor"]

_LANGUAGES: tuple[Language, ...] = get_args(Language)


def doctor(
    *, model: str | None = None, lang: Language | None = None, progress: Progress | None = None
) -> Fitness:
    """Test a model on built-in probes, in both languages or in `lang`. Nothing is stored."""
    if lang not in (None, *_LANGUAGES):
        raise InputError(f"--lang is {lang!r}. Give en or zh, or leave it out for both.")
    spec, progress = model_spec(model), progress or Silent()
    with (
        closing(Ledger(None)) as ledger,
        open_backend(spec, ledger, progress, probing=True) as backend,
    ):
        return _examine(backend, ledger, progress, [lang] if lang else _LANGUAGES)


def check_fitness(
    backend: Backend, ledger: Ledger, progress: Progress, languages: Collection[Language]
) -> Fitness:
    """Test the model in the languages of a study, and warn if it fails."""
    fitness = _examine(backend, ledger, progress, languages)
    if fitness.faults:
        faults = "; ".join(f"{c.counts}: {c.count} of {c.of}" for c in fitness.faults)
        progress.note(
            f"Warning: {fitness.model} is unfit ({faults}). The study goes on, and its report "
            "says so. `folkmoot doctor` tells more."
        )
    return fitness


def _examine(
    backend: Backend, ledger: Ledger, progress: Progress, languages: Collection[Language]
) -> Fitness:
    words = load_phrases("folkmoot.report", "en")
    with ledger.stage("fitness"):
        return examine(backend, sorted(set(languages)), words, progress)
