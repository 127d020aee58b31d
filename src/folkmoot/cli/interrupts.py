"""Ctrl-C always stops a command, and soon.

Python alone does not see to that. Compiled code hears no signal, and a library may drop the
exception or raise another in its place. To end at once is safe, as any kill is.
"""

import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from folkmoot.cli.terminal import complain

INTERRUPTED = 130
_GRACE_SECONDS = 8  # Longer than a server takes to close its connections.
_SHOW_CURSOR = "\x1b[?25h\n"


def stopped() -> int:
    complain("Stopped. The same command goes on from here.")
    return INTERRUPTED


def _end_now() -> NoReturn:
    with suppress(OSError):
        if sys.stderr.isatty():
            sys.stderr.write(_SHOW_CURSOR)  # A progress bar hides it.
    os._exit(stopped())


def _watch(signals: socket.socket, heard: threading.Event) -> None:
    with signals:
        try:
            while number := signals.recv(1):
                if number[0] == signal.SIGINT:
                    if heard.is_set():
                        _end_now()
                    heard.set()
                    signals.settimeout(_GRACE_SECONDS)
        except TimeoutError:
            _end_now()


def _follows_interrupt(error: BaseException | None) -> bool:
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


@contextmanager
def interruptible() -> Iterator[None]:
    """After Ctrl-C, any failure is a KeyboardInterrupt, and a block that lingers is ended."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    (signals, sender), heard = socket.socketpair(), threading.Event()
    sender.setblocking(False)
    earlier, usual_hook = signal.set_wakeup_fd(sender.fileno()), sys.unraisablehook

    def dropped(unraisable: "sys.UnraisableHookArgs") -> None:
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            _end_now()
        usual_hook(unraisable)

    sys.unraisablehook = dropped
    threading.Thread(target=_watch, args=(signals, heard), daemon=True).start()
    try:
        yield
    except Exception as error:
        # The watcher may not have had its turn yet.
        if heard.is_set() or _follows_interrupt(error):
            raise KeyboardInterrupt from error
        raise
    finally:
        sys.unraisablehook = usual_hook
        signal.set_wakeup_fd(earlier)
        sender.close()
