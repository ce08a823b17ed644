"""How rare a hand is under any ranking, and all that a draw can make."""

from functools import cache
from math import comb

import numpy as np

from kibitz.core.bits import lowest, size
from kibitz.core.cards import Cards, cards_in
from kibitz.core.jit import Array, kernel
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.hands.rankings import hand_value

GRADES = 96
_RAREST = 2e-4  # the share of dealt hands in the top grade


@kernel
def _rate_draws(kept: Cards, unseen: Array, wild: Cards, ranking: int, values: Array) -> None:
    """Each next set of places in `unseen` comes by Gosper's hack."""
    chosen = (1 << HAND_SIZE - size(kept)) - 1
    for number in range(len(values)):
        hand, left = kept, chosen
        while left:
            hand, left = hand | 1 << unseen[lowest(left)], left & left - 1
        values[number] = hand_value(hand, wild, ranking)
        carried = chosen + (chosen & -chosen)
        chosen = carried | (chosen ^ carried) >> 2 + lowest(chosen or 1)


def draw_values(kept: Cards, unseen: Cards, wild: Cards, ranking: int) -> Array:
    """The value of every hand that the cards kept can be made up to."""
    values = np.empty(comb(unseen.bit_count(), HAND_SIZE - kept.bit_count()), np.int32)
    _rate_draws(kept, np.array(cards_in(unseen), np.int64), wild, ranking, values)
    return values


@cache
def grade_floors(deck: Cards, wild: Cards, ranking: int) -> Array:
    """The least value of each grade. Each is rarer than the last by the same factor, among the hands dealt."""
    values = np.sort(draw_values(0, deck, wild, ranking))
    return np.asarray(values[(len(values) * (1 - np.geomspace(1, _RAREST, GRADES))).astype(int)])
