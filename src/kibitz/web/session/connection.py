"""The open websockets at a table, and who is near it on another page."""

import asyncio
import json
import time
from collections.abc import Iterator

from kibitz.web.limits import MOST_CONNECTIONS, Refusal

NEARBY_SECONDS = 8  # since a seat's browser last asked for its turns
_LONGEST_BACKLOG = 256


class Connection:
    """Sending never waits, so a slow reader delays nobody. One that falls too far behind is closed, and reconnects."""

    def __init__(self, seat: int, window: str | None) -> None:
        self.seat, self.window = seat, window
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()  # None closes it
        self.sent = 0  # each message is numbered, so that the browser can tell if one is lost
        self.is_closed = False

    def tell(self, kind: str, **fields: object) -> None:
        if (backlog := self.outbox.qsize()) < _LONGEST_BACKLOG:
            self.sent += 1
            self.outbox.put_nowait(json.dumps({"type": kind, "number": self.sent, **fields}, separators=(",", ":")))
        elif backlog == _LONGEST_BACKLOG:
            self.close()

    def close(self) -> None:
        self.is_closed = True
        self.outbox.put_nowait(None)


class Attendance:
    def __init__(self) -> None:
        self._connections: list[Connection] = []
        self._last_seen: dict[int, float] = {}

    def __iter__(self) -> Iterator[Connection]:
        return iter(list(self._connections))

    def __bool__(self) -> bool:
        return bool(self._connections)

    def make_room(self, newcomer: Connection) -> None:
        """A window that connects again has given up its last connection, even if word of that never came."""
        for old in self:
            if newcomer.window and (old.seat, old.window) == (newcomer.seat, newcomer.window):
                self.remove(old)
        if sum(other.seat == newcomer.seat for other in self) >= MOST_CONNECTIONS:
            raise Refusal(429, f"This seat is open in {MOST_CONNECTIONS} windows already. Close one.")

    def add(self, connection: Connection) -> None:
        self._connections.append(connection)

    def remove(self, connection: Connection) -> None:
        if connection in self._connections:
            self._connections.remove(connection)
            connection.close()

    def at_table(self, seat: int) -> bool:
        return any(connection.seat == seat for connection in self._connections)

    def note_nearby(self, seat: int) -> None:
        self._last_seen[seat] = time.monotonic()

    def present(self, seat: int) -> bool:
        return self.at_table(seat) or self._last_seen.get(seat, float("-inf")) > time.monotonic() - NEARBY_SECONDS
