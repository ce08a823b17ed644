"""One table: its match, its seats, and the connections that are open to it."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.engine.spec import GameSpec
from kibitz.engine.view import View
from kibitz.games import spec_of
from kibitz.web.limits import MOST_CONNECTIONS, Refusal
from kibitz.web.session.bot_service import BotService
from kibitz.web.session.connection import Connection
from kibitz.web.session.position import Position
from kibitz.web.store.database import Store
from kibitz.web.store.seats import Seat, Seats, bot_seat, person_seat, seat_of


class Table:
    """Every change takes the lock, is stored, and only then takes effect and is told."""

    def __init__(self, name: str, position: Position, seats: Seats, store: Store, bot_service: BotService) -> None:
        self.name, self.position, self.seats = name, position, seats
        self._lock = asyncio.Lock()
        self._store, self._bot_service = store, bot_service
        self._connections: list[Connection] = []
        self._resting = False  # between deals the bots wait for someone to read the result
        self._bots: asyncio.Task[None] | None = None

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def spec(self) -> GameSpec:
        return spec_of(self.game.name)

    @property
    def waiting(self) -> bool:
        return any(seat.vacant for seat in self.seats)

    @property
    def solo(self) -> bool:
        return not self.waiting and sum(bool(seat.holder) for seat in self.seats) == 1

    def seat_held_by(self, holder: str) -> int:
        if (seat := seat_of(self.seats, holder)) is None:
            raise Refusal(403, "You have no seat at this table. Use the browser that you played in.")
        return seat

    async def join(self, holder: str, name: str) -> None:
        async with self._lock:
            if seat_of(self.seats, holder) is not None:
                return
            if not self.waiting:
                raise Refusal(409, "Every seat at this table is taken. Ask for an invitation to a new one.")
            number = next(number for number, seat in enumerate(self.seats) if seat.vacant)
            await self._reseat({number: person_seat(number, name, holder)})

    async def connect(self, holder: str) -> Connection:
        """A holder who returns takes the seat back from any bot that stood in."""
        async with self._lock:
            connection = Connection(self.seat_held_by(holder))
            if sum(other.seat == connection.seat for other in self._connections) >= MOST_CONNECTIONS:
                raise Refusal(429, f"This seat is open in {MOST_CONNECTIONS} windows already. Close one.")
            if self.seats[connection.seat].bot:
                await self._reseat({connection.seat: replace(self.seats[connection.seat], bot=None)})
            self._connections.append(connection)
            self._resting = False
            self._tell()
            return connection

    async def disconnect(self, connection: Connection) -> None:
        async with self._lock:
            self._connections.remove(connection)
            self._tell()

    async def play(self, seat: int, move: str, ticket: str) -> None:
        async with self._lock:
            if ticket != self.position.ticket(seat):
                raise KibitzError("The table has moved on since that move was chosen, so it was not played.")
            if self.waiting or (seat not in self.game.to_move and not self.game.over):
                raise KibitzError("It is not your turn yet.")
            await self._play(seat, move)

    async def undo(self, seat: int, ticket: str) -> None:
        async with self._lock:
            self._require_solo("Undo")
            if ticket != self.position.ticket(seat):
                raise KibitzError("The table has moved on since you asked, so nothing was taken back.")
            earlier = await asyncio.to_thread(self.position.undone, seat)
            await self._store.take_back(self.name, earlier.turn, earlier.game)
            self.position = earlier
            self._tell()

    async def hint(self, seat: int) -> dict[str, Any]:
        self._require_solo("A hint")
        return await self._bot_service.hint(self.game.view(seat))

    def carry_on(self) -> None:
        self._resting = False
        self._wake_bots()

    async def fill_with_bots(self) -> None:
        async with self._lock:
            vacant = [number for number, seat in enumerate(self.seats) if seat.vacant]
            await self._reseat({number: bot_seat(number, self.spec.opponent) for number in vacant})

    async def hand_to_bot(self, asker: int, seat: int) -> None:
        """Anyone may do this for their own seat, or for one whose holder has gone."""
        async with self._lock:
            if seat not in range(len(self.seats)) or not self.seats[seat].holder:
                raise KibitzError("Nobody holds that seat.")
            if seat != asker and self._present(seat):
                raise KibitzError("That player is still at the table.")
            await self._reseat({seat: replace(self.seats[seat], bot=self.spec.opponent)})

    async def forget(self, holder: str) -> None:
        """Give up a seat for good. The last holder to do so takes the table along."""
        async with self._lock:
            seat = self.seat_held_by(holder)
            if self._present(seat):
                raise KibitzError("That game is open in another window. Close it first.")
            await self._reseat({seat: bot_seat(seat, self.spec.opponent)})
            if not any(each.holder for each in self.seats):
                await self._store.remove_table(self.name)

    def _require_solo(self, favour: str) -> None:
        if not self.solo:
            raise Refusal(403, f"{favour} is only for a table with one person at it.")

    def _present(self, seat: int) -> bool:
        return any(connection.seat == seat for connection in self._connections)

    async def _reseat(self, changes: dict[int, Seat]) -> None:
        seats = tuple(changes.get(number, seat) for number, seat in enumerate(self.seats))
        await self._store.set_seats(self.name, seats)
        self.seats = seats
        self._tell()

    async def _play(self, seat: int, move: str) -> None:
        before = self.position
        after = await asyncio.to_thread(before.after, seat, move)
        await self._store.add_move(self.name, before.turn, seat, move, after.game)
        self.position, self._resting = after, after.game.deal > before.game.deal
        if self._resting:
            self._send(self.game.closing_view, closing=True)
        self._tell()

    def _tell(self) -> None:
        self._send(self.game.view, closing=self.game.over)
        self._wake_bots()

    def _send(self, view_of: Callable[[int], View[Any]], closing: bool) -> None:
        """All that a seat is ever sent of the match in play is its own view."""
        seats = [{**seat.shown(), "present": self._present(number)} for number, seat in enumerate(self.seats)]
        for connection in self._connections:
            state = {
                "type": "table",
                "seat": connection.seat,
                "seats": seats,
                "solo": self.solo,
                "ticket": self.position.ticket(connection.seat),
                "canUndo": self.solo and self.position.can_undo(connection.seat),
                "closing": closing,
                "view": None if self.waiting else view_of(connection.seat).to_dict(),
            }
            connection.send(json.dumps(state, separators=(",", ":")))

    def _bot_to_move(self) -> tuple[int, str] | None:
        """Bots play only while someone watches."""
        if self._resting or self.waiting or not self._connections:
            return None
        return next(((seat, bot) for seat in self.game.to_move if (bot := self.seats[seat].bot)), None)

    def _wake_bots(self) -> None:
        if self._bot_to_move() and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        try:
            while mover := self._bot_to_move():
                seat, bot = mover
                ticket = self.position.ticket(seat)
                move = await self._think(seat, bot)
                async with self._lock:  # while it thought, there may have been an undo, or its holder's return
                    if self._bot_to_move() == mover and self.position.ticket(seat) == ticket:
                        await self._play(seat, move)
        except KibitzError as error:
            self._announce(f"{error} Reload the page to try again.")

    async def _think(self, seat: int, bot: str) -> str:
        view = self.game.view(seat)
        try:
            return await self._bot_service.move(bot, view)
        except KibitzError as error:
            self._announce(f"The {self.spec.quick_bot} bot made this move for {bot}. {error}")
            return await self._bot_service.move(self.spec.quick_bot, view)

    def _announce(self, text: str) -> None:
        for connection in self._connections:
            connection.tell("notice", text=text)
