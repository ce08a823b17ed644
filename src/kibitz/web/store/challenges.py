"""Single deals that several people play apart, to compare their results."""

import json
from typing import Any, NamedTuple

from kibitz.engine.game import Game
from kibitz.web.store.database import Store


class Challenge(NamedTuple):
    game: str
    opening: dict[str, Any]  # a record, with the cards and the seed
    expert: list[float] | None  # the scores with the expert in the player's seat, once worked out


class Attempt(NamedTuple):
    table: str
    holder: str
    name: str
    scores: list[float] | None  # None while it is in play


async def add_challenge(store: Store, name: str, game: Game) -> None:
    """If the name is taken, the first stands."""
    row = name, game.name, json.dumps(game.record())
    await store.write(("INSERT OR IGNORE INTO challenges VALUES (?, ?, ?, 'null')", row))


async def challenge_called(store: Store, name: str) -> Challenge | None:
    rows = await store.read("SELECT game, opening, expert FROM challenges WHERE id = ?", name)
    return next((Challenge(game, json.loads(opening), json.loads(expert)) for game, opening, expert in rows), None)


async def set_expert_scores(store: Store, name: str, scores: list[float]) -> None:
    await store.write(("UPDATE challenges SET expert = ? WHERE id = ?", (json.dumps(scores), name)))


async def attempts_at(store: Store, name: str) -> list[Attempt]:
    query = "SELECT id, holder, name, summary FROM tables JOIN seats ON id = table_id WHERE challenge = ? AND seat = 0"
    rows = ((*row, json.loads(summary)) for *row, summary in await store.read(query, name))
    return [Attempt(table, holder, who, end["scores"] if end["finished"] else None) for table, holder, who, end in rows]
