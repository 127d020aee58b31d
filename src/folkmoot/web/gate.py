"""What every request passes before a route sees it: host, origin, user, rate and size."""

import json
import logging
import re
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from folkmoot.core.errors import FolkmootError
from folkmoot.core.keys import content_key
from folkmoot.store.accounts import User
from folkmoot.web.errors import Problem, RefusalError, fields_of, status_and_code
from folkmoot.web.projects import MEGABYTE
from folkmoot.web.rates import Rates, TooOftenError
from folkmoot.web.site import Site

API = "/api/v1"
SIGN_IN = ("POST", f"{API}/session")
LOCAL_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})

_log = logging.getLogger(__name__)
_BODY_BYTES = MEGABYTE
_DEEPEST = 40
_LOOKING = ("GET", "HEAD", "OPTIONS")
_SURROGATE = re.compile("[\ud800-\udfff]")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "font-src 'self'; connect-src 'self'; frame-src 'self'; worker-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def cookie_name(site: Site) -> str:
    """Cookies ignore ports, so each server of one machine needs its own name."""
    return "folkmoot_" + content_key(str(site.settings.home))[:8]


def problem_response(site: Site, error: FolkmootError) -> JSONResponse:
    status, code = status_and_code(error)
    problem = Problem(detail=site.public(str(error)), code=code, fields=fields_of(error))
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, TooOftenError):
        headers["Retry-After"] = str(error.seconds)
    return JSONResponse(problem.model_dump(), status, headers)


class Gate:
    """It guards by path, so a new route is closed without being told to be."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._rates = Rates(site.settings.requests_per_minute, site.settings.failed_sign_ins)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        request.state.user, request.state.remarks = None, []
        signs_in = (request.method, scope["path"]) == SIGN_IN

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if signs_in and message["status"] == 401:
                    self._rates.count_failure(_address(request))
                await self._audit(request, message["status"])
            await send(message)

        try:
            self._check_host(request)
            if scope["path"].startswith("/api/"):
                self._check_origin(request)
                if signs_in or request.headers.get("authorization"):
                    self._rates.check_sign_in(_address(request))
                if not signs_in:
                    user = await run_in_threadpool(self._identify, request)
                    self._rates.count_request(user.id)  # First, so a flood fills no audit log.
                    request.state.user = user
                receive = await self._bounded(request)
        except FolkmootError as error:
            return await problem_response(self._site, error)(scope, receive, answer)
        return await self._app(scope, receive, answer)

    def _check_host(self, request: Request) -> None:
        try:
            name = urlsplit("//" + request.headers.get("host", "")).hostname
        except ValueError:
            name = None
        if name not in LOCAL_NAMES | self._site.settings.hosts:
            raise RefusalError(
                403, "host", "The server does not go by this name. Start it with --allow-host NAME."
            )

    def _check_origin(self, request: Request) -> None:
        origin, host = request.headers.get("origin"), request.headers["host"]
        if origin is None:
            # A picture or a link on another site sends no Origin, but says where it stands.
            is_ours = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        else:
            ours = (f"http://{host}".lower(), f"https://{host}".lower())
            is_ours = origin.lower() in (*ours, *self._site.settings.origins)
        if not is_ours:
            raise RefusalError(
                403,
                "origin",
                "A page of another site may not call this server. Start it with --allow-origin.",
            )

    def _identify(self, request: Request) -> User:
        accounts = self._site.accounts
        if header := request.headers.get("authorization"):
            scheme, _, token = header.partition(" ")
            user = accounts.bearer(token.strip()) if scheme.lower() == "bearer" else None
            if user is None:
                self._rates.count_failure(_address(request), header)
        else:
            user = accounts.in_session(request.cookies.get(cookie_name(self._site), ""))
        if user is None:
            raise RefusalError(
                401,
                "signed_out",
                "Sign in with a link from `folkmoot users link`, or send your token as "
                "Authorization: Bearer TOKEN.",
            )
        return user

    async def _bounded(self, request: Request) -> Receive:
        """An upload is counted as it streams to disk. Any other body is read and checked first."""
        is_form = request.headers.get("content-type", "").lower().startswith("multipart/form-data")
        is_upload = is_form and request.state.user is not None
        most = self._site.settings.upload_bytes if is_upload else _BODY_BYTES
        complaint = f"This request is larger than {most // MEGABYTE} MB. Send less at once."
        if int(request.headers.get("content-length", 0)) > most:
            raise RefusalError(413, "too_large", complaint)
        seen, early = 0, list[Message]()

        async def counted() -> Message:
            nonlocal seen
            message = await request.receive()
            seen += len(message.get("body", b""))
            if seen > most:
                # Only this kind of error passes unchanged through the parser of forms.
                raise (
                    HTTPException(413, complaint)
                    if is_upload
                    else RefusalError(413, "too_large", complaint)
                )
            return message

        async def replayed() -> Message:
            return early.pop() if early else await counted()

        if not is_upload:
            parts = [await counted()]
            while parts[-1].get("more_body"):
                parts.append(await counted())
            body = b"".join(part.get("body", b"") for part in parts)
            _check_json(body)
            early.append(parts[-1] | {"body": body})  # type: ignore[operator]
        return replayed

    async def _audit(self, request: Request, status: int) -> None:
        """Strangers leave no line, so that they cannot fill the disk."""
        user, remarks = request.state.user, request.state.remarks
        if user and (remarks or status == 403 or request.method not in _LOOKING):
            path, detail = map(self._site.public, (request.scope["path"], "; ".join(remarks)))
            record = self._site.accounts.record
            line = (user.name, request.method, path, status, detail)
            try:
                await run_in_threadpool(record, *line)
            except FolkmootError as error:
                # The request has been carried out, and may be the one that frees some space.
                _log.error("Not in the audit log: %r. %s", line, error)


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _check_json(body: bytes) -> None:
    """Python reads some JSON that it cannot write back."""
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        return  # The route says what it wanted.
    if not _is_plain(value, _DEEPEST):
        raise RefusalError(
            400,
            "bad_input",
            "The JSON holds half a character, an endless number, or too deep a nest. Mend it.",
        )


def _is_plain(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return depth > 0 and all(_is_plain(item, depth - 1) for item in value)
    if isinstance(value, str):
        return not _SURROGATE.search(value)
    return not isinstance(value, float) or abs(value) < float("inf")
