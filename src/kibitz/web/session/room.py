"""All the tables. One is in memory for as long as someone is at it, and otherwise only on disk."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.games import GAMES
from kibitz.web.limits import MOST_OPEN_TABLES, Refusal
from kibitz.web.session.bot_service import BotService
from kibitz.web.session.device_links import DeviceLinks
from kibitz.web.session.position import Position
from kibitz.web.session.table import Table
from kibitz.web.store.database import Damaged, Store, Ties
from kibitz.web.store.seats import Seats, seat_of


@dataclass
class _Place:
    table: Table | None = None
    visitors: int = 0
    loading: asyncio.Lock = field(default_factory=asyncio.Lock)


class Room:
    def __init__(self, store: Store, bot_service: BotService) -> None:
        self.store, self.bot_service = store, bot_service
        self.links = DeviceLinks()
        self.entering = asyncio.Lock()  # a challenge, so that a double click makes one attempt
        self._open: dict[str, _Place] = {}

    async def add(self, game: Game, seats: Seats, ties: Ties | None = None) -> str:
        """The new table's name, which nobody can guess, and which serves as its invitation."""
        self._require_space()
        name = secrets.token_urlsafe(16)
        await self.store.add_table(name, game, seats, ties)
        return name

    def waiting_for(self, holder: str) -> list[Table]:
        seated = ((table, seat_of(table.seats, holder)) for table in self._tables())
        return [table for table, seat in seated if seat is not None and table.is_waiting_for(seat)]

    async def pass_seats(self, holder: str, heir: str) -> None:
        await self.store.pass_seats(holder, heir)
        for table in self._tables():
            await table.pass_seat(holder, heir)

    async def forget(self, name: str, holder: str) -> None:
        try:
            async with self.visit(name) as table:
                await table.forget(holder)
        except Damaged:
            await self.store.give_up_seat(name, holder)

    def _tables(self) -> list[Table]:
        return [place.table for place in self._open.values() if place.table]

    @asynccontextmanager
    async def visit(self, name: str) -> AsyncIterator[Table]:
        if name not in self._open:
            self._require_space()
        place = self._open.setdefault(name, _Place())
        place.visitors += 1
        try:
            async with place.loading:
                place.table = place.table or await self._load(name)
            yield place.table
        finally:
            # No write is under way when the last visitor goes: bots need a connection, and closing one takes the lock.
            place.visitors -= 1
            if not place.visitors:
                del self._open[name]

    async def _load(self, name: str) -> Table:
        if not (stored := await self.store.table(name)):
            raise Refusal(
                404, "This table is not here. Its players have withdrawn it, or the link was not copied whole."
            )
        if stored.game not in GAMES:
            raise Damaged
        await self.bot_service.compiler.prepare(stored.game)
        try:
            position = await asyncio.to_thread(Position.restored, stored)
        except (KibitzError, ValueError, TypeError):
            raise Damaged from None
        if len(stored.seats) != position.game.players:
            raise Damaged
        return Table(name, position, stored.seats, stored.ties, self.store, self.bot_service)

    def _require_space(self) -> None:
        if len(self._open) >= MOST_OPEN_TABLES:
            raise Refusal(503, f"All {MOST_OPEN_TABLES} tables are in use. Try again when one is free.")
