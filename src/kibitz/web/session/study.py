"""What the coach makes of a player's stored tables: their habits, and their mistakes as puzzles."""

import asyncio
import time
from contextlib import closing
from typing import Any, NamedTuple

from kibitz.analysis.grading import INACCURACY, Decision, grade
from kibitz.engine.moves import Move
from kibitz.engine.view import View, plain
from kibitz.habits.findings import findings_in, stored_findings
from kibitz.habits.insights import summarised
from kibitz.habits.sources import PlayedGame, match_deals
from kibitz.web.session.position import Position
from kibitz.web.store.database import Store, Stored, database_file

_EFFORT = 1.0


class Sitting(NamedTuple):
    table: str
    seat: int
    stored: Stored


class Studied(NamedTuple):
    insights: dict[str, Any] | None  # of the deals that have been reviewed so far
    waiting: int  # deals
    puzzles: list[tuple[str, int]]  # each clear error's table and turn


async def sittings_of(store: Store, holder: str, most: int) -> list[Sitting]:
    """The latest tables that have a finished deal, the earliest first."""
    listed = [each for each in reversed(await store.tables_of(holder, most, 0)) if each["finished"]]
    return [Sitting(each["id"], each["seat"], stored) for each in listed if (stored := await store.table(each["id"]))]


def hosts_games(seat: int | None) -> list[PlayedGame]:
    """Those of the browser that holds most seats, for the terminal. Each is named by its review page."""

    async def read() -> list[Sitting]:
        with closing(Store(database_file())) as store:
            holder, tables = await store.busiest_holder()
            return await sittings_of(store, holder, tables)

    sittings = asyncio.run(read()) if database_file().exists() else []
    return [
        _finished_deals(each.stored, f"/review/{each.table}", each.seat if seat is None else seat) for each in sittings
    ]


def study(sittings: list[Sitting], seconds: float) -> Studied:
    """Review new deals for about so long, the latest first."""
    deals = [deal for table, seat, stored in sittings for deal in _finished_deals(stored, table, seat)]
    known, deadline = [stored_findings(deal, _EFFORT) for deal in deals], time.monotonic() + seconds
    for place in reversed(range(len(deals))):
        if not known[place] and time.monotonic() < deadline:
            known[place] = findings_in(deals[place], _EFFORT)
    found = list(filter(None, known))
    puzzles = [(str(deal.file), fault.turn) for deal in found for fault in deal.faults if is_clear(fault.grade)]
    insights = summarised(len({deal.file for deal in found}), found).to_dict() if found else None
    return Studied(insights, len(deals) - len(found), puzzles)


def is_clear(error: str | None) -> bool:
    """Whether a move of this grade makes a puzzle."""
    return error not in (None, INACCURACY)


def marked(view: View[Any], turn: int, move: Move) -> dict[str, Any]:
    """The verdict on an answer to a puzzle."""
    return dict(plain(grade(Decision(turn, view, move), _EFFORT)))


def _finished_deals(stored: Stored, name: str, seat: int) -> PlayedGame:
    """A deal in play is left out, since its review would be a hint."""
    game = Position.restored(stored).game
    return [deal for deal in match_deals(game, name, seat) if deal.deal < len(game.results)]
