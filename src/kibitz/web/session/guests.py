"""The host's own bots. A browser knows them only by the names that the host gave them."""

import asyncio
import logging
import re
import secrets
from collections.abc import Hashable, Sequence
from typing import Any

from kibitz.api.bot_loader import check_name
from kibitz.core.errors import KibitzError, printable, quoted
from kibitz.engine.game import Game
from kibitz.engine.view import View
from kibitz.games import GAMES, spec_of
from kibitz.protocol.host import Engine, EngineFault
from kibitz.web.store.seats import FRIEND, ME

_MOVE_LIMIT = 30  # seconds
_MOST_PROCESSES = 8


class Guests:
    """Each seat's bot has a process of its own, so one that hangs or dies harms no table."""

    def __init__(self, given: Sequence[str]) -> None:
        self._bots = dict(map(_name_and_bot, given))
        if len(self._bots) < len(given):
            raise KibitzError("Two bots have the same name. Give each its own.")
        self._games = {name: _games_of(bot) for name, bot in self._bots.items()}
        self._idle: dict[Hashable, Engine] = {}  # the longest idle first
        self._busy: set[Engine] = set()
        self._places = asyncio.Semaphore(_MOST_PROCESSES)

    def playing(self, game: str) -> list[str]:
        return [name for name, games in self._games.items() if game in games]

    async def move(self, name: str, trial: Game, seat: int, table: str) -> str:
        """A legal one, which is tried in `trial`. Only the host is told of a fault: it may name the bot's cards."""
        if name not in self.playing(trial.name):
            raise KibitzError("The host has not brought that bot this time.")
        try:
            trial.play(seat, move := await self._choice(name, trial.view(seat), table))
        except KibitzError as error:
            logging.getLogger("kibitz").warning("The bot %s failed. %s", name, printable(str(error)))
            raise KibitzError("It gave no legal move. The host's terminal says why.") from None
        return move

    async def _choice(self, name: str, view: View[Any], table: str) -> str:
        async with self._places:
            engine = self._idle.pop(chair := (name, table, view.seat), None)
            if not (engine and engine.is_running):
                engine = await asyncio.to_thread(self._greeted, name, view.game)
            self._busy.add(engine)
            try:
                return await asyncio.to_thread(engine.choose, view, _MOVE_LIMIT)
            finally:
                self._busy.discard(engine)
                self._idle[chair] = engine
                if len(self._idle) > _MOST_PROCESSES:
                    self._idle.pop(next(iter(self._idle))).close()

    def close(self) -> None:
        for engine in *self._idle.values(), *self._busy:
            engine.close()

    def _greeted(self, name: str, game: str) -> Engine:
        engine = Engine(self._bots[name])
        engine.greet(game, secrets.randbits(32))
        return engine


def _name_and_bot(given: str) -> tuple[str, str]:
    name, _, bot = (part.strip() for part in given.partition("="))
    if not (bot and re.fullmatch(r"\w[\w -]{0,23}", name)):
        raise KibitzError(f"--bot takes a short name and a bot, as in mine=bot.py:MyBot, not {quoted(given)}.")
    if name.lower() in (ME, FRIEND, *(known for game in GAMES for known in spec_of(game).bots)):
        raise KibitzError(f"The name {quoted(name)} is taken. Call the bot something else.")
    check_name(bot)
    return name, bot


def _games_of(bot: str) -> list[str]:
    """Those for which it answers a greeting."""
    games, problems = [], []
    engine = Engine(bot)
    for game in GAMES:
        engine = engine if engine.is_running else Engine(bot)
        try:
            engine.greet(game, 0)
            games.append(game)
        except EngineFault as fault:
            problems.append(fault.problem)
    engine.close()
    if not games:
        raise KibitzError(f"{quoted(bot)} can play nothing here: {problems[0]}")
    return games
