"""What a command holds while it makes a study: the folder, its ledger and perhaps a model."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from folkmoot.api.making.inputs import hold
from folkmoot.core.tasks import Backend
from folkmoot.store.ledger import Ledger

Opening = Callable[[Ledger], AbstractContextManager[Backend]]


class ModelOnDemand:
    """Opens the back end when first called, and again if called after `close`."""

    def __init__(self, opening: Opening, ledger: Ledger) -> None:
        self._opening, self._ledger = opening, ledger
        self._opened = ExitStack()
        self._backend: Backend | None = None

    def __call__(self) -> Backend:
        if self._backend is None:
            self._backend = self._opened.enter_context(self._opening(self._ledger))
        return self._backend

    def close(self) -> None:
        self._backend = None
        self._opened.close()


@contextmanager
def at_work(
    folder: Path, open_ledger: Callable[[], Ledger], opening: Opening
) -> Iterator[tuple[Ledger, ModelOnDemand]]:
    """The ledger is opened only once the folder is held."""
    with (
        hold(folder),
        closing(open_ledger()) as ledger,
        closing(ModelOnDemand(opening, ledger)) as backend,
    ):
        yield ledger, backend
