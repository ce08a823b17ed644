"""What a move is worth: a walk over the rest of the deal, with everyone playing as the expert would.

No hidden cards are dealt. An opponent's moves branch by their chances over its whole range, likely branches are all
followed and unlikely ones sampled, and a showdown is priced from the ranges that are left.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from kibitz.ai.stats import expectation
from kibitz.core.jit import Array
from kibitz.engine.moves import Move
from kibitz.games.poker.ai.abstraction import BUCKETS
from kibitz.games.poker.ai.expert import odds_of, own_bucket, usual_draw
from kibitz.games.poker.ai.public_belief import BETTING_MOVES, PublicBelief
from kibitz.games.poker.rules.state import DRAWING, OVER, SECOND_ROUND
from kibitz.games.poker.rules.view import PokerView

_NEGLIGIBLE = 1e-4


class Forecaster:
    """Values are the chips that the seat gains or loses over the whole deal."""

    def __init__(self, view: PokerView, belief: PublicBelief) -> None:
        self._view, self._belief, self._seat = view, belief, view.seat
        self._own, self._random = own_bucket(view, belief), random.Random(0)
        self._odds = cache(lambda move: odds_of(view, move))

    def values(self, moves: Sequence[Move], paths: float, seed: int) -> list[float]:
        """One unbiased estimate of each move's value, from about so many paths."""

        @cache
        def after_drawing(count: int) -> Array:
            grades = np.sum([self._odds(move) for move in moves if len(move.cards) == count], axis=0)
            return self._walk(self._belief.after(count, self._belief.policy()), grades, paths, seed)

        if self._belief.phase == DRAWING:
            return [float(expectation(self._odds(move), after_drawing(len(move.cards)))) for move in moves]
        held = np.arange(BUCKETS) == self._own
        return [float(self._walk(self._after_betting(move), held, paths, seed)[self._own]) for move in moves]

    def _after_betting(self, move: Move) -> PublicBelief:
        return self._belief.after(BETTING_MOVES[move.verb], self._belief.policy(move.amount), move.amount)

    def _walk(self, belief: PublicBelief, hands: Array, paths: float, seed: int) -> Array:
        self._random.seed(seed)  # the same luck for every move
        return self._worth(belief, hands / hands.sum(), paths)

    def _worth(self, belief: PublicBelief, hands: Array, paths: float) -> Array:
        """For each of the seat's own grades, whose chances are `hands`. Before its draw, all are the same."""
        if belief.phase == OVER or not belief.live >> self._seat & 1:
            return belief.settled(self._seat)
        policy, worth = belief.policy(), np.zeros(BUCKETS)
        if belief.turn != self._seat:
            for move, weight, share in self._branches(belief.move_chances(policy), paths):
                worth += weight * self._worth(belief.after(move, policy), hands, share)
        elif belief.phase == SECOND_ROUND:
            for move, chance in enumerate(expectation(hands, policy.T).tolist()):
                if chance > _NEGLIGIBLE:
                    later = belief.after(move, policy), hands * policy[move] / chance, paths * chance
                    worth += policy[move] * self._worth(*later)
        else:
            for move, weight, share in self._branches(policy[:, self._own].tolist(), paths):
                if belief.phase == DRAWING:
                    odds = self._odds(usual_draw(self._view, move))
                    worth += weight * expectation(odds, self._worth(belief.after(move, policy), odds, share))
                else:
                    worth += weight * self._worth(belief.after(move, policy), hands, share)
        return worth

    def _branches(self, chances: Sequence[float], paths: float) -> Iterator[tuple[int, float, float]]:
        """Each move to follow, its weight and its share of the paths. Those due less than one path are sampled."""
        paths, due = max(paths, 1.0), self._random.random()
        for move, chance in enumerate(chances):
            if chance * paths >= 1:
                yield move, chance, chance * paths
            elif (due := due + chance * paths) >= 1:
                due -= 1
                yield move, 1 / paths, 1.0
