"""What a move is worth: a walk over the rest of the deal, with everyone playing as the expert would.

No hidden cards are dealt. An opponent's moves branch by their chances over its whole range, likely branches are all
followed and unlikely ones sampled, and a showdown is priced from the ranges that are left.
"""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from kibitz.ai.stats import branches, expectation
from kibitz.core.jit import Array
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import BUCKETS
from kibitz.games.poker.ai.expert import odds_of, own_bucket, own_chances, usual_draw
from kibitz.games.poker.ai.public_belief import PublicBelief, Step, step_for
from kibitz.games.poker.rules.state import DRAWING, OVER, SECOND_ROUND
from kibitz.games.poker.rules.view import PokerView

_NEGLIGIBLE = 1e-4
_FEWEST_PATHS, _LONGEST_WAR = 0.02, 6  # with fewer paths, or after more raises, the seat only calls or folds
_COST_OF_A_VISIT = 0.3  # to a belief that is known already. Solving a last round costs about a step for each node
_ITERATIONS_AHEAD = 60  # for a last round that is only foreseen: its value settles sooner than its strategy


class Forecaster:
    """Values are the chips that the seat gains or loses over the whole deal."""

    def __init__(self, view: PokerView, belief: PublicBelief) -> None:
        self._view, self._belief, self._seat = view, belief, view.seat
        self._own, self._random = own_bucket(view), Random(0)
        self._odds = cache(lambda move: odds_of(view, move))
        self._reached: dict[tuple[PublicBelief, Step], PublicBelief] = {}
        self.work = 0.0  # so far, in steps

    def after(self, belief: PublicBelief, step: Step) -> PublicBelief:
        """The walks share their likeliest paths. A cached method would be a cycle, which is slow to collect."""
        if not (later := self._reached.get((belief, step))):
            later = self._reached[belief, step] = belief.after(step)
            self.work += 1
            if later.subgame and not belief.subgame:
                later.subgame.iterations = _ITERATIONS_AHEAD
            if later.subgame and later.subgame is not belief.subgame:
                self.work += later.subgame.solves * len(later.subgame.tree.mover)
        return later

    def values(self, moves: Sequence[Move], paths: float, seed: int) -> list[float]:
        """One estimate of each move's value, from about so many paths."""

        @cache
        def after_drawing(count: int) -> Array:
            grades = np.sum([self._odds(move) for move in moves if len(move.cards) == count], axis=0)
            return self._walk(Step(count), grades, paths, seed)

        if self._belief.phase == DRAWING:
            return [_mean(self._odds(move), after_drawing(len(move.cards))) for move in moves]
        held = np.arange(BUCKETS) == self._own
        return [float(self._walk(step_for(move), held, paths, seed)[self._own]) for move in moves]

    def _walk(self, step: Step, hands: Array, paths: float, seed: int) -> Array:
        self._random.seed(seed)  # the same luck for every move
        later = self.after(self._belief, step)
        worth = self._worth(later, hands / hands.sum(), max(1, paths))
        return np.maximum(worth, -later.paid(self._seat))  # a hand that would lose more can fold instead

    def _worth(self, belief: PublicBelief, hands: Array, paths: float) -> Array:
        """For each of the seat's own grades, whose chances are `hands`. Before its draw, all are the same."""
        self.work += _COST_OF_A_VISIT
        if belief.phase == OVER or not belief.live >> self._seat & 1:
            return belief.settled(self._seat)
        paid, gain = belief.paid(self._seat), np.zeros(BUCKETS)
        if belief.turn != self._seat:
            for action, weight in branches(belief.action_chances, paths * belief.stakes, self._random):
                gain += weight * (paid + self._worth(self.after(belief, belief.steps[action]), hands, paths * weight))
            return gain - paid
        if paths < _FEWEST_PATHS or belief.state["raises"] > _LONGEST_WAR:
            return belief.checked_down()[slice(None) if belief.phase == SECOND_ROUND else [self._own] * BUCKETS]
        gain = (self._last_round if belief.phase == SECOND_ROUND else self._earlier)(belief, hands, paths, paid)
        return gain - paid

    def _last_round(self, belief: PublicBelief, hands: Array, paths: float, paid: int) -> Array:
        """What the seat's decision adds to the value of a fold."""
        strategy, gain = belief.strategy, np.zeros(BUCKETS)
        for action, chance in enumerate(expectation(hands, strategy.T).tolist()):
            if chance > _NEGLIGIBLE:
                later = self.after(belief, belief.steps[action]), hands * strategy[action] / chance, paths * chance
                gain += strategy[action] * (paid + self._worth(*later))
        return gain

    def _earlier(self, belief: PublicBelief, hands: Array, paths: float, paid: int) -> Array:
        gain = np.zeros(BUCKETS)
        for action, weight in branches(own_chances(self._view, belief), paths, self._random):
            later = self.after(belief, belief.steps[action])
            if belief.phase == DRAWING:
                odds = self._odds(usual_draw(self._view, action))
                gain += weight * (paid + _mean(odds, self._worth(later, odds, paths * weight)))
            else:
                gain += weight * (paid + self._worth(later, hands, paths * weight))
        return gain


def _mean(odds: Array, worth: Array) -> float:
    """Measured from the least, so that rounding cannot take it below that."""
    least = worth.min()
    return float(least + expectation(odds, worth - least))
