"""Compiles the games' kernels in worker processes, before a table waits for them if there is time."""

import asyncio
import gc
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import product

from kibitz.core.errors import KibitzError
from kibitz.games import GAMES
from kibitz.web.session import warm_up
from kibitz.web.session.workers import Workers

_LANE = "compiler"


class Compiler:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._ready: set[str] = set()
        self._preparing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._background: dict[str, asyncio.Task[None]] = {}

    async def prepare(self, game: str) -> None:
        """A worker compiles the game's rules, so that this process need only read them from the cache."""
        async with self._preparing[game]:
            if game not in self._ready:
                await self._compile(game, warm_up.rules, game)
                await asyncio.to_thread(warm_up.rules, game)
                gc.freeze()  # Numba's objects last for good, and a collection that walks them halts every table
                self._ready.add(game)

    def prepare_ahead(self) -> None:
        """Use the time in which a player chooses a game: every core for the rules, and then one for the rest."""

        async def each_in_turn() -> None:
            await asyncio.gather(*(self._compile(_LANE, warm_up.rules, game) for game in reversed(GAMES)))
            for game in GAMES:
                await self.prepare(game)
            for part, game in product((warm_up.opponent, warm_up.coach), GAMES):
                wanted_now = [task for name, task in self._background.items() if name != _LANE]
                await asyncio.gather(*wanted_now)
                await self._compile(_LANE, part, game)
            self._workers.dismiss(_LANE)

        self._in_background(_LANE, each_in_turn)

    def prepare_coach(self, game: str) -> None:
        """In the process that will give the hints."""
        self._in_background(f"{game} coach", lambda: self._workers.queue("hints", warm_up.coach, game))

    def is_compiling_opponent(self, game: str) -> bool:
        """The game's usual one. If it has yet to be compiled, that begins now, in the process that will play it."""
        if warm_up.is_done(warm_up.opponent, game):
            return False
        return not self._in_background(f"{game} opponent", lambda: self._compile(game, warm_up.opponent, game)).done()

    async def _compile(self, lane: str, part: Callable[[str], None], game: str) -> None:
        if not warm_up.is_done(part, game):
            await self._workers.queue(lane, part, game)

    def _in_background(self, name: str, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def quietly() -> None:
            with suppress(KibitzError):  # whoever needs it will be told
                await work()

        if name not in self._background:
            self._background[name] = asyncio.create_task(quietly())
        return self._background[name]
