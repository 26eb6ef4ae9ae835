"""The table over HTTP, for browsers on this machine only."""

from __future__ import annotations

import json
import mimetypes
import re
import socket
import traceback
from pathlib import Path
from threading import Lock

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from riad.diagnostics import RiadError, RulesError, UsageError
from riad.saves.files import MAX_SAVE_SIZE
from riad.web.faces import Data
from riad.web.picture import rendered
from riad.web.requests import Request, Stale, answer
from riad.web.table import Table

LOOPBACK = "127.0.0.1"
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class OwnPagesOnly:
    """Other sites can make a browser call loopback, by a form or by a name of theirs that resolves to it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_own = _OWN_HOST.fullmatch(host) and headers.get("origin", f"http://{host}") == f"http://{host}"
        app = self._app if is_own else PlainTextResponse("This table answers only its own page, on loopback.", 403)
        await app(scope, receive, send_guarded)


def application(table: Table) -> Starlette:
    lock = Lock()

    def reply(name: str, body: bytes) -> Response:
        try:
            data = json.loads(body)
        except (ValueError, RecursionError):
            return _json({"error": "the request isn't JSON"}, 400)
        try:
            with lock:
                return _json(answer(table, name, Request(data)))
        except RulesError as error:
            return _json({"error": "", "faults": rendered(error.diagnostics)}, 422)
        except RiadError as error:
            return _json({"error": str(error)}, 409 if isinstance(error, Stale) else 400)
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__} in {Path(where.filename).name}:{where.lineno}"
            return _json({"error": f"this is a fault in Riad itself ({cause}); the game is saved"}, 500)

    async def api(request: HttpRequest) -> Response:
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _json({"error": "a request is application/json"}, 415)
        size = request.headers.get("content-length", "")
        if not size.isdecimal() or int(size) > MAX_SAVE_SIZE:
            return _json({"error": f"a request gives its length, which is at most {MAX_SAVE_SIZE:,} bytes"}, 413)
        try:
            body = await request.body()
        except ClientDisconnect:
            return Response(status_code=400)
        return await run_in_threadpool(reply, request.path_params["name"], body)

    # Windows takes these from its registry, which often calls scripts plain text.
    for type_, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(type_, suffix)
    page = StaticFiles(directory=Path(__file__).parent / "static", html=True)
    routes = [Route("/api/{name}", api, methods=["POST"]), Mount("/", page)]
    return Starlette(routes=routes, middleware=[Middleware(OwnPagesOnly)])


def listen(port: int) -> socket.socket:
    """Port 0 is any free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0].lower()
        raise UsageError(f"port {port} can't be used: {reason}; give another with --port") from None


def server_for(table: Table) -> uvicorn.Server:
    settings = uvicorn.Config(
        application(table), log_level="error", lifespan="off", ws="none", proxy_headers=False, server_header=False
    )
    return uvicorn.Server(settings)


def _json(data: Data, status: int = 200) -> Response:
    """In ASCII, since half of a surrogate pair in a file's name has no UTF-8."""
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")
