"""The websocket over which a seat plays. Each request is answered `done` or `refused`, under the id that it gave."""

import asyncio
import json
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect

from kibitz.core.errors import KibitzError
from kibitz.web.limits import MESSAGE_BURST, MESSAGES_A_SECOND, Allowance
from kibitz.web.routes.dependencies import Holder, TheRoom
from kibitz.web.session.connection import Connection
from kibitz.web.session.table import Table

router = APIRouter()

TURNED_AWAY = 4000  # the close code after which a client should not reconnect by itself


@router.websocket("/socket")
async def socket(
    websocket: WebSocket,
    table: str,
    room: TheRoom,
    holder: Holder,
    window: Annotated[str | None, Query(max_length=64)] = None,
    deal: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> None:
    """`window` is the same each time that one page connects, and `deal` is the first whose result it has not had."""
    await websocket.accept()
    with suppress(WebSocketDisconnect):
        try:
            async with room.visit(table) as found:
                await _attend(websocket, found, await found.connect(holder, window, deal))
        except KibitzError as error:
            await websocket.send_json({"type": "turned away", "text": str(error)})
            await websocket.close(TURNED_AWAY)


async def _attend(websocket: WebSocket, table: Table, connection: Connection) -> None:
    allowance, sending = Allowance(MESSAGES_A_SECOND, MESSAGE_BURST), asyncio.create_task(_send(websocket, connection))
    try:
        while (message := await websocket.receive())["type"] == "websocket.receive":
            allowance.spend()
            if connection.is_closed:  # its seat may be another's by now
                break
            await _answer(table, connection, message.get("text") or "")
    finally:
        sending.cancel()
        await table.disconnect(connection)


async def _send(websocket: WebSocket, connection: Connection) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Starlette's word for a socket that has closed meanwhile
        while (text := await connection.outbox.get()) is not None:
            await websocket.send_text(text)
        await websocket.close()


async def _answer(table: Table, connection: Connection, text: str) -> None:
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        request = None
    number = request.get("id") if isinstance(request, dict) else None
    try:
        await _carry_out(table, connection.seat, request)
    except KibitzError as error:
        connection.tell("refused", id=number, text=str(error))
    else:
        connection.tell("done", id=number)


async def _carry_out(table: Table, seat: int, request: object) -> None:
    match request:
        case {"do": "move", "move": str(move), "ticket": str(ticket), **rest} if move.isprintable():
            await table.play(seat, move, ticket, resent=rest.get("resent") is True)
        case {"do": "undo", "ticket": str(ticket)}:
            await table.undo(seat, ticket)
        case {"do": "carry on"}:
            table.carry_on()
        case {"do": "ping"}:
            table.check_presence()
        case {"do": "free", "seat": int(other)}:
            await table.free(seat, other)
        case {"do": "fill"}:
            await table.fill_with_bots()
        case {"do": "hand over", "seat": int(other)}:
            await table.hand_to_bot(seat, other)
        case _:
            raise KibitzError("That is no request that a table knows. Reload the page.")
