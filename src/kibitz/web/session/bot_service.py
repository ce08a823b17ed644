"""Runs bots, hints and reviews in worker processes, so that none holds up a table that is not waiting for it."""

import asyncio
from collections.abc import Mapping
from random import Random
from typing import Any

from kibitz.analysis import stored
from kibitz.analysis.review import review
from kibitz.api.bots import advise
from kibitz.api.matches import load
from kibitz.engine.bots import Learner
from kibitz.engine.game import Game, read_seed
from kibitz.engine.view import View
from kibitz.games import spec_of
from kibitz.web.session import warm_up
from kibitz.web.session.compiler import Compiler
from kibitz.web.session.guests import Guests
from kibitz.web.session.workers import Workers

Memory = Mapping[str, Any] | None  # a learning bot's


class BotService:
    def __init__(self, workers: Workers, guests: Guests) -> None:
        self._workers, self.guests, self.compiler = workers, guests, Compiler(workers)

    def on_offer(self, game: str) -> list[str]:
        return [*spec_of(game).bots, *self.guests.playing(game)]

    async def move(self, bot: str, view: View[Any], seed: int | None = None, memory: Memory = None) -> str:
        if bot == spec_of(view.game).quick_bot:  # it answers in less time than a worker takes to be asked
            return await asyncio.to_thread(_choice, bot, view, seed)
        return await self._workers.queue(view.game, _choice, bot, view, seed, memory)

    async def learn(self, bot: str, closing: View[Any], memory: Memory) -> tuple[dict[str, Any], str | None]:
        """Its memory with one more deal in it, and its remark on that deal."""
        return await self._workers.queue(closing.game, _learned, bot, closing, memory)

    async def play_out(self, opening: Mapping[str, Any]) -> list[float]:
        """A challenge's scores, with the expert in the player's seat."""
        return await self._workers.run("reviews", _played_out, opening)

    async def hint(self, view: View[Any]) -> dict[str, Any]:
        return await self._workers.run("hints", _advice, view)

    async def exact_hint(self, view: View[Any]) -> dict[str, Any] | None:
        return await self._workers.run("hints", _exact_advice, view)

    async def quick_hint(self, view: View[Any]) -> dict[str, Any]:
        """What there is to say while the coach is still at work."""
        bot = spec_of(view.game).quick_bot
        move = None if bot == "random" else await self.move(bot, view, seed=0)
        return {"bot": bot, "move": move, "compiling": not warm_up.is_done(warm_up.coach, view.game)}

    async def review(self, record: Mapping[str, Any], seat: int, deal: int) -> dict[str, Any]:
        return await self._workers.run("reviews", _review, record, seat, deal)


def challenge_seed(game: Game, seat: int) -> int:
    """For a bot's next move: the same for all who take the challenge, and as secret as the cards."""
    made = sum(mover == seat for mover, _ in game.turns())
    return Random(f"{game.record()['seed']} {seat} {made}").getrandbits(64)


def _played_out(opening: Mapping[str, Any]) -> list[float]:
    game = load(opening)
    while not game.over:
        seat = game.to_move[0]
        game.play(seat, _choice(spec_of(game.name).opponent, game.view(seat), challenge_seed(game, seat)))
    return list(game.scores)


def _choice(bot: str, view: View[Any], seed: int | None = None, memory: Memory = None) -> str:
    player = spec_of(view.game).bots[bot](read_seed(seed))
    if isinstance(player, Learner):
        player.recall(memory or {}, view)
    return str(player.choose(view))


def _learned(bot: str, closing: View[Any], memory: Memory) -> tuple[dict[str, Any], str | None]:
    player = spec_of(closing.game).bots[bot](0)
    assert isinstance(player, Learner)
    player.recall(memory or {}, closing)
    player.observe(closing)
    return player.memory(), player.remark(closing)


def _advice(view: View[Any]) -> dict[str, Any]:
    return advise(view).to_dict()


def _exact_advice(view: View[Any]) -> dict[str, Any] | None:
    return _advice(view) if spec_of(view.game).coach.solve_ahead(view) else None


def _review(record: Mapping[str, Any], seat: int, deal: int) -> dict[str, Any]:
    key = stored.key_for(record["game"], "review", record["options"], record["deals"][: deal + 1], seat)
    if not (found := stored.recall(key)):
        stored.keep(key, found := review(record, seat=seat, deal=deal).to_dict())
    return dict(found)
