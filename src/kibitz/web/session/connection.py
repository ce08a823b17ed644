"""One open websocket on a seat, as its table sees it."""

import asyncio
import json

_LONGEST_BACKLOG = 256


class Connection:
    """Sending never waits, so a slow reader delays nobody. One that falls too far behind is closed, and reconnects."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()  # None closes it

    def send(self, text: str) -> None:
        backlog = self.outbox.qsize()
        if backlog <= _LONGEST_BACKLOG:
            self.outbox.put_nowait(text if backlog < _LONGEST_BACKLOG else None)

    def tell(self, kind: str, **fields: object) -> None:
        self.send(json.dumps({"type": kind, **fields}))
