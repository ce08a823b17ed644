"""What FastAPI hands to the routes: the browser's identity and progress, the room and the worker processes."""

import hashlib
import re
import secrets
from typing import Annotated

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from kibitz.web.session.room import Room
from kibitz.web.session.workers import Workers
from kibitz.web.store.profiles import Profile
from kibitz.web.store.repetition import Schedule

COOKIE = "kibitz"

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)  # 256 bits
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


async def _token(connection: HTTPConnection, response: Response) -> str:
    """A browser with no token is given one."""
    token = connection.cookies.get(COOKIE, "")
    if not _TOKEN.fullmatch(token):
        token = secrets.token_urlsafe(32)
    give_token(response, token)
    return token


def give_token(response: Response, token: str) -> None:
    del response.headers["set-cookie"]
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")


Token = Annotated[str, Depends(_token)]


def holder_of(token: str) -> str:
    """Only this hash is kept, so the database opens no seat."""
    return hashlib.sha256(token.encode()).hexdigest()


async def _holder(token: Token) -> str:
    return holder_of(token)


Holder = Annotated[str, Depends(_holder)]


async def _room(connection: HTTPConnection) -> Room:
    room: Room = connection.state.room
    return room


TheRoom = Annotated[Room, Depends(_room)]


async def _schedule(room: TheRoom, holder: Holder) -> Schedule:
    return Schedule(room.store, holder)


TheSchedule = Annotated[Schedule, Depends(_schedule)]


async def _profile(room: TheRoom, holder: Holder) -> Profile:
    return Profile(room.store, holder)


TheProfile = Annotated[Profile, Depends(_profile)]


async def _workers(connection: HTTPConnection) -> Workers:
    workers: Workers = connection.state.workers
    return workers


TheWorkers = Annotated[Workers, Depends(_workers)]
