"""The routes that follow a player: their habits, their own mistakes as puzzles, and their flashcards."""

import asyncio
import time
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query

from kibitz.core.errors import KibitzError
from kibitz.web.limits import LONGEST_STUDY, MOST_TABLES_STUDIED, Refusal
from kibitz.web.routes.dependencies import Holder, TheRoom, TheSchedule, TheWorkers
from kibitz.web.routes.table import OwnSeat, TheTable
from kibitz.web.session import study

router = APIRouter()

_AN_HOUR = 3600  # a missed flashcard is due again sooner, and must not count as known


@router.post("/insights")
async def insights(
    room: TheRoom,
    holder: Holder,
    workers: TheWorkers,
    schedule: TheSchedule,
    seconds: Annotated[float, Query(ge=0, le=LONGEST_STUDY)] = 0,
) -> dict[str, Any]:
    """What is known after so many seconds more of reviewing. Ask again while deals are `waiting`."""
    sittings = await study.sittings_of(room.store, holder, MOST_TABLES_STUDIED)
    found = await workers.run("insights", study.study, sittings, seconds) if sittings else study.Studied(None, 0, [])
    await schedule.add_puzzles(found.puzzles)
    return {"insights": found.insights, "waiting": found.waiting}


@router.get("/puzzles")
async def puzzles(schedule: TheSchedule) -> dict[str, Any]:
    waiting = await schedule.puzzles()
    due = [{"table": table, "turn": turn} for table, turn, when in waiting if when <= time.time()]
    return {"due": due, "total": len(waiting), "next": waiting[len(due)][2] if waiting[len(due) :] else None}


async def _puzzle_turn(table: TheTable, turn: int, schedule: TheSchedule, _: OwnSeat) -> int:
    """Only a finished deal gives puzzles, so none is a hint at a deal in play."""
    if (table.name, turn) not in (puzzle[:2] for puzzle in await schedule.puzzles()):
        raise Refusal(404, "That is not one of your puzzles. Choose one from the list.")
    return turn


PuzzleTurn = Annotated[int, Depends(_puzzle_turn)]


@router.get("/puzzles/{table}/{turn}")
async def puzzle(table: TheTable, at: PuzzleTurn, seat: OwnSeat) -> dict[str, Any]:
    position = await asyncio.to_thread(table.game.rewound, at)
    return {"view": position.view(seat).to_dict(), "seats": [each.shown() for each in table.seats]}


@router.post("/puzzles/{table}/{turn}")
async def answer(
    table: TheTable,
    at: PuzzleTurn,
    seat: OwnSeat,
    move: Annotated[str, Body(embed=True)],
    workers: TheWorkers,
    schedule: TheSchedule,
) -> dict[str, Any]:
    position = await asyncio.to_thread(table.game.rewound, at)
    view = position.view(seat)
    position.play(seat, move)
    verdict = await workers.run("hints", study.marked, view, at, list(position.turns())[at][1])
    right = not study.is_clear(verdict["grade"])
    due = await schedule.answer_puzzle(table.name, at, right)
    return {**verdict, "right": right, "due": due, "first_played": list(table.game.turns())[at][1]}


@router.get("/flashcards")
async def known_flashcards(schedule: TheSchedule) -> dict[str, list[str]]:
    """By topic, the fronts of those that are not due."""
    known: dict[str, list[str]] = {}
    for topic, front, due in await schedule.flashcards():
        if due > time.time() + _AN_HOUR:
            known.setdefault(topic, []).append(front)
    return known


@router.post("/flashcards")
async def answer_flashcard(
    topic: Annotated[str, Body()], front: Annotated[str, Body()], right: Annotated[bool, Body()], schedule: TheSchedule
) -> dict[str, float]:
    from kibitz.analysis.practice.flashcards import flashcards

    if front not in (await asyncio.to_thread(flashcards)).get(topic, ()):
        raise KibitzError("There is no such flashcard. Reload the page.")
    return {"due": await schedule.answer_flashcard(topic, front, right)}
