"""Put the server together, and run it."""

import mimetypes
import socket
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from anuvad.resources import Report
from anuvad.server import protocols, workbench
from anuvad.server.access import Access
from anuvad.server.desks import Desk
from anuvad.server.fields import described
from anuvad.server.guard import MOST_BYTES, Guard, refusal
from rbmt.errors import InputError, Problem

STATIC = Path(__file__).parent / "static"
WARM_UP = "Zorbapur has a new plant, and the board will issue a report."  # It loads every model.
_REFUSED = (
    HTTPException,
    RequestValidationError,
    ValidationError,
    InputError,
    OSError,
    ClientDisconnect,
)


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError | ValidationError):
        return refusal(400, described(error.errors()))
    return refusal(400, str(error))


def create_app(access: Access, **settings: Any) -> FastAPI:
    """`settings` are those of Translator. A mistake in the project is raised at once."""
    if settings.get("project"):
        settings["project"] = Path(settings["project"]).absolute()
    desk, editor = Desk(**settings), Desk(**settings | {"engine": "auto"})
    desk.translator().translate(WARM_UP)

    # FastAPI's pages of documentation load scripts from the network.
    app = FastAPI(openapi_url=None, exception_handlers=dict.fromkeys(_REFUSED, _refuse))
    app.add_middleware(Guard, access=access)
    app.include_router(protocols.router(desk, editor, access))
    app.include_router(workbench.router(settings, editor, access))
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text.
    app.mount("/static", StaticFiles(directory=STATIC))

    @app.get("/")
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    return app


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        message = f"cannot listen on {host}, port {port}; try another --host or --port: {error}"
        raise InputError(Problem("", 0, message)) from None
    # Otherwise each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    host: str, port: int, names: Sequence[str], key: str, report: Report, **settings: Any
) -> None:
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        access = Access.at(address, [*names, host] if host != address else names, key)
        app = create_app(access, report=report, **settings)
        if access.key != key:
            report(f"The workbench and suggestions need this key (or choose --key): {access.key}")
        report(f"Anuvad is at http://{f'[{host}]' if ':' in host else host}:{port}/")
        # Requests are not logged: their URLs may hold keys and users' text.
        config = uvicorn.Config(app, log_level="warning", h11_max_incomplete_event_size=MOST_BYTES)
        uvicorn.Server(config).run([listener])
