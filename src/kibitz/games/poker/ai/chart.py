"""Playing by ranges and pot odds, at any table and for any stakes.

A chart says how often to make each move, given the spot and how the hand stands against the others' ranges. It knows
nothing of cards or chips, so one serves for every deck and betting structure. training/poker_chart.py learns it.
"""

import numpy as np

from kibitz.ai.cfr import weigh_rows
from kibitz.core.bits import holds, size
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.poker.ai.abstraction import BUCKETS, DRAW_SIZES
from kibitz.games.poker.ai.draw_transitions import DrawTransitions
from kibitz.games.poker.ai.ranges import BEATEN, FOLDS, RAISES, STAYS, winning_chances
from kibitz.games.poker.rules.kernels import raise_bounds, to_call
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DRAWING, LIMIT, SECOND_ROUND

BET_SIZE = 0.75  # of the pot, where the size is free: the middle of what players bet
PAT, USUAL, ONE_FEWER = range(3)  # the chart's moves at the draw

# Each measure is cut into bands at these marks, which are spaced to set apart the spots that limit play brings up.
_PRICES = 1e-9, 0.15, 0.22, 0.29, 0.37, 0.45  # the pot odds, or at the draw the usual number of cards
_SIZES = 1e-9, 0.3, 0.55, 0.95, 2.0, 5.0  # a raise, or at the draw the next bet, as a share of the pot
_RIVALS = 2.0, 3.0, 5.0
_PLACES = 0.2, 0.4, 0.6, 0.8  # in the seat's own range; before the draw, how surely the hand wins when it does
EDGES = tuple(np.exp([-4, -2.6, -1.6, -0.9, -0.45, -0.15, 0.15, 0.45, 0.8, 1.2, 1.6, 2.1, 2.7, 3.4, 4.3]).tolist())
CHART_SHAPE = (3, len(_PRICES) + 1, len(_SIZES) + 1, len(_RIVALS) + 1, 2, len(_PLACES) + 1, len(EDGES) + 1)
_, _PRICE_STEP, _SIZE_STEP, _RIVAL_STEP, _LAST_STEP, _PLACE_STEP, _ = (
    int(np.prod(CHART_SHAPE[axis + 1 :])) for axis in range(len(CHART_SHAPE))
)
_PHASE_STEP = _PRICE_STEP * CHART_SHAPE[1]


@borrowing
def _band(marks: tuple[float, ...], value: float) -> int:
    band = 0
    for mark in marks:
        band += value >= mark
    return band


@kernel
def usual_raise(deals: Array) -> int:
    deal = deals[0]
    least, most = raise_bounds(deal)
    return int(min(most, max(least, deal.high + round(BET_SIZE * (whole_pot(deal) + to_call(deal))))))


@borrowing
def stakes(deal: Struct, raise_to: int) -> tuple[float, float]:
    """The pot that the seat to move would play for by calling, and as much of a raise as could be called."""
    most, pot, deepest = deal.paid[deal.turn] + to_call(deal), to_call(deal), 0
    for seat in range(deal.players):
        pot += min(deal.paid[seat], most)
        if seat != deal.turn and holds(deal.live, seat):
            deepest = max(deepest, deal.bets[seat] + deal.stacks[seat])
    if deal.phase == DRAWING:
        raise_to = min(deal.stacks[deal.turn], deal.second_bet if deal.betting == LIMIT else round(BET_SIZE * pot))
    return float(max(pot, 1)), float(max(0, min(raise_to, deepest) - deal.high))


@kernel
def find_cells(
    deals: Array, ranges: Array, draw_transitions: DrawTransitions, raise_to: int, spare: Array, cells: Array
) -> None:
    """Each hand's cell in the chart. Its edge is its odds of winning, over those of a hand that just breaks even."""
    deal, wins, places = deals[0], spare[0], spare[1]
    rivals, (pot, added) = deal.live ^ 1 << deal.turn, stakes(deal, raise_to)
    winning_chances(ranges, rivals, spare[2])
    if deal.phase == SECOND_ROUND:
        wins, places = spare[2], ranges[deal.turn, BEATEN]
    else:
        weigh_rows(spare[2], draw_transitions.sources, wins)
        for grade in range(BUCKETS):
            spare[2, grade] *= spare[2, grade]
        weigh_rows(spare[2], draw_transitions.sources, places)
        for bucket in range(BUCKETS):
            places[bucket] /= wins[bucket] + np.float32(1e-9)
    price = to_call(deal) / pot
    even = price or 1 / size(deal.live)
    spot = deal.phase * _PHASE_STEP + _band(_PRICES, price) * _PRICE_STEP + _band(_SIZES, added / pot) * _SIZE_STEP
    spot += _band(_RIVALS, size(rivals)) * _RIVAL_STEP + (size(deal.owing) == 1) * _LAST_STEP
    for hand in range(BUCKETS):
        edge = wins[hand] * (1 - even) / (max(1 - wins[hand], 1e-9) * even)
        cells[hand] = spot + _band(_PLACES, places[hand]) * _PLACE_STEP + _band(EDGES, edge)
        cells[hand] += draw_transitions.counts[hand] * _PRICE_STEP * (deal.phase == DRAWING)


@borrowing
def move_for(choice: int, drawing: bool, usual_count: int) -> int:
    """The move that one of the chart's three choices stands for."""
    if not drawing:
        return choice
    return 0 if choice == PAT else max(0, usual_count - (choice == ONE_FEWER))


@kernel
def look_up(deals: Array, chart: Array, draw_transitions: DrawTransitions, cells: Array, policy: Array) -> None:
    """Fill in [move, hand]. The chart itself gives no chance to a move that its spot does not allow."""
    for move in range(DRAW_SIZES):
        for hand in range(BUCKETS):
            policy[move, hand] = 0
    for hand in range(BUCKETS):
        for choice in (FOLDS, STAYS, RAISES):
            policy[move_for(choice, deals[0].phase == DRAWING, draw_transitions.counts[hand]), hand] += chart[
                cells[hand], choice
            ]
