"""Looking ahead: each move is tried in the same imagined deals, played on for a while and then judged."""

from collections.abc import Iterable, Sequence

import numpy as np

from kibitz.ai.stats import gap
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng
from kibitz.engine.moves import Move
from kibitz.games.gin.ai.belief_sampler import imagine
from kibitz.games.gin.ai.evaluate import consider, result
from kibitz.games.gin.ai.textbook import ALL_MAXIMS, textbook_move
from kibitz.games.gin.ai.weights import new_mind
from kibitz.games.gin.rules.kernels import DEAL, OVER, advance
from kibitz.games.gin.rules.state import MOVES, NUMBERS, recalled
from kibitz.games.gin.rules.view import GinView

_FEWEST_WORLDS = 4
_HEATS = 4  # of a race; each gets an equal share of the trials
_CLOSE = 0.5  # points; a few worlds can miss a rare event altogether, so a move this close stays in


@kernel
def _play_on(minds: Array, worlds: Array, move: int, rounds: int, values: Array) -> None:
    """Make the move in each world, let the opponent have `rounds` turns, and value the position that follows.

    The opponent plays by the book, which is far quicker than by forecasts, and is what those mostly expect.
    """
    mind = minds[0]
    for number in range(len(worlds)):
        deal = worlds[number]
        seat, last_throw = deal.seat, deal.throws[1 - deal.seat] + rounds
        advance(deal, move)
        while deal.phase != OVER:
            if deal.seat != seat:
                advance(deal, textbook_move(deal, ALL_MAXIMS))
                continue
            plan = mind.plans[consider(mind, deal)]
            if deal.throws[1 - seat] == last_throw:
                values[number] = plan.value
                break
            advance(deal, plan.move)
        if deal.phase == OVER:
            values[number] = result(mind, deal, seat)


class Search:
    def __init__(self, view: GinView, scores: Sequence[float]) -> None:
        """Values are in points, weighed for a match that stands at `scores`."""
        self._deal, self._minds = recalled(view), new_mind(view.options, scores)
        self.impressions: dict[Move, float] = {}  # of the sensible moves, best first
        _consider(self._minds, self._deal)
        plans = self._minds["plans"][0, : self._minds["count"][0]].tolist()
        for move, *_, value in sorted(plans, key=lambda plan: -plan[-1]):
            self.impressions.setdefault(MOVES[move], value)
        self._held = self._minds["beliefs"]["held"][0].copy()

    def worlds(self, count: int, rng: Rng) -> Array:
        """Whole deals that fit what the seat has seen."""
        worlds = np.frombuffer(bytearray(self._deal.tobytes() * count), DEAL)
        imagine(self._minds["shapes"][0], self._held, self._deal[0], rng, worlds)
        return worlds

    def try_move(self, move: Move, worlds: Array, rounds: int = 1) -> Array:
        values = np.empty(len(worlds))
        _play_on(self._minds, np.frombuffer(bytearray(worlds.tobytes()), DEAL), NUMBERS[move], rounds, values)
        return values

    def race(self, moves: Iterable[Move], trials: float, rng: Rng) -> dict[Move, Array]:
        """Each move's values, the winner's first. A move that is surely behind drops out, and so has fewer."""
        values = {move: np.empty(0) for move in moves}
        field = list(values)
        for _ in range(_HEATS):
            worlds = self.worlds(max(round(trials / _HEATS / len(field)), _FEWEST_WORLDS), rng)
            for move in field:
                values[move] = np.append(values[move], self.try_move(move, worlds))
            field.sort(key=lambda move: -values[move].mean())
            gaps = {move: gap(values[field[0]], values[move]) for move in field}
            field = [move for move, (behind, error) in gaps.items() if behind <= error + _CLOSE]
            if len(field) == 1:
                break
        return {field[0]: values[field[0]]} | values


@kernel
def _consider(minds: Array, deals: Array) -> None:
    consider(minds[0], deals[0])
