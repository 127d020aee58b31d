"""Start the server."""

import os
import socket
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from filelock import FileLock, Timeout

from folkmoot.api.arguments import PathLike, at_least, model_spec
from folkmoot.api.listening import is_loopback, listening
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.progress import Progress, Silent
from folkmoot.web.accounts import server_home
from folkmoot.web.app import build_app
from folkmoot.web.model_hosts import as_host, host_of
from folkmoot.web.pages import NOT_BUILT, is_built
from folkmoot.web.projects import MEGABYTE
from folkmoot.web.site import ADDRESS, Settings, Site

_SHORTEST_TOKEN = 16
_GRACE_SECONDS = 3
_EVERY_ADDRESS = ("0.0.0.0", "::")


class _Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        config = uvicorn.Config(
            build_app(site),
            log_level="warning",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._site = site

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.close()  # Ends the streams and calls that would be waited for.
        await super().shutdown(sockets)


def serve(
    *,
    host: str = "127.0.0.1",
    port: int = 8001,
    model: str | None = None,
    workspace: PathLike | None = None,
    allow_hosts: Iterable[str] = (),
    allow_origins: Iterable[str] = (),
    upload_megabytes: int = 50,
    requests_per_minute: int = 12_000,
    failed_sign_ins: int = 30,
    progress: Progress | None = None,
) -> None:
    """Serve the workbench and its REST API until interrupted. The options are the command's."""
    note = (progress or Silent()).note
    token, names = _token(host), [_name(name) for name in allow_hosts]
    if not host.strip() or (host in _EVERY_ADDRESS and not names):
        raise InputError(
            f"--host {host} does not say by what name the server is reached. Add --allow-host NAME."
        )
    shown = names[0] if host in _EVERY_ADDRESS else host.lower()
    settings = Settings(
        home=server_home(),
        model=_model(model),
        workspace=None if workspace is None else _workspace(workspace),
        hosts=frozenset([shown, *names]),
        origins=frozenset(map(_origin, allow_origins)),
        upload_bytes=at_least("upload-megabytes", upload_megabytes, 1) * MEGABYTE,
        requests_per_minute=at_least("requests-per-minute", requests_per_minute, 1),
        failed_sign_ins=at_least("failed-sign-ins", failed_sign_ins, 1),
    )
    with listening(host, port) as listener, closing(Site(settings)) as site, _alone(settings.home):
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        write_whole(settings.home / ADDRESS, address)
        site.accounts.adopt(token)
        site.halt_forbidden_jobs()
        site.jobs.revive()
        server = _Server(site)
        if not is_built(settings.pages):
            note(NOT_BUILT)
        if not is_loopback(host):
            note("Other machines can reach this server. Put it behind a proxy that speaks HTTPS.")
        if site.accounts.is_signed_in(first := site.accounts.first()):
            note("To sign in again, run: folkmoot users link")
        else:
            note(f"Sign in, once and within the hour: {site.accounts.new_link(first, address)}")
        note(f"Folkmoot is at {address}")
        with suppress(KeyboardInterrupt):
            server.run([listener])
        note("The server has stopped. Jobs under way go on without it.")


def _alone(home: Path) -> FileLock:
    lock = FileLock(home / "server.lock", blocking=False)
    try:
        with lock:
            return lock
    except Timeout:
        raise InputError(
            f"Another server is using {home}. Stop it, or set FOLKMOOT_HOME to another folder."
        ) from None


def _token(host: str) -> str | None:
    # Taken out, so that no job, worker or custom module inherits it.
    token = os.environ.pop("FOLKMOOT_TOKEN", "").strip()
    if not (token.isascii() and token.isprintable()):
        raise InputError("FOLKMOOT_TOKEN cannot be sent in a header. Use only ASCII characters.")
    if token and len(token) < _SHORTEST_TOKEN and not is_loopback(host):
        raise InputError(
            f"--host {host} opens the server to other machines. Set FOLKMOOT_TOKEN to a secret of "
            f"{_SHORTEST_TOKEN} characters or more, or unset it."
        )
    return token or None


def _model(model: str | None) -> str:
    spec = model_spec(model)
    host_of(spec)  # A bad address is told now.
    if spec.startswith("local:"):
        return f"local:{Path(spec.removeprefix('local:')).expanduser().resolve()}"
    return spec


def _workspace(given: PathLike) -> Path:
    if not (os.fspath(given).strip() and (folder := Path(given).expanduser()).is_dir()):
        raise InputError(f"--workspace {given} is not a folder. Give the one that holds custom/.")
    return folder.resolve()


def _name(given: str) -> str:
    try:
        return urlsplit(f"//{as_host(given)}").hostname or ""
    except (InputError, ValueError):
        raise InputError(
            f"--allow-host {given} is not a name. Write it like folkmoot.example.org."
        ) from None


def _origin(given: str) -> str:
    origin = given.strip().lower().rstrip("/")
    with suppress(InputError):
        if origin in (f"http://{as_host(origin)}", f"https://{as_host(origin)}"):
            return origin
    raise InputError(
        f"--allow-origin {given} is not one site. Write it like https://notes.example.org."
    )
