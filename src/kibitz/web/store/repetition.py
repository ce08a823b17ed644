"""Spaced repetition: when each of a player's puzzles and flashcards is next due, by FSRS."""

import time
from collections.abc import Iterable
from datetime import timedelta

from fsrs import Card, Rating, Scheduler

from kibitz.web.store.database import Store

_SOON = (timedelta(minutes=10),)  # after a miss
_SCHEDULER = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)


class Schedule:
    """One browser's. Times are in seconds since 1970."""

    def __init__(self, store: Store, holder: str) -> None:
        self._store, self._holder = store, holder

    async def add_puzzles(self, puzzles: Iterable[tuple[str, int]]) -> None:
        """Each is a table and a turn. One that is there already keeps its progress."""
        adding = """
            INSERT OR IGNORE INTO puzzles
            SELECT holder, table_id, ?, NULL, ? FROM seats WHERE (holder, table_id) = (?, ?)
        """
        await self._store.write(*((adding, (turn, time.time(), self._holder, table)) for table, turn in puzzles))

    async def puzzles(self) -> list[tuple[str, int, float]]:
        """The table, turn and due time of each, the soonest first."""
        query = (
            "SELECT table_id, turn, due FROM puzzles JOIN seats USING (holder, table_id) WHERE holder = ? ORDER BY due"
        )
        return await self._store.read(query, self._holder)

    async def answer_puzzle(self, table: str, turn: int, right: bool) -> float:
        which, key = "WHERE (holder, table_id, turn) = (?, ?, ?)", (self._holder, table, turn)
        memory, due = _reviewed(await self._store.read(f"SELECT memory FROM puzzles {which}", *key), right)
        await self._store.write((f"UPDATE puzzles SET memory = ?, due = ? {which}", (memory, due, *key)))
        return due

    async def flashcards(self) -> list[tuple[str, str, float]]:
        """The topic, front and due time of each that has been answered."""
        return await self._store.read("SELECT topic, front, due FROM flashcards WHERE holder = ?", self._holder)

    async def answer_flashcard(self, topic: str, front: str, right: bool) -> float:
        query, key = (
            "SELECT memory FROM flashcards WHERE (holder, topic, front) = (?, ?, ?)",
            (self._holder, topic, front),
        )
        memory, due = _reviewed(await self._store.read(query, *key), right)
        await self._store.write(("REPLACE INTO flashcards VALUES (?, ?, ?, ?, ?)", (*key, memory, due)))
        return due


def _reviewed(rows: list[tuple[str | None]], right: bool) -> tuple[str, float]:
    before = next((Card.from_json(memory) for (memory,) in rows if memory), Card(card_id=0))
    after, _ = _SCHEDULER.review_card(before, Rating.Good if right else Rating.Again)
    return after.to_json(), after.due.timestamp()
