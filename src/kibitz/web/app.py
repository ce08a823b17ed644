"""The web application: its routes, its static client, and how its errors are told."""

import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from kibitz.core.errors import KibitzError, quoted
from kibitz.web.guard import Guard
from kibitz.web.limits import Refusal
from kibitz.web.routes import (
    ask,
    challenges,
    explorer,
    histories,
    learn,
    lobby,
    party,
    profile,
    progress,
    socket,
    table,
)
from kibitz.web.session.bot_service import BotService
from kibitz.web.session.guests import Guests
from kibitz.web.session.room import Room
from kibitz.web.session.workers import Workers
from kibitz.web.store.database import Store, database_file

STATIC = Path(__file__).parent / "static"


def make_app(names: Collection[str], shared_url: str | None, guests: Guests) -> FastAPI:
    """`names` are the host names to answer to, and `shared_url` is where other machines find it, if they can."""
    store = Store(database_file())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        with closing(store), closing(guests), closing(Workers()) as workers:
            yield {"workers": workers, "room": Room(store, BotService(workers, guests)), "shared_url": shared_url}

    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse modules
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(Guard, names=names)
    app.exception_handler(KibitzError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.include_router(lobby.router, prefix="/api")
    app.include_router(table.router, prefix="/api/tables/{table}")
    app.include_router(profile.router, prefix="/api")
    app.include_router(challenges.router, prefix="/api/challenges")
    app.include_router(party.router, prefix="/api/tables/{table}")
    app.include_router(socket.router, prefix="/api/tables/{table}")
    app.include_router(explorer.router, prefix="/api/explorer")
    app.include_router(learn.router, prefix="/api/learn")
    app.include_router(histories.router, prefix="/api/histories")
    app.include_router(ask.router, prefix="/api/ask")
    app.include_router(progress.router, prefix="/api/progress")
    app.mount("/static", StaticFiles(directory=STATIC))
    app.get("/{path:path}")(_page)
    return app


async def _page(path: str) -> FileResponse:
    """Every page is the one document: the client reads the address."""
    if path.startswith("api/"):
        raise Refusal(404, f"There is nothing at {quoted('/' + path)}.")
    return FileResponse(STATIC / "index.html")


async def _refused(_: Request, error: KibitzError) -> JSONResponse:
    return JSONResponse({"error": str(error)}, error.status if isinstance(error, Refusal) else 400)


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    field = first["loc"][:3][-1]  # what follows a body's field and its key names only the types that were tried
    return JSONResponse({"error": f"{quoted(field)} is not right: {first['msg']}."}, 400)
