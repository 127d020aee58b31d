"""From the text of `--model` to a back end."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend, Judge
from folkmoot.models.chat.endpoint import DOCUMENTS, Limits
from folkmoot.store.ledger import Ledger

if TYPE_CHECKING:
    from folkmoot.models.local.judge import LocalJudge

_CHAT_PROVIDERS = ("openai", "ollama", "anthropic")
_FORMS = "local, local:DIR, openai:NAME, ollama:NAME, anthropic:NAME or mock"


def check_spec(spec: str) -> None:
    """Raise `InputError` unless `spec` names a back end. Nothing is loaded or sent."""
    provider, _, detail = spec.partition(":")
    if spec in ("local", "mock"):
        return
    if provider not in ("local", *_CHAT_PROVIDERS) or not detail.strip():
        raise InputError(f"{spec!r} does not name a model. Write {_FORMS}.")
    if provider == "local" and not Path(detail).expanduser().is_dir():
        raise InputError(
            f"{detail} is not a folder. Give the folder that holds the models, as local:DIR, "
            "or write local to have them downloaded."
        )


def is_chat(spec: str) -> bool:
    return spec.partition(":")[0] in _CHAT_PROVIDERS


@contextmanager
def open_backend(
    spec: str,
    ledger: Ledger,
    progress: Progress,
    *,
    probing: bool = False,
    eager: bool = True,
    sent: str = DOCUMENTS,
    limits: Limits | None = None,
) -> Iterator[Backend]:
    """The spec alone chooses where text goes: no key in the environment ever does.

    Every model file that a study needs is downloaded now and not at first use, unless the back
    end is only for `probing` its fitness, or is not `eager`.
    """
    check_spec(spec)
    provider, _, detail = spec.partition(":")
    if provider == "mock":
        from folkmoot.models.mock import MockJudge

        yield mock_backend(MockJudge(ledger))
        return

    from folkmoot.models.local.judge import LocalJudge

    fetch = eager and not (probing or ledger.budget.replay)
    if provider == "local":
        folder = Path(detail).expanduser() if detail else None
        with closing(LocalJudge(ledger, progress, folder)) as local:
            if fetch:
                local.prepare()
            yield local_backend(spec, local)
        return

    from folkmoot.models.chat.backend import open_chat
    from folkmoot.models.local.stylist import LocalStylist

    sent = "built-in test questions" if probing else sent
    with (
        closing(LocalJudge(ledger.unmetered(), progress)) as local,
        open_chat(provider, detail, ledger, progress, local.embed, sent, limits) as backend,
    ):
        if fetch:
            local.prepare(["embed"])
        yield replace(backend, stylist=LocalStylist(local, thorough=False))


@contextmanager
def open_for_once(
    spec: str, progress: Progress, *, eager: bool = True, sent: str = DOCUMENTS
) -> Iterator[Backend]:
    """For work that keeps no folder, and so keeps its ledger in memory."""
    with (
        closing(Ledger(None)) as ledger,
        open_backend(spec, ledger, progress, eager=eager, sent=sent) as backend,
    ):
        yield backend


def mock_backend(judge: Judge) -> Backend:
    from folkmoot.models.mock_confidant import MockConfidant
    from folkmoot.models.mock_performer import MockPerformer

    return Backend(
        "mock", judge, performer=MockPerformer(judge), confidant=MockConfidant(), mock=True
    )


def local_backend(spec: str, local: "LocalJudge") -> Backend:
    from folkmoot.models.local.appraiser import LocalAppraiser
    from folkmoot.models.local.confidant import LocalConfidant
    from folkmoot.models.local.stylist import LocalStylist

    return Backend(
        spec,
        local,
        appraiser=LocalAppraiser(local),
        confidant=LocalConfidant(local),
        stylist=LocalStylist(local, thorough=True),
    )
