"""Who a browser's player is: a name, settings and practice scores, under the hash of its token."""

import json
from typing import Any

from kibitz.web.store.database import Store


class Profile:
    def __init__(self, store: Store, holder: str) -> None:
        self._store, self._holder = store, holder

    async def settings(self) -> dict[str, Any]:
        rows = await self._store.read("SELECT name, value FROM settings WHERE holder = ?", self._holder)
        return {name: json.loads(value) for name, value in rows}

    async def change(self, settings: dict[str, Any]) -> None:
        rows = ((self._holder, name, json.dumps(value)) for name, value in settings.items())
        await self._store.write(*(("REPLACE INTO settings VALUES (?, ?, ?)", row) for row in rows))

    async def drills(self) -> dict[str, dict[str, int]]:
        rows = await self._store.read("SELECT drill, asked, correct FROM drills WHERE holder = ?", self._holder)
        return {drill: {"asked": asked, "right": right} for drill, asked, right in rows}

    async def answer_drill(self, drill: str, right: bool) -> None:
        counting = """
            INSERT INTO drills VALUES (?1, ?2, 1, ?3)
            ON CONFLICT (holder, drill) DO UPDATE SET asked = asked + 1, correct = correct + ?3
        """
        await self._store.write((counting, (self._holder, drill, right)))

    async def take_over(self, other: str) -> None:
        """Another profile's progress, where this one has none of the kind. Seats are the room's to move."""
        moving = (f"UPDATE OR IGNORE {kind} SET holder = ? WHERE holder = ?" for kind in _PROGRESS)
        await self._store.write(*((statement, (self._holder, other)) for statement in moving))


_PROGRESS = "settings", "drills", "flashcards", "puzzles"
