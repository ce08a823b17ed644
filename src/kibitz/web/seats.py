"""Who sits where, and the token by which a browser holds its seats."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from kibitz.engine.kit import Kit
from kibitz.errors import KibitzError, counted, printable, unknown
from kibitz.web.limits import LONGEST_NAME

ME, FRIEND = "me", "friend"
COOKIE = "kibitz"

_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)  # 256 bits
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_BIRDS = ("Curlew", "Lapwing", "Heron", "Plover", "Wren", "Magpie", "Finch", "Raven")  # a Kiebitz is a lapwing


@dataclass(frozen=True, slots=True)
class Seat:
    """With neither holder nor bot it waits for a friend. With both, the bot stands in until the holder returns."""

    name: str = ""
    holder: str | None = None  # the hash of a browser's token
    bot: str | None = None

    @property
    def vacant(self) -> bool:
        return not (self.holder or self.bot)


Seats = tuple[Seat, ...]


def bot_seat(number: int, bot: str) -> Seat:
    return Seat(_BIRDS[number % len(_BIRDS)], bot=bot)


def person_seat(number: int, name: str, holder: str) -> Seat:
    tidy = " ".join(printable(name).split())
    if len(tidy) > LONGEST_NAME:
        raise KibitzError(f"A name may have {LONGEST_NAME} characters at most. Choose a shorter one.")
    return Seat(tidy or f"Player {number + 1}", holder)


def read_seats(kit: Kit, players: int, wanted: Sequence[str], name: str, holder: str) -> Seats:
    """Each of `wanted` is ME, FRIEND or a built-in bot. Nothing else is read, so no request can name a file."""
    if len(wanted) != players or wanted.count(ME) != 1:
        raise KibitzError(f'This game has {counted(players, "seat")}. Say who takes each, with "{ME}" in one.')

    def seat(number: int, who: str) -> Seat:
        if who == ME:
            return person_seat(number, name, holder)
        if who != FRIEND and who not in kit.bots:
            raise unknown("bot", who, kit.bots, kit.rules.title)
        return Seat() if who == FRIEND else bot_seat(number, who)

    return tuple(seat(number, who) for number, who in enumerate(wanted))


def seat_of(seats: Seats, holder: str) -> int | None:
    return next((number for number, seat in enumerate(seats) if seat.holder == holder), None)


async def _holder(connection: HTTPConnection, response: Response) -> str:
    """A browser with no token is given one. Only its hash is kept, so the database opens no seat."""
    token = connection.cookies.get(COOKIE, "")
    if not _TOKEN.fullmatch(token):
        token = secrets.token_urlsafe(32)
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
    return hashlib.sha256(token.encode()).hexdigest()


Holder = Annotated[str, Depends(_holder)]
