"""A party: the tables that the same people play one after another."""

import asyncio
from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Body

from kibitz.api.matches import start
from kibitz.engine.view import plain
from kibitz.games import game_name, spec_of
from kibitz.web.routes.dependencies import TheRoom
from kibitz.web.routes.table import OwnSeat, TheTable
from kibitz.web.session import seating
from kibitz.web.store.database import Ties

router = APIRouter()


@router.post("/sequel")
async def sequel(
    table: TheTable, _: OwnSeat, room: TheRoom, game: Annotated[str | None, Body(embed=True)] = None
) -> dict[str, str]:
    """A rematch, or another game under its usual rules, with everyone seated already."""
    spec = spec_of(table.game.name if game is None else game_name(game))
    await room.bot_service.compiler.prepare(spec.rules.name)

    async def make() -> str:
        people, most = (
            sum(seat.is_held for seat in table.seats),
            spec.rules.options_type.settings()["players"].kind.most,
        )
        if spec is table.spec:
            options = {**plain(table.game.options), "scores": None}
        else:
            options = {"players": min(max(people, spec.rules.options(None).players), most)}
        match = await asyncio.to_thread(start, spec.rules.name, None, options, None)
        seats = seating.for_sequel(table.seats, spec, match.players, room.bot_service.on_offer(match.name))
        return await room.add(match, seats, Ties(party=table.ties.party or table.name))

    return {"id": await table.sequel(make)}


@router.get("/tally")
async def tally(table: TheTable, _: OwnSeat, room: TheRoom) -> dict[str, Any]:
    """The party's finished games, and each name's wins, the most first."""
    games = await room.store.party_results(table.ties.party or table.name)
    wins = Counter({seat.name: 0 for seat in table.seats if seat.holder})
    wins.update(name for winners in games for name in winners)
    return {"games": len(games), "wins": wins.most_common()}
