"""The tables on disk, in SQLite. A table is the record that it began from, its seats, and the moves made since."""

import asyncio
import json
import sqlite3
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.core.storage import home
from kibitz.engine.game import Game
from kibitz.web.limits import Refusal
from kibitz.web.store.schema import opened
from kibitz.web.store.seats import GONE, Seat, Seats

_Statement = tuple[str, Sequence[object]]


class Ties(NamedTuple):
    """What a table belongs to."""

    party: str | None = None  # the party's first table, unless it is this one
    sequel: str | None = None  # the party's next
    challenge: str | None = None


class Stored(NamedTuple):
    game: str
    opening: str  # a record, as JSON
    undos: int
    seats: Seats
    moves: list[tuple[int, str]]
    ties: Ties


class Damaged(Refusal):
    def __init__(self) -> None:
        super().__init__(410, "This game is damaged, and cannot be opened. You can remove it from your games.")


class Store:
    """One thread does all the work. A change returns once it is on disk, and is made wholly or not at all."""

    def __init__(self, path: Path) -> None:
        self._database = opened(path)
        self._thread = ThreadPoolExecutor(1)
        self._waiting: deque[tuple[Sequence[_Statement], Future[None]]] = deque()

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    async def add_table(self, table: str, game: Game, seats: Seats, ties: Ties | None = None) -> None:
        row = table, game.name, json.dumps(game.record()), _summary(game), time.time(), *(ties or Ties())
        await self.write(("INSERT INTO tables VALUES (?, ?, ?, 0, ?, ?, ?, ?, ?)", row), *_seating(table, seats))

    async def remove_table(self, table: str) -> None:
        await self.write(("DELETE FROM tables WHERE id = ?", [table]))

    async def give_up_seat(self, table: str, holder: str) -> None:
        """At a table that cannot be loaded. The last holder to go takes it along."""
        unheld = "NOT EXISTS (SELECT 1 FROM seats WHERE table_id = id AND holder != ?)"
        await self.write(
            ("UPDATE seats SET holder = ? WHERE table_id = ? AND holder = ?", (GONE, table, holder)),
            (f"DELETE FROM tables WHERE id = ? AND {unheld}", (table, GONE)),
        )

    async def has_table(self, table: str) -> bool:
        return bool(await self.read("SELECT 1 FROM tables WHERE id = ?", table))

    async def set_sequel(self, table: str, sequel: str) -> None:
        await self.write(("UPDATE tables SET sequel = ? WHERE id = ?", (sequel, table)))

    async def pass_seats(self, holder: str, heir: str) -> None:
        """Except where the heir has one already."""
        passing = """
            UPDATE seats SET holder = ?2
            WHERE holder = ?1 AND table_id NOT IN (SELECT table_id FROM seats WHERE holder = ?2)
        """
        await self.write((passing, (holder, heir)))

    async def set_seats(self, table: str, seats: Seats) -> None:
        await self.write(*_seating(table, seats))

    async def add_move(self, table: str, turn: int, seat: int, move: str, after: Game) -> None:
        await self.write(("INSERT INTO moves VALUES (?, ?, ?, ?)", (table, turn, seat, move)), _progress(table, after))

    async def take_back(self, table: str, turn: int, after: Game) -> None:
        await self.write(
            ("DELETE FROM moves WHERE table_id = ? AND turn >= ?", (table, turn)),
            ("DELETE FROM puzzles WHERE table_id = ? AND turn >= ?", (table, turn)),
            ("UPDATE tables SET undos = undos + 1 WHERE id = ?", [table]),
            _progress(table, after),
        )

    async def table(self, table: str) -> Stored | None:
        found = await self.read("SELECT game, opening, undos, party, sequel, challenge FROM tables WHERE id = ?", table)
        seats = await self.read("SELECT name, holder, bot FROM seats WHERE table_id = ? ORDER BY seat", table)
        turns = await self.read("SELECT turn, seat, move FROM moves WHERE table_id = ? ORDER BY turn", table)
        moves = [(seat, move) for _, seat, move in turns]
        if turns and turns[-1][0] - turns[0][0] >= len(turns):
            raise Damaged
        for game, opening, undos, *ties in found:
            return Stored(game, opening, undos, tuple(Seat(*seat) for seat in seats), moves, Ties(*ties))
        return None

    async def party_results(self, party: str) -> list[list[str]]:
        """The winners' names, for each of its finished games."""
        rows = await self.read(
            """
            SELECT summary, (SELECT json_group_object(seat, name) FROM seats WHERE table_id = id)
            FROM tables WHERE id = ?1 OR party = ?1
            """,
            party,
        )
        games = ([json.loads(names)[str(seat)] for seat in json.loads(summary)["winners"]] for summary, names in rows)
        return list(filter(None, games))

    async def tables_of(self, holder: str, most: int, skip: int) -> list[dict[str, Any]]:
        """The latest first."""
        rows = await self.read(
            """
            SELECT id, game, changed, seat, summary,
                (SELECT json_group_object(seat, name) FROM seats WHERE table_id = id),
                (SELECT count(holder) FROM seats WHERE table_id = id)
            FROM seats JOIN tables ON id = table_id WHERE holder = ? ORDER BY changed DESC LIMIT ? OFFSET ?
            """,
            holder,
            most,
            skip,
        )
        return [
            {
                "id": table,
                "game": game,
                "changed": when,
                "seat": seat,
                "names": json.loads(names),
                "people": people,
                **json.loads(summary),
            }
            for table, game, when, seat, summary, names, people in rows
        ]

    async def busiest_holder(self) -> tuple[str, int]:
        """The browser that holds most seats, and how many."""
        query = (
            "SELECT holder, count(*) AS held FROM seats WHERE holder != ? GROUP BY holder ORDER BY held DESC LIMIT 1"
        )
        return next(iter(await self.read(query, GONE)), ("", 0))

    async def read(self, query: str, *values: object) -> list[Any]:
        try:
            return await asyncio.wrap_future(
                self._thread.submit(lambda: self._database.execute(query, values).fetchall())
            )
        except sqlite3.DatabaseError as error:
            raise Refusal(503, f"The stored games cannot be read ({error}). Ask the host to restart Kibitz.") from error

    async def write(self, *statements: _Statement) -> None:
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()
        self._waiting.append((statements, done))
        self._thread.submit(self._commit)
        await asyncio.wrap_future(done)

    def _commit(self) -> None:
        """All the changes that are waiting share one transaction, and so one wait for the disk."""
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        try:
            with self._database:
                for statements, _ in batch:
                    for statement in statements:
                        self._database.execute(*statement)
        except sqlite3.Error as error:
            for _, done in batch:
                done.set_exception(Refusal(507, f"That could not be stored ({error}), so nothing has changed."))
        else:
            for _, done in batch:
                done.set_result(None)


def database_file() -> Path:
    return home() / "tables.sqlite"


def _summary(game: Game) -> str:
    return json.dumps({"scores": game.scores, "winners": game.winners, "finished": len(game.results)})


def _progress(table: str, game: Game) -> _Statement:
    return "UPDATE tables SET summary = ?, changed = ? WHERE id = ?", (_summary(game), time.time(), table)


def _seating(table: str, seats: Seats) -> Iterator[_Statement]:
    for number, seat in enumerate(seats):
        yield "REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", (table, number, seat.name, seat.holder, seat.bot)
