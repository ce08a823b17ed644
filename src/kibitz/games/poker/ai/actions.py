"""The action abstraction: the few moves that strategies choose among, and how a bet of any size maps to them.

At the draw, an action is the number of cards drawn.
"""

import math

from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.poker.rules.hands.high import HAND_SIZE
from kibitz.games.poker.rules.kernels import CALL, CHECK, DRAW, FOLD, RAISE, act, raise_menu, to_call
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DRAWING, POT_LIMIT

FOLDS, STAYS, LEAST, HALF_POT, POT, OVERBET, MOST = range(ACTIONS := 7)
NOT_OFFERED = -1
_OVERBET, _LARGEST = 2.5, 50  # pots. Beyond that, a rare error of the network's could cost more than all else wins


@kernel
def list_actions(deals: Array, amounts: Array) -> None:
    """Fill in what each action raises to: 0 if it is no raise, or NOT_OFFERED. Nobody folds when a check is free."""
    deal = deals[0]
    if deal.phase == DRAWING:
        for action in range(ACTIONS):
            amounts[action] = 0 if action <= HAND_SIZE - deal.ace_rule else NOT_OFFERED
        return
    least, half, whole, most = raise_menu(deals)
    pot = whole_pot(deal) + to_call(deal)
    if deal.betting == POT_LIMIT and most == deal.high + pot:
        whole, most = most, 0
    over, most = deal.high + int(_OVERBET * pot), min(most, least + _LARGEST * pot)
    amounts[FOLDS], amounts[STAYS] = 0 if to_call(deal) else NOT_OFFERED, 0
    for action, amount in enumerate((least, half, whole, over * (least < over < most * 3 // 4), most), LEAST):
        amounts[action] = amount or NOT_OFFERED


@kernel
def take_action(deals: Array, action: int, raise_to: int) -> None:
    """In a deal that has no cards."""
    if deals[0].phase == DRAWING:
        act(deals, DRAW, 0)
    else:
        act(deals, FOLD if action == FOLDS else RAISE if raise_to else CALL if to_call(deals[0]) else CHECK, raise_to)


@borrowing
def translate(deal: Struct, amounts: Array, raise_to: int) -> tuple[int, int, float]:
    """The actions on either side of a raise, and how far it lies from the first to the second, on a log scale."""
    low = high = LEAST
    for action in range(LEAST, ACTIONS):
        if amounts[action] != NOT_OFFERED and amounts[high] < raise_to:
            low, high = high, action
    if amounts[high] <= raise_to or low == high:
        return high, high, 0.0
    below = amounts[low] - deal.high
    return low, high, math.log((raise_to - deal.high) / below) / math.log((amounts[high] - deal.high) / below)
