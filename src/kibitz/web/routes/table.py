"""The routes at one table, other than play itself: joining, the score sheet, the coach and the record."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request, Response

from kibitz.core.errors import KibitzError
from kibitz.engine.records import owned_by
from kibitz.web.limits import Refusal
from kibitz.web.routes.dependencies import Holder, TheRoom, TheSchedule
from kibitz.web.session import past
from kibitz.web.session.study import is_clear
from kibitz.web.session.table import Table
from kibitz.web.store.seats import bot_seat, seat_of

router = APIRouter()


async def _table(table: str, room: TheRoom) -> AsyncIterator[Table]:
    async with room.visit(table) as found:
        yield found


TheTable = Annotated[Table, Depends(_table)]


async def _own_seat(table: TheTable, holder: Holder) -> int:
    return table.seat_held_by(holder)


OwnSeat = Annotated[int, Depends(_own_seat)]


async def _reviewed_seat(table: TheTable, own: OwnSeat, seat: int | None = None) -> int:
    """A finished deal is open to all who hold a seat, so they may review it from any side."""
    if seat not in (None, *range(len(table.seats))):
        raise KibitzError(f"There is no such seat. Seats are numbers from 0 to {len(table.seats) - 1}.")
    return own if seat is None else seat


ReviewedSeat = Annotated[int, Depends(_reviewed_seat)]


@router.get("")
async def invitation(table: TheTable, holder: Holder, room: TheRoom, request: Request) -> dict[str, Any]:
    """All that someone who has only the link may know. A page asks this as it opens."""
    if table.solo and not table.game.over:
        room.bot_service.compiler.prepare_coach(table.game.name)
    return {
        "game": table.game.name,
        "seat": seat_of(table.seats, holder),
        "people": [seat.name for seat in table.seats if seat.is_held],
        "waiting": table.waiting,
        "sharedUrl": request.state.shared_url,
    }


@router.post("/join")
async def join(table: TheTable, holder: Holder, name: Annotated[str, Body(embed=True)] = "") -> None:
    await table.join(holder, name)


@router.post("/forget")
async def forget(table: str, room: TheRoom, holder: Holder) -> None:
    await room.forget(table, holder)


@router.get("/sheet")
async def score_sheet(table: TheTable, _: OwnSeat) -> list[dict[str, Any]]:
    return [{"points": result.points, "scores": result.scores} for result in table.game.results]


@router.get("/hint")
async def hint(table: TheTable, seat: OwnSeat, room: TheRoom) -> dict[str, Any]:
    return await room.bot_service.hint(table.view_to_advise(seat))


@router.get("/hint/quick")
async def quick_hint(table: TheTable, seat: OwnSeat, room: TheRoom) -> dict[str, Any]:
    return await room.bot_service.quick_hint(table.view_to_advise(seat))


@router.get("/hint/exact")
async def exact_hint(table: TheTable, seat: OwnSeat, room: TheRoom) -> dict[str, Any]:
    return {"advice": await room.bot_service.exact_hint(table.view_to_advise(seat))}


@router.get("/record")
async def record(table: TheTable, seat: OwnSeat) -> Response:
    finished = owned_by(seat, await asyncio.to_thread(past.finished_record, table.game))
    if sum(bool(each.holder) for each in table.seats) > 1:
        finished["names"] = [each.name for each in table.seats]
    text = json.dumps(finished) + "\n"
    saved_as = f'attachment; filename="{table.game.name}-{table.name[:6]}.json"'
    return Response(text, media_type="application/json", headers={"Content-Disposition": saved_as})


@router.get("/deals/{deal}")
async def deal_face_up(table: TheTable, deal: int, own: OwnSeat, seat: ReviewedSeat) -> Response:
    game = table.game
    about = {
        "seat": seat,
        "own": own,
        "over": game.over,
        "seats": [each.shown() for each in table.seats],
        "finished": len(game.results),
        "lowestWins": table.spec.rules.lowest_wins,
    }
    text = await asyncio.to_thread(lambda: json.dumps({**about, "steps": list(past.steps(game, deal, seat))}))
    return Response(text, media_type="application/json")


@router.get("/deals/{deal}/verdicts")
async def verdicts(
    table: TheTable, deal: int, own: OwnSeat, seat: ReviewedSeat, room: TheRoom, schedule: TheSchedule
) -> dict[str, Any]:
    await asyncio.to_thread(past.turns_of, table.game, deal)  # refuses a deal that is in play, or too long
    finished = await asyncio.to_thread(past.finished_record, table.game)
    found = await room.bot_service.review(finished, seat, deal)
    if seat == own:
        with suppress(Refusal):  # a full disk costs the puzzles, not the review
            await schedule.add_puzzles((table.name, move["turn"]) for move in found["moves"] if is_clear(move["grade"]))
    return found


@router.post("/deals/{deal}/again/{turn}")
async def try_again(
    table: TheTable, deal: int, turn: int, own: OwnSeat, seat: ReviewedSeat, room: TheRoom
) -> dict[str, str]:
    """A new table, for the asker alone, with bots in the other seats."""
    game = await asyncio.to_thread(past.tried_again, table.game, deal, seat, turn)
    seats = [bot_seat(number, each.bot or table.spec.opponent) for number, each in enumerate(table.seats)]
    seats[seat] = table.seats[own]
    return {"id": await room.add(game, tuple(seats))}
