"""Poker hand histories, opened in the browser. Nothing is stored: the file comes again with each request."""

from typing import Any

from fastapi import APIRouter, Request

from kibitz import histories
from kibitz.analysis.grading import grade
from kibitz.core.errors import KibitzError
from kibitz.engine.view import plain
from kibitz.histories.hand import money
from kibitz.histories.replay import decisions
from kibitz.web.routes.dependencies import TheWorkers

router = APIRouter()


def listing(content: bytes) -> dict[str, Any]:
    history = histories.read(content)
    hands = [
        {"id": hand.id, "pot": money(hand.pot, hand), "winners": hand.winners, "hero": hand.hero}
        for hand in history.hands
    ]
    return {"hands": hands, "skipped": plain(history.skipped)}


@router.post("/{number}")
async def review_hand(number: int, request: Request, workers: TheWorkers) -> dict[str, Any]:
    return await workers.run("reviews", _reviewed, await request.body(), number)


def _reviewed(content: bytes, number: int) -> dict[str, Any]:
    hands = histories.read(content).hands
    if number not in range(len(hands)) or (hand := hands[number]).hero not in [each.name for each in hand.players]:
        raise KibitzError("There is no such hand, or it does not say whose it is.")
    names, moves, problem = [player.name for player in hand.players], [], None
    try:
        for decision in decisions(hand, names.index(str(hand.hero)), number):
            moves.append({**plain(grade(decision, 1)), "view": decision.view.to_dict()})
    except KibitzError as error:
        problem = str(error)
    return {"names": names, "moves": moves, "problem": problem, "inCents": hand.unit == "cents"}
