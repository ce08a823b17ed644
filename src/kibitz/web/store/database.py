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

from kibitz.core.errors import KibitzError
from kibitz.core.storage import home
from kibitz.engine.game import Game
from kibitz.web.limits import LARGEST_DATABASE, Refusal
from kibitz.web.store.seats import Seat, Seats

# The schema's version is the number of these that have been run. To change it, add one; never edit an old one.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY, game TEXT NOT NULL, opening TEXT NOT NULL,
        undos INTEGER NOT NULL, summary TEXT NOT NULL, changed REAL NOT NULL
    );
    CREATE TABLE seats (
        table_id TEXT REFERENCES tables ON DELETE CASCADE, seat INTEGER, name TEXT NOT NULL, holder TEXT, bot TEXT,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_holder ON seats (holder);
    CREATE TABLE moves (
        table_id TEXT REFERENCES tables ON DELETE CASCADE, turn INTEGER, seat INTEGER NOT NULL, move TEXT NOT NULL,
        PRIMARY KEY (table_id, turn)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE puzzles (
        holder TEXT, table_id TEXT REFERENCES tables ON DELETE CASCADE, turn INTEGER, memory TEXT, due REAL NOT NULL,
        PRIMARY KEY (holder, table_id, turn)
    ) WITHOUT ROWID;
    CREATE INDEX puzzles_by_table ON puzzles (table_id);
    CREATE TABLE flashcards (
        holder TEXT, topic TEXT, front TEXT, memory TEXT NOT NULL, due REAL NOT NULL, PRIMARY KEY (holder, topic, front)
    ) WITHOUT ROWID;
    """,
]

_Statement = tuple[str, Sequence[object]]


class Stored(NamedTuple):
    game: str
    opening: str  # a record, as JSON
    undos: int
    seats: Seats
    moves: list[tuple[int, str]]


class Store:
    """One thread does all the work. A change returns once it is on disk, and is made wholly or not at all."""

    def __init__(self, path: Path) -> None:
        self._database = _opened(path)
        self._thread = ThreadPoolExecutor(1)
        self._waiting: deque[tuple[Sequence[_Statement], Future[None]]] = deque()

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    async def add_table(self, table: str, game: Game, seats: Seats) -> None:
        row = table, game.name, json.dumps(game.record()), _summary(game), time.time()
        await self.write(("INSERT INTO tables VALUES (?, ?, ?, 0, ?, ?)", row), *_seating(table, seats))

    async def remove_table(self, table: str) -> None:
        await self.write(("DELETE FROM tables WHERE id = ?", [table]))

    async def set_seats(self, table: str, seats: Seats) -> None:
        await self.write(*_seating(table, seats))

    async def add_move(self, table: str, turn: int, seat: int, move: str, after: Game) -> None:
        await self.write(("INSERT INTO moves VALUES (?, ?, ?, ?)", (table, turn, seat, move)), _progress(table, after))

    async def take_back(self, table: str, turn: int, after: Game) -> None:
        await self.write(
            ("DELETE FROM moves WHERE table_id = ? AND turn >= ?", (table, turn)),
            ("UPDATE tables SET undos = undos + 1 WHERE id = ?", [table]),
            _progress(table, after),
        )

    async def table(self, table: str) -> Stored | None:
        found = await self.read("SELECT game, opening, undos FROM tables WHERE id = ?", table)
        seats = await self.read("SELECT name, holder, bot FROM seats WHERE table_id = ? ORDER BY seat", table)
        moves = await self.read("SELECT seat, move FROM moves WHERE table_id = ? ORDER BY turn", table)
        return Stored._make([*found[0], tuple(Seat(*seat) for seat in seats), moves]) if found else None

    async def tables_of(self, holder: str, most: int, skip: int) -> list[dict[str, Any]]:
        """The latest first."""
        rows = await self.read(
            """
            SELECT id, game, changed, seat, summary,
                (SELECT json_group_object(seat, name) FROM seats WHERE table_id = id)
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
                **json.loads(summary),
            }
            for table, game, when, seat, summary, names in rows
        ]

    async def busiest_holder(self) -> tuple[str, int]:
        """The browser that holds most seats, and how many."""
        query = "SELECT holder, count(holder) AS held FROM seats GROUP BY holder ORDER BY held DESC LIMIT 1"
        return next(iter(await self.read(query)), ("", 0))

    async def read(self, query: str, *values: object) -> list[Any]:
        return await asyncio.wrap_future(self._thread.submit(lambda: self._database.execute(query, values).fetchall()))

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


def _opened(path: Path) -> sqlite3.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds the cards of the games in play
        database = sqlite3.connect(path, check_same_thread=False)
        _migrate(database, path)
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
        pages = LARGEST_DATABASE // page_size
        for setting in "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", f"max_page_count = {pages}":
            database.execute(f"PRAGMA {setting}")
    except (OSError, sqlite3.Error) as error:
        raise KibitzError(f"Cannot keep games in {path}: {error}. Move it away, or set KIBITZ_HOME.") from error
    return database


def _migrate(database: sqlite3.Connection, path: Path) -> None:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        database.close()
        raise KibitzError(f"{path} was written by a newer Kibitz. Upgrade, or set KIBITZ_HOME to another folder.")
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")
