"""What FastAPI hands to the routes: the browser's identity and schedule, the room and the worker processes."""

import hashlib
import re
import secrets
from typing import Annotated

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from kibitz.web.session.room import Room
from kibitz.web.session.workers import Workers
from kibitz.web.store.repetition import Schedule

COOKIE = "kibitz"

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)  # 256 bits
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


async def _holder(connection: HTTPConnection, response: Response) -> str:
    """A browser with no token is given one. Only its hash is kept, so the database opens no seat."""
    token = connection.cookies.get(COOKIE, "")
    if not _TOKEN.fullmatch(token):
        token = secrets.token_urlsafe(32)
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
    return hashlib.sha256(token.encode()).hexdigest()


Holder = Annotated[str, Depends(_holder)]


async def _room(connection: HTTPConnection) -> Room:
    room: Room = connection.state.room
    return room


TheRoom = Annotated[Room, Depends(_room)]


async def _schedule(room: TheRoom, holder: Holder) -> Schedule:
    return Schedule(room.store, holder)


TheSchedule = Annotated[Schedule, Depends(_schedule)]


async def _workers(connection: HTTPConnection) -> Workers:
    workers: Workers = connection.state.workers
    return workers


TheWorkers = Annotated[Workers, Depends(_workers)]
