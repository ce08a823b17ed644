"""Determinized search: each move is rolled out for a turn in the same sampled deals, and then valued by the network."""

from collections.abc import Iterable, Sequence

import numpy as np

from kibitz.ai.racing import Race
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng
from kibitz.engine.moves import Move
from kibitz.games.gin.ai.belief_sampler import sample
from kibitz.games.gin.ai.evaluate import evaluate, result
from kibitz.games.gin.ai.textbook import ALL_MAXIMS, textbook_move
from kibitz.games.gin.ai.weights import new_workspace
from kibitz.games.gin.rules.kernels import DEAL, OVER, advance
from kibitz.games.gin.rules.state import MOVES, NUMBERS, known_state
from kibitz.games.gin.rules.view import GinView

_RACE = Race(rounds=4, slack=0.5)  # points: a few deals can miss a rare event altogether, so a close move stays in


@kernel
def _roll_out(workspaces: Array, deals: Array, move: int, rounds: int, values: Array) -> None:
    """Make the move in each deal, let the opponent have `rounds` turns, and value the position that follows.

    The opponent plays by the book, which is far quicker than by forecasts, and is what those mostly expect.
    """
    workspace = workspaces[0]
    for number in range(len(deals)):
        deal = deals[number]
        seat, last_throw = deal.seat, deal.throws[1 - deal.seat] + rounds
        advance(deal, move)
        while deal.phase != OVER:
            if deal.seat != seat:
                advance(deal, textbook_move(deal, ALL_MAXIMS))
                continue
            plan = workspace.plans[evaluate(workspace, deal)]
            if deal.throws[1 - seat] == last_throw:
                values[number] = plan.value
                break
            advance(deal, plan.move)
        if deal.phase == OVER:
            values[number] = result(workspace, deal, seat)


class Search:
    def __init__(self, view: GinView, scores: Sequence[float]) -> None:
        """Values are in points, weighed for a match that stands at `scores`."""
        self._deal, self._workspaces = known_state(view), new_workspace(view.options, scores)
        self.estimates: dict[Move, float] = {}  # of the sensible moves, best first
        _evaluate(self._workspaces, self._deal)
        plans = self._workspaces["plans"][0, : self._workspaces["count"][0]].tolist()
        for move, *_, value in sorted(plans, key=lambda plan: -plan[-1]):
            self.estimates.setdefault(MOVES[move], value)
        self._held = self._workspaces["beliefs"]["held"][0].copy()

    def deals(self, count: int, rng: Rng) -> Array:
        """Whole deals that fit what the seat has seen."""
        deals = np.frombuffer(bytearray(self._deal.tobytes() * count), DEAL)
        sample(self._workspaces["hand_weights"][0], self._held, self._deal[0], rng, deals)
        return deals

    def roll_out(self, move: Move, deals: Array, rounds: int = 1) -> Array:
        values = np.empty(len(deals))
        _roll_out(self._workspaces, np.frombuffer(bytearray(deals.tobytes()), DEAL), NUMBERS[move], rounds, values)
        return values

    def race(self, moves: Iterable[Move], trials: float, rng: Rng) -> dict[Move, Array]:
        """Each move's values, the winner's first. A move that is surely behind drops out, and so has fewer."""

        def try_each(field: list[Move], count: int) -> list[Array]:
            deals = self.deals(count, rng)
            return [self.roll_out(move, deals) for move in field]

        return _RACE.run(moves, try_each, trials)


@kernel
def _evaluate(workspaces: Array, deals: Array) -> None:
    evaluate(workspaces[0], deals[0])
