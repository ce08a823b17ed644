"""The games between two entrants, refereed."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from kibitz.api.bot_loader import is_built_in
from kibitz.api.matches import start
from kibitz.core.errors import IllegalMove, quoted
from kibitz.engine.game import Game
from kibitz.games import spec_of
from kibitz.protocol.host import UNLIMITED, Engine, EngineFault
from kibitz.tournament.engines import Engines
from kibitz.tournament.entrants import Entrant

Pair = tuple[Entrant, Entrant]
DUPLICATES = 2  # games with the same cards: the two take alternate seats, and then change places


@dataclass(frozen=True)
class Conditions:
    game: str
    options: Mapping[str, Any]
    seed: int
    games: int  # for each pairing
    move_time: float  # seconds
    memory: int  # MB

    def seed_for(self, pair: Pair, *purpose: object) -> int:
        key = repr((self.seed, pair[0].name, pair[1].name, *purpose))
        return int.from_bytes(hashlib.sha256(key.encode()).digest()[:6])


class Forfeit(NamedTuple):
    side: int  # 0 or 1: which of the pair
    problem: str
    printed: str


class Bout(NamedTuple):
    """One game."""

    sides: list[int]  # in each seat
    result: float  # for the first of the pair: 1 for a win, 0.5 for a draw
    scores: list[float]
    forfeits: list[Forfeit]
    record: dict[str, Any]  # as far as it got


class Pairing(NamedTuple):
    names: tuple[str, str]
    bouts: list[Bout]


def played(conditions: Conditions, pair: Pair, engines: Engines) -> Pairing:
    referee = _Referee(conditions, pair, engines)
    try:
        return Pairing((pair[0].name, pair[1].name), [referee.bout(number) for number in range(conditions.games)])
    finally:
        for (side, _), engine in referee.chairs.items():
            engines.give_back(pair[side], engine)


class _Referee:
    """Where an entrant has several seats, each is a process of its own, so that they cannot share their cards."""

    def __init__(self, conditions: Conditions, pair: Pair, engines: Engines) -> None:
        self._conditions, self._pair, self._engines = conditions, pair, engines
        self.chairs: dict[tuple[int, int], Engine] = {}  # by the side, and which of its seats

    def bout(self, number: int) -> Bout:
        conditions = self._conditions
        game = start(conditions.game, None, conditions.options, conditions.seed_for(self._pair, number // DUPLICATES))
        sides = [(seat + number) % 2 for seat in range(game.players)]
        seated = [self._engine_in((side, seat // 2), number) for seat, side in enumerate(sides)]
        absent = {side for side, engine in zip(sides, seated, strict=True) if not engine}
        forfeits = [Forfeit(side, *self._engines.unstartable[self._pair[side].name]) for side in sorted(absent)]
        forfeits = forfeits or self._play(game, sides, list(filter(None, seated)))
        self._engines.check_open()  # or its own stopping would be taken for the entrants' fault
        return Bout(sides, _result(game, sides, forfeits), list(game.scores), forfeits, game.record())

    def _engine_in(self, chair: tuple[int, int], number: int) -> Engine | None:
        if chair not in self.chairs or not self.chairs[chair].is_running:
            engine = self._engines.fresh(self._pair[chair[0]], self._conditions.seed_for(self._pair, chair, number))
            if engine is None:
                return None
            self.chairs[chair] = engine
        return self.chairs[chair]

    def _play(self, game: Game, sides: list[int], seated: list[Engine]) -> list[Forfeit]:
        clocks = [UNLIMITED if is_built_in(self._pair[side].bot) else self._conditions.move_time for side in sides]
        seat, move = 0, ""
        try:
            while not game.over:
                seat = game.to_move[0]
                game.play(seat, move := seated[seat].choose(game.view(seat), clocks[seat]))
            for seat, engine in enumerate(seated):
                engine.observe(game.view(seat), clocks[seat])
        except EngineFault as fault:
            return [Forfeit(sides[seat], fault.problem, seated[seat].printed())]
        except IllegalMove as error:
            return [Forfeit(sides[seat], f"played {quoted(move)}, which is illegal: {error}", seated[seat].printed())]
        return []


def _result(game: Game, sides: list[int], forfeits: list[Forfeit]) -> float:
    """Short of a forfeit, the side whose seats have the better mean score wins."""
    if forfeits:
        return fmean(forfeit.side for forfeit in forfeits)
    first, second = (
        fmean(score for score, each in zip(game.scores, sides, strict=True) if each == side) for side in (0, 1)
    )
    return 0.5 if first == second else float((first < second) == spec_of(game.name).rules.lowest_wins)
