"""The routes that lead to a table: the games on offer, new tables, records to open, and one's past games."""

import asyncio
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from kibitz.api.matches import load, start
from kibitz.core.documents import is_json, text_of
from kibitz.engine.option_types import Flag, OneOf, OptionType, Whole
from kibitz.engine.options import option_text
from kibitz.engine.records import open_record, owner_of, part
from kibitz.games import GAMES, game_name, spec_of
from kibitz.web.routes.dependencies import Holder, TheRoom
from kibitz.web.routes.histories import listing
from kibitz.web.store.seats import ME, read_seats, renamed

router = APIRouter()

_GAMES_A_PAGE = 30
_LONGEST_MENU = 13


class Order(BaseModel):
    game: str
    preset: str | None = None
    options: dict[str, str | int | bool | None] = {}
    seats: list[str] | None = None  # as `read_seats` takes them
    others: str | None = None  # or one word for every seat but the first; the game's usual opponent if neither is given
    name: str = ""


@router.get("/games")
async def games(room: TheRoom) -> dict[str, Any]:
    catalogue = await asyncio.to_thread(_catalogue)
    room.bot_service.compiler.prepare_ahead()
    return {name: offer | {"bots": room.bot_service.on_offer(name)} for name, offer in catalogue.items()}


@router.post("/tables")
async def new_table(order: Order, room: TheRoom, holder: Holder) -> dict[str, str]:
    name = game_name(order.game)
    await room.bot_service.compiler.prepare(name)
    spec, game = spec_of(name), await asyncio.to_thread(start, name, order.preset, order.options, None)
    wanted = order.seats or [ME, *[order.others or spec.opponent] * (game.players - 1)]
    return {"id": await room.add(game, read_seats(game, room.bot_service.on_offer(name), wanted, order.name, holder))}


@router.post("/records")
async def open_table(request: Request, room: TheRoom, holder: Holder, name: str = "") -> dict[str, Any]:
    """The body is read as bytes, which `open_record` never takes for a file's name. A history is only listed."""
    if not is_json(text := await asyncio.to_thread(text_of, content := await request.body())):
        return await asyncio.to_thread(listing, content)
    record = await asyncio.to_thread(open_record, text)
    game = game_name(part(record, "game", str))
    await room.bot_service.compiler.prepare(game)
    spec, match = spec_of(game), await asyncio.to_thread(load, {**record, "seed": None})
    own = match.view(owner_of(record)).seat
    wanted = [ME if seat == own else spec.opponent for seat in range(match.players)]
    seats = read_seats(match, spec.bots, wanted, name, holder)
    if "names" in record:
        seats = renamed(seats, part(record, "names", list))
    return {"id": await room.add(match, seats), "finished": len(match.results), "over": match.over}


@router.get("/tables")
async def past_games(room: TheRoom, holder: Holder, skip: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> dict[str, Any]:
    tables = await room.store.tables_of(holder, _GAMES_A_PAGE + 1, skip)
    return {"tables": tables[:_GAMES_A_PAGE], "next": skip + _GAMES_A_PAGE if tables[_GAMES_A_PAGE:] else None}


@cache
def _catalogue() -> dict[str, Any]:
    return {name: _described(name) for name in GAMES}


def _described(name: str) -> dict[str, Any]:
    spec = spec_of(name)
    settings = spec.rules.options_type.settings()
    return {
        "opponent": spec.opponent,
        "presets": {
            preset: {option: option_text(getattr(spec.rules.options(preset), option)) for option in settings}
            for preset in spec.rules.presets
        },
        "settings": {
            option: {"meaning": meaning, "wanted": kind.wanted, "choices": _choices(kind)}
            for option, (kind, meaning) in settings.items()
        },
    }


def _choices(kind: OptionType) -> list[str] | None:
    """Every value, if there are few enough for a menu."""
    match kind:
        case OneOf(names=names):
            return list(names)
        case Flag():
            return ["false", "true"]
        case Whole(least=least, most=most) if most - least < _LONGEST_MENU:
            return [str(number) for number in range(least, most + 1)]
    return None
