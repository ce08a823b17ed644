"""The entrants' processes, which are kept between pairings, as each takes a second or two to start."""

import threading

import psutil

from kibitz.api.bot_loader import is_built_in
from kibitz.core.errors import KibitzError
from kibitz.protocol.host import UNLIMITED, Engine, EngineFault
from kibitz.tournament.entrants import Entrant

_USUAL_SIZE = 300 * 2**20  # bytes, of an idle process, with some to spare


class Engines:
    def __init__(self, game: str, memory_limit: float) -> None:
        self._game, self._memory_limit = game, memory_limit
        self._idle: list[tuple[str, Engine]] = []  # the longest idle first
        self._all: list[Engine] = []
        self._most_idle = psutil.virtual_memory().available // 2 // _USUAL_SIZE
        self._lock, self._is_closed = threading.Lock(), False
        self.unstartable: dict[str, tuple[str, str]] = {}  # each one's problem, and what it printed

    def fresh(self, entrant: Entrant, seed: int) -> Engine | None:
        """None if it cannot be started. It is then not tried again."""
        if entrant.name in self.unstartable:
            return None
        engine = None
        try:
            engine = self._any(entrant)
            engine.greet(self._game, seed)
        except EngineFault as fault:
            self.unstartable[entrant.name] = f"could not start: {fault.problem}", engine.printed() if engine else ""
            if engine:
                engine.close()
            return None
        return engine

    def give_back(self, entrant: Entrant, engine: Engine) -> None:
        with self._lock:
            self._idle += [(entrant.name, engine)] * engine.is_running
            while len(self._idle) > self._most_idle:
                self._idle.pop(0)[1].close()

    def check_open(self) -> None:
        if self._is_closed:
            raise KibitzError("The tournament was stopped.")

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for engine in self._all:
            engine.close()

    def _any(self, entrant: Entrant) -> Engine:
        with self._lock:
            self.check_open()
            for place, (name, _) in enumerate(self._idle):
                if name == entrant.name:
                    return self._idle.pop(place)[1]
            engine = Engine(entrant.bot, UNLIMITED if is_built_in(entrant.bot) else self._memory_limit, keeps_log=True)
            self._all = [*(each for each in self._all if each.is_running), engine]
            return engine
