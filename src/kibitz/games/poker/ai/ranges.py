"""Ranges: the chance that a seat holds each bucket, or after its draw each grade, going by what all have seen.

Each seat has three rows. HOLDS is the range itself. RECKLESS is the part of it that comes from the seat being a player
who raises with anything: it starts small, grows with every unlikely raise, and ends with a check or a mere call.
BEATEN is how much of the range each grade will beat at a showdown.
"""

import numpy as np

from kibitz.ai.cfr import weigh_rows
from kibitz.core.bits import holds
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.poker.ai.abstraction import BUCKETS, GRADES
from kibitz.games.poker.ai.draw_transitions import DrawTransitions
from kibitz.games.poker.rules.kernels import CALL, CHECK, DRAW, FOLD, RAISE, act, bar_to_raising, to_call
from kibitz.games.poker.rules.state import DRAWING, SECOND_ROUND

FOLDS, STAYS, RAISES = range(3)  # a move in a round of betting; at the draw, a move is the number of cards drawn
HOLDS, RECKLESS, BEATEN = range(3)


@borrowing
def _apportion(
    deal: Struct, own: Array, draw_transitions: DrawTransitions, policy: Array, move: int, parts: Array
) -> float:
    """Leave in `parts` the chance that the seat holds each hand and makes this move, and return their sum."""
    forceful, total = STAYS if bar_to_raising(deal) else RAISES, 0.0
    for hand in range(BUCKETS):
        reckless = own[RECKLESS, hand] * (
            move == (draw_transitions.counts[hand] if deal.phase == DRAWING else forceful)
        )
        parts[HOLDS, hand] = max(0, own[HOLDS, hand] - own[RECKLESS, hand]) * policy[move, hand] + reckless
        parts[RECKLESS, hand] = reckless
        total += parts[HOLDS, hand]
    return total


@kernel
def move_chance(deals: Array, ranges: Array, draw_transitions: DrawTransitions, policy: Array, move: int) -> float:
    """How likely the seat to move is to make this move."""
    own = ranges[deals[0].turn]
    return _apportion(deals[0], own, draw_transitions, policy, move, np.empty_like(own))


@kernel
def follow(
    deals: Array,
    ranges: Array,
    draw_transitions: DrawTransitions,
    policy: Array,
    move: int,
    raise_to: int,
    epsilon: float,
) -> None:
    """Make a move, and narrow its seat's range. A share `epsilon` of such moves is taken to be random."""
    deal, own = deals[0], ranges[deals[0].turn]
    if deal.phase == DRAWING or move != FOLDS:
        parts = np.empty_like(own)
        likely = _apportion(deal, own, draw_transitions, policy, move, parts)
        for hand in range(BUCKETS if likely > 0 else 0):
            own[HOLDS, hand] = (1 - epsilon) * parts[HOLDS, hand] / likely + epsilon * own[HOLDS, hand]
            own[RECKLESS, hand] = (1 - epsilon) * parts[RECKLESS, hand] / likely
        _look_ahead(
            deal.phase,
            own,
            draw_transitions.becomes[move] if deal.phase == DRAWING else draw_transitions.usually,
            parts,
        )
    verb = RAISE if move == RAISES else FOLD if move == FOLDS else CALL if to_call(deal) else CHECK
    act(deals, DRAW if deal.phase == DRAWING else verb, 0 if deal.phase == DRAWING else raise_to)  # it has no cards


@borrowing
def _look_ahead(phase: int, own: Array, becomes: Array, spare: Array) -> None:
    """Work out what the range will show down. At the draw, its buckets become those grades."""
    if phase != SECOND_ROUND:
        weigh_rows(own[HOLDS], becomes, spare[HOLDS])
    if phase == DRAWING:
        weigh_rows(own[RECKLESS], becomes, spare[RECKLESS])
        for grade in range(BUCKETS):
            own[HOLDS, grade], own[RECKLESS, grade] = spare[HOLDS, grade], spare[RECKLESS, grade]
    below = 0.0
    for grade in range(BUCKETS):
        share = (own if phase == SECOND_ROUND else spare)[HOLDS, grade]
        own[BEATEN, grade], below = below + share / 2, below + share


@kernel
def winning_chances(ranges: Array, rivals: int, chances: Array) -> None:
    """For each grade, the chance that it beats all these seats."""
    for grade in range(BUCKETS):
        chances[grade] = grade < GRADES or not rivals
    for seat in range(len(ranges)):
        if holds(rivals, seat):
            for grade in range(GRADES):
                chances[grade] *= ranges[seat, BEATEN, grade]


@kernel
def settle(deals: Array, ranges: Array, seat: int, chances: Array, worth: Array) -> None:
    """What the deal comes to for each of the seat's hands, once it is over or the seat has folded."""
    deal = deals[0]
    for grade in range(BUCKETS):
        worth[grade] = -deal.paid[seat]
    for pot in range(deal.pots):
        if holds(deal.live & deal.pot_seats[pot], seat):
            winning_chances(ranges, deal.pot_seats[pot] ^ 1 << seat, chances)
            for grade in range(BUCKETS):
                worth[grade] += deal.pot_chips[pot] * chances[grade]
