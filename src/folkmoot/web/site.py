"""What the administrator settled when starting the server, and what its routes share."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from folkmoot.api.jobs.board import BusyError, Jobs
from folkmoot.api.jobs.orders import Order
from folkmoot.api.jobs.workers import Workers
from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.progress import Progress, Silent
from folkmoot.models.backends import is_chat
from folkmoot.store.accounts import User
from folkmoot.web.accounts import Accounts
from folkmoot.web.model_hosts import host_of, permitted_model, shown_model
from folkmoot.web.modules import Modules
from folkmoot.web.projects import MEGABYTE, Projects

Result = TypeVar("Result")

ADDRESS = "address.txt"
_PAGES = Path(__file__).with_name("static")
_CALLS_AT_ONCE = 4
_CALLS_WAITING = 24
_SHORTEST_KEY = 8


@dataclass(frozen=True)
class Settings:
    home: Path
    model: str = "local"
    workspace: Path | None = None
    hosts: frozenset[str] = frozenset()
    """Names that the server answers to, beside those of this machine."""
    origins: frozenset[str] = frozenset()
    """Other sites whose pages may call it."""
    upload_bytes: int = 50 * MEGABYTE
    requests_per_minute: int = 12_000
    failed_sign_ins: int = 30
    """In a minute, from one address."""
    pages: Path = _PAGES


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.accounts = Accounts(settings.home)
        self.jobs = Jobs(settings.home / "jobs")
        self.projects = Projects(settings.home / "projects", self.accounts.store, self.jobs)
        self.workers = Workers()
        self.modules = Modules(settings.home, settings.workspace, self.call, self.call_apart)
        self.closing = threading.Event()
        self._seats = threading.BoundedSemaphore(_CALLS_AT_ONCE)
        self._queue = threading.BoundedSemaphore(_CALLS_AT_ONCE + _CALLS_WAITING)

    def call(
        self,
        work: Callable[[Progress], Result],
        progress: Progress | None = None,
        *,
        seconds: float | None = None,
    ) -> Result:
        """Do it in a worker process, and wait. `work` and its result are pickled."""
        overdue = threading.Event()
        timer = threading.Timer(seconds or 0, overdue.set)
        with self._seat():
            if seconds:
                timer.start()
            try:
                return self.workers.call(work, progress or Silent(), overdue)
            except FolkmootError:
                if overdue.is_set():
                    raise TimeoutError from None
                raise
            finally:
                timer.cancel()

    def call_apart(self, work: Callable[[Progress], Result]) -> Result:
        """For custom code, whose process must serve nobody afterwards."""
        with self._seat(), closing(Workers()) as own:
            return own.call(work, Silent(), self.closing)

    @contextmanager
    def _seat(self) -> Iterator[None]:
        """Each call that waits holds one of the threads that all requests share."""
        if not self._queue.acquire(blocking=False):
            raise BusyError("The server has too many questions at once. Try again in a moment.")
        try:
            with self._seats:
                yield
        finally:
            self._queue.release()

    def last_address(self) -> str:
        """Where the server listens or last did, for links that are made outside it."""
        try:
            return (self.settings.home / ADDRESS).read_text("utf-8")
        except FileNotFoundError:
            raise InputError("The server has never been started. Run: folkmoot serve") from None

    def workspace_of(self, user: User) -> Path | None:
        """To use a workspace is to run its code, so it is the administrators'."""
        return self.settings.workspace if user.admin else None

    def model_hosts(self) -> list[str]:
        """Starting the server with a chat model allows that model's host."""
        own = host_of(self.settings.model)
        return sorted({*self.accounts.store.model_hosts(), *filter(None, [own])})

    def model(self, asked: str | None) -> str:
        """The spec to use. Ask again whenever work starts or resumes: the list may change."""
        spec = (asked or "").strip() or self.settings.model
        if spec in (self.settings.model, shown_model(self.settings.model)):
            return self.settings.model
        return permitted_model(spec, self.model_hosts())

    def destination(self, spec: str) -> str:
        """For the audit log."""
        return f"{spec} at {host}" if (host := host_of(spec)) else shown_model(spec)

    def halt_forbidden_jobs(self) -> None:
        """Stop the jobs, at work or about to go on, whose host or workspace is not allowed."""
        for job in self.jobs.all():
            if (job.is_active or job.state == "interrupted") and not self._allows(job.order):
                self.jobs.cancel(job.id)

    def _allows(self, order: Order) -> bool:
        try:
            self.model(order.model)
        except InputError:
            return False
        return getattr(order, "workspace", None) in (None, self.settings.workspace)

    def remove_user(self, user: User) -> None:
        """With all their projects."""
        self.accounts.check_dispensable(user)
        self.accounts.new_token(user)  # Nobody learns it, so the user can start nothing more.
        for project in self.projects.all(user):
            self.projects.delete(project)
        with self.accounts.store.transaction():
            self.accounts.check_dispensable(user)
            self.accounts.store.remove_user(user.id)

    def max_calls(self, user: User, model: str, asked: int | None = None) -> int | None:
        if not is_chat(model):
            return asked
        return user.quota.calls if asked is None else min(asked, user.quota.calls)

    def public(self, text: str) -> str:
        """A message without the server's keys, or the place of its files."""
        for name, value in os.environ.items():
            if name.endswith(("_KEY", "_TOKEN")) and len(value.strip()) >= _SHORTEST_KEY:
                text = text.replace(value.strip(), "[hidden]")
        return text.replace(f"{self.settings.home}{os.sep}", "")

    def close(self) -> None:
        self.closing.set()
        self.workers.close()
