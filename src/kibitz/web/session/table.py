"""One table: its match, its seats, and what it tells those who are at it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kibitz.api.bots import owing_a_move
from kibitz.core.errors import KibitzError
from kibitz.engine.game import Game
from kibitz.engine.spec import GameSpec
from kibitz.engine.view import View
from kibitz.games import spec_of
from kibitz.web.limits import Refusal
from kibitz.web.session import past, seating
from kibitz.web.session.bot_service import BotService, challenge_seed
from kibitz.web.session.connection import Attendance, Connection
from kibitz.web.session.learning import Pupil, pupil_at
from kibitz.web.session.position import Position
from kibitz.web.store.database import Store, Ties
from kibitz.web.store.seats import Seats, seat_of


class Table:
    """Every change takes the lock, is stored, and only then takes effect and is told."""

    def __init__(
        self, name: str, position: Position, seats: Seats, ties: Ties, store: Store, bot_service: BotService
    ) -> None:
        self.name, self.position, self.seats, self.ties = name, position, seats, ties
        self._lock = asyncio.Lock()
        self._store, self._bot_service = store, bot_service
        self._attendance = Attendance()
        self._told: list[dict[str, object]] = []  # the seats, as they were last shown
        self._resting = False  # between deals the bots wait for someone to read the result
        self._bots: asyncio.Task[None] | None = None
        self._learning: asyncio.Task[None] | None = None
        self._remark: str | None = None  # a learning bot's, on the last deal
        self._told_of_stand_in = False

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def spec(self) -> GameSpec:
        return spec_of(self.game.name)

    @property
    def waiting(self) -> bool:
        return seating.is_waiting(self.seats)

    @property
    def solo(self) -> bool:
        return not self.waiting and sum(seat.is_held for seat in self.seats) == 1

    @property
    def host(self) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.is_held), None)

    def seat_held_by(self, holder: str) -> int:
        if (seat := seat_of(self.seats, holder)) is None:
            raise Refusal(403, "You have no seat at this table. Use the browser that you played in.")
        return seat

    async def join(self, holder: str, name: str) -> None:
        async with self._lock:
            if seat_of(self.seats, holder) is None:
                await self._reseat(seating.joined(self.seats, holder, name))

    async def connect(self, holder: str, window: str | None = None, deal: int | None = None) -> Connection:
        """A holder who returns takes the seat back from any bot that stood in, and sees the results from `deal` on."""
        async with self._lock:
            connection = Connection(seat := self.seat_held_by(holder), window)
            self._attendance.make_room(connection)
            if self.seats[seat].bot and not self.game.over:
                await self._reseat(seating.changed(self.seats, seat, replace(self.seats[seat], bot=None)))
            missed = [] if deal is None else await asyncio.to_thread(past.missed_endings, self.game, seat, deal)
            self._attendance.add(connection)
            for view in missed:
                self._send(connection, view, closing=True)
            self._resting = self._resting and bool(missed)
            self._tell()
            return connection

    async def disconnect(self, connection: Connection) -> None:
        async with self._lock:
            self._attendance.remove(connection)
            self._tell()

    def check_presence(self) -> None:
        """Someone on another page is present only for as long as their browser keeps saying so."""
        if self._shown_seats() != self._told:
            self._tell()

    def is_waiting_for(self, seat: int) -> bool:
        """Asked by the seat's browser, from another page."""
        self._attendance.note_nearby(seat)
        self.check_presence()
        is_due = seat in self.game.to_move and not self.waiting and not self.seats[seat].bot
        return is_due and any(connection.seat != seat for connection in self._attendance)

    async def play(self, seat: int, move: str, ticket: str, resent: bool = False) -> None:
        """A move is `resent` when its answer was lost. If it was played, that is the answer."""
        async with self._lock:
            if resent and self.position.was_played(seat, self.spec.rules.read_move(move), ticket):
                return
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

    def view_to_advise(self, seat: int) -> View[Any]:
        self._require_solo("A hint")
        return owing_a_move(self.game.view(seat))

    def carry_on(self) -> None:
        self._resting = False
        self._wake_bots()

    async def fill_with_bots(self) -> None:
        async with self._lock:
            await self._reseat(seating.filled(self.seats, self.spec.opponent))

    async def hand_to_bot(self, asker: int, seat: int) -> None:
        """Anyone may do this for their own seat, or for one whose holder has left the table."""
        async with self._lock:
            self._require_holder(seat)
            if seat != asker and self._attendance.at_table(seat):
                raise KibitzError("That player is still at the table.")
            await self._reseat(seating.changed(self.seats, seat, replace(self.seats[seat], bot=self.spec.opponent)))

    async def free(self, asker: int, seat: int) -> None:
        """Before the deal, anyone may leave, and the host may free any seat."""
        async with self._lock:
            self._require_holder(seat)
            if not self.waiting:
                raise KibitzError("The cards are dealt. Leave the seat to a bot instead.")
            if asker not in (seat, self.host):
                raise KibitzError("Only the host can free another's seat.")
            await self._leave(seat, "You have left this table." if asker == seat else "The host has freed your seat.")

    async def forget(self, holder: str) -> None:
        async with self._lock:
            seat = self.seat_held_by(holder)
            if self._attendance.at_table(seat) and not self.game.over:
                raise KibitzError("That game is open in another window. Close it first.")
            await self._leave(seat, "You have removed this game from your list.")

    async def pass_seat(self, holder: str, heir: str) -> None:
        """When one profile is joined to another. Nobody may hold two seats."""
        async with self._lock:
            if (seat := seat_of(self.seats, holder)) is not None and seat_of(self.seats, heir) is None:
                await self._reseat(seating.changed(self.seats, seat, replace(self.seats[seat], holder=heir)))

    async def sequel(self, make: Callable[[], Awaitable[str]]) -> str:
        """The party's next table. Whoever asks first makes it, and the rest are shown there."""
        async with self._lock:
            if not (self.game.over or self.solo):
                raise KibitzError("This game is not over. Finish it first.")
            if not (self.ties.sequel and await self._store.has_table(self.ties.sequel)):
                await self._store.set_sequel(self.name, name := await make())
                self.ties = self.ties._replace(sequel=name)
                self._tell()
            return str(self.ties.sequel)

    def _require_solo(self, favour: str) -> None:
        if self.ties.challenge:
            raise Refusal(403, f"{favour} is not allowed in a challenge.")
        if not self.solo:
            raise Refusal(403, f"{favour} is only for a table with one person at it.")

    def _require_holder(self, seat: int) -> None:
        if seat not in range(len(self.seats)) or not self.seats[seat].is_held or self.game.over:
            raise KibitzError("Nobody is playing in that seat.")

    async def _leave(self, seat: int, farewell: str) -> None:
        """For good. The last holder to go takes the table along."""
        seats = seating.left(self.seats, seat, self.seats[seat].bot if self.game.over else self.spec.opponent)
        if any(each.is_held for each in seats):
            await self._store.set_seats(self.name, seats)
        else:
            await self._store.remove_table(self.name)
        self.seats = seats
        for connection in (connection for connection in self._attendance if connection.seat == seat):
            connection.tell("turned away", text=farewell)
            self._attendance.remove(connection)
        self._tell()

    async def _reseat(self, seats: Seats) -> None:
        await self._store.set_seats(self.name, seats)
        self.seats = seats
        self._tell()

    async def _play(self, seat: int, move: str) -> None:
        before = self.position
        after = await asyncio.to_thread(before.after, seat, move)
        await self._store.add_move(self.name, before.turn, seat, move, after.game)
        self.position, self._resting = after, after.game.deal > before.game.deal
        if (self._resting or after.game.over) and (pupil := self._pupil()):
            self._remark, closing = None, self.game.closing_view(pupil.seat)
            self._learning = asyncio.create_task(self._learn(pupil, closing))
        for connection in self._attendance if self._resting else ():
            self._send(connection, self.game.closing_view(connection.seat), closing=True)
        self._tell()

    def _pupil(self) -> Pupil | None:
        """A challenge must go the same way for everyone."""
        return None if self.ties.challenge else pupil_at(self.spec, self.seats, self._store)

    async def _learn(self, pupil: Pupil, closing: View[Any]) -> None:
        with suppress(KibitzError):  # it costs the bot one lesson
            memory, self._remark = await self._bot_service.learn(pupil.bot, closing, await pupil.memory())
            await pupil.profile.change({pupil.setting: memory})
            if self._remark:
                self._tell()

    def _tell(self) -> None:
        self._told = self._shown_seats()
        for connection in self._attendance:
            self._send(connection, self.game.view(connection.seat), closing=self.game.over)
        self._wake_bots()

    def _shown_seats(self) -> list[dict[str, object]]:
        return [
            {**seat.shown(), "present": self._attendance.present(number), "atTable": self._attendance.at_table(number)}
            for number, seat in enumerate(self.seats)
        ]

    def _send(self, connection: Connection, view: View[Any], closing: bool) -> None:
        """All that a seat is ever sent of the match in play is its own view."""
        coached = self.solo and not self.ties.challenge
        connection.tell(
            "table",
            seat=connection.seat,
            seats=self._shown_seats(),
            host=self.host,
            solo=self.solo,
            remark=self._remark,
            challenge=self.ties.challenge,
            sequel=self.ties.sequel,
            ticket=self.position.ticket(connection.seat),
            canUndo=coached and self.position.can_undo(connection.seat),
            closing=closing,
            view=None if self.waiting else view.to_dict(),
        )

    def _bot_to_move(self) -> tuple[int, str] | None:
        """Bots play only while someone watches."""
        if self._resting or self.waiting or not self._attendance:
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
        view, seed = self.game.view(seat), challenge_seed(self.game, seat) if self.ties.challenge else None
        if self._needs_stand_in(bot):
            return await self._bot_service.move(self.spec.quick_bot, view)
        if self._learning:
            await self._learning
        try:
            if bot not in self.spec.bots:
                return await self._bot_service.guests.move(bot, self.game.copy(), seat, self.name)
            pupil = self._pupil()
            return await self._bot_service.move(bot, view, seed, await pupil.memory() if pupil else None)
        except KibitzError as error:
            self._announce(f"The {self.spec.quick_bot} bot made this move for {bot}. {error}")
            return await self._bot_service.move(self.spec.quick_bot, view)

    def _needs_stand_in(self, bot: str) -> bool:
        """On a first run nobody need wait for the usual opponent, except in a challenge, which is the same for all."""
        is_replaceable = bot == self.spec.opponent != self.spec.quick_bot and not self.ties.challenge
        is_needed = is_replaceable and self._bot_service.compiler.is_compiling_opponent(self.game.name)
        if is_needed and not self._told_of_stand_in:
            self._told_of_stand_in = True
            self._announce(f"The {bot} is compiling, once only. Until it is ready, {self.spec.quick_bot} plays for it.")
        return is_needed

    def _announce(self, text: str) -> None:
        for connection in self._attendance:
            connection.tell("notice", text=text)
