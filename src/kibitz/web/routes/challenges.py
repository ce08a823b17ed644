"""The deal of the day, and challenges: one deal that each person plays once, alone, against the same bots."""

import asyncio
import secrets
from datetime import date
from statistics import fmean
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends

from kibitz.api.matches import load, start
from kibitz.games import game_name, spec_of
from kibitz.web.limits import Refusal
from kibitz.web.routes.dependencies import Holder, TheRoom
from kibitz.web.store import challenges
from kibitz.web.store.challenges import Challenge
from kibitz.web.store.database import Ties
from kibitz.web.store.seats import ME, read_seats

router = APIRouter()


@router.post("")
async def new_challenge(
    game: Annotated[str, Body()], room: TheRoom, daily: Annotated[bool, Body()] = False
) -> dict[str, str]:
    """The day's deal is shuffled when it is first asked for, so its name tells nothing of its cards."""
    await room.bot_service.compiler.prepare(game := game_name(game))
    name = f"{game}-{date.today()}" if daily else secrets.token_urlsafe(16)
    await challenges.add_challenge(room.store, name, await asyncio.to_thread(start, game, None, {"deals": 1}, None))
    return {"id": name}


async def _challenge(name: str, room: TheRoom) -> Challenge:
    if not (found := await challenges.challenge_called(room.store, name)):
        raise Refusal(404, "There is no such challenge. Check that the whole link was copied.")
    return found


TheChallenge = Annotated[Challenge, Depends(_challenge)]


@router.get("/{name}")
async def results(name: str, challenge: TheChallenge, room: TheRoom, holder: Holder) -> dict[str, Any]:
    """The best first. They are shown only to someone who has finished, since they would hint at the cards."""
    attempts = await challenges.attempts_at(room.store, name)
    own = next((attempt for attempt in attempts if attempt.holder == holder), None)
    rows = [{"name": each.name, "scores": each.scores, "own": each is own} for each in attempts if each.scores]
    about = {"game": challenge.game, "table": own and own.table, "played": len(rows)}
    if not (own and own.scores):
        return {**about, "results": None}
    if not (expert := challenge.expert):
        await challenges.set_expert_scores(
            room.store, name, expert := await room.bot_service.play_out(challenge.opening)
        )
    rows.append({"name": "The expert", "scores": expert, "expert": True})
    return {**about, "results": sorted(rows, key=lambda row: _deficit(challenge.game, row["scores"]))}


@router.post("/{name}/play")
async def play(
    name: str, challenge: TheChallenge, room: TheRoom, holder: Holder, player: Annotated[str, Body(embed=True)] = ""
) -> dict[str, str]:
    await room.bot_service.compiler.prepare(challenge.game)
    spec, game = spec_of(challenge.game), await asyncio.to_thread(load, challenge.opening)
    async with room.entering:
        for attempt in await challenges.attempts_at(room.store, name):
            if attempt.holder == holder:
                return {"id": attempt.table}
        seats = read_seats(game, spec.bots, [ME, *[spec.opponent] * (game.players - 1)], player, holder)
        return {"id": await room.add(game, seats, Ties(challenge=name))}


def _deficit(game: str, scores: Any) -> float:
    own, *others = scores
    return float(own - fmean(others)) * (1 if spec_of(game).rules.lowest_wins else -1)
