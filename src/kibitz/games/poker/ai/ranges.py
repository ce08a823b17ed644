"""Ranges: the chance that a seat holds each bucket, or after its draw each grade, going by what all have seen.

Each seat has three rows. HOLDS is the range itself. RECKLESS is the part of it that comes from the seat being a player
who raises with anything, up to the pot: it starts small, grows with every unlikely raise, and ends with a check or a
mere call. BEATEN is how much of the range each grade will beat at a showdown. Ranges are taken to be independent.
"""

import numpy as np

from kibitz.ai.cfr import weigh_rows
from kibitz.core.bits import holds
from kibitz.core.jit import Array, Struct, borrowing, kernel
from kibitz.games.poker.ai.abstraction import BUCKETS, GRADES
from kibitz.games.poker.ai.actions import ACTIONS, FOLDS, LEAST, NOT_OFFERED, OVERBET, STAYS, take_action, translate
from kibitz.games.poker.ai.draw_transitions import DrawTransitions
from kibitz.games.poker.rules.pots import whole_pot
from kibitz.games.poker.rules.state import DRAWING, LIMIT, SECOND_ROUND

HOLDS, RECKLESS, BEATEN = range(3)

# So that no move is impossible, any hand is taken to make any move this often, though less for a large bet. The best
# hands are taken to make any raise more often. A strange bet is then believed: that risks the pot, and not the stack.
TREMBLE, STRONG_TREMBLE = 0.001, 0.015
_RECKLESS_SHARES = 0.015, 0.002  # at limit, and where a wrong read can cost a stack


def opening_ranges(deal: Struct, transitions: DrawTransitions, reckless: bool = True) -> Array:
    share = reckless * _RECKLESS_SHARES[int(deal["betting"] != LIMIT)]
    unread = np.array([transitions.dealt, share * transitions.dealt, transitions.percentiles[1]], np.float32)
    return np.tile(unread, (deal["players"], 1, 1))


@borrowing
def _add_joint(
    deal: Struct,
    own: Array,
    transitions: DrawTransitions,
    amounts: Array,
    policy: Array,
    action: int,
    weight: float,
    joint: Array,
) -> None:
    """Add the chance that the seat holds each hand and takes the action."""
    share, drawing, raising = np.float32(weight), deal.phase == DRAWING, amounts[action] > 0
    raises = 0
    for other in range(LEAST, OVERBET):
        raises += amounts[other] != NOT_OFFERED
    reckless_chance = np.float32((LEAST <= action < OVERBET) / raises if raises else action == STAYS)
    pots = (amounts[action] - deal.high) / (whole_pot(deal) + 1) if raising else 0.0
    tremble = np.float32(transitions.trembles * TREMBLE / max(1.0, pots / 2.5))
    strong_tremble = np.float32(transitions.trembles * STRONG_TREMBLE * raising)
    strong = transitions.strong[int(deal.phase == SECOND_ROUND)]
    for hand in range(BUCKETS):
        chance = policy[action, hand] + tremble + strong_tremble * strong[hand]
        joint[HOLDS, hand] += share * max(np.float32(0), own[HOLDS, hand] - own[RECKLESS, hand]) * chance
    for hand in range(BUCKETS):
        chance = np.float32(action == transitions.counts[hand]) if drawing else reckless_chance
        joint[RECKLESS, hand] += share * own[RECKLESS, hand] * chance


@kernel
def action_chances(
    deals: Array, ranges: Array, transitions: DrawTransitions, amounts: Array, policy: Array, chances: Array
) -> None:
    """Fill in how likely the seat to move is to take each action."""
    deal, joint, whole = deals[0], np.empty((2, BUCKETS), np.float32), 0.0
    for action in range(ACTIONS):
        chances[action] = 0
        if amounts[action] != NOT_OFFERED:
            joint[:] = 0
            _add_joint(deal, ranges[deal.turn], transitions, amounts, policy, action, 1.0, joint)
            chances[action] = total(joint[HOLDS]) + total(joint[RECKLESS])
            whole += chances[action]
    for action in range(ACTIONS):
        chances[action] /= whole


@borrowing
def total(chances: Array) -> float:
    """Four running sums, since each addition must otherwise wait for the last."""
    a = b = c = d = np.float32(0)
    for hand in range(0, BUCKETS, 4):
        a, b, c, d = a + chances[hand], b + chances[hand + 1], c + chances[hand + 2], d + chances[hand + 3]
    return float(a + b + c + d)


@kernel
def follow(
    deals: Array, ranges: Array, transitions: DrawTransitions, amounts: Array, policy: Array, action: int, raise_to: int
) -> None:
    """Take an action, and update its seat's range by Bayes' rule. A raise is known by its size alone."""
    deal, own = deals[0], ranges[deals[0].turn]
    if deal.phase == DRAWING or action != FOLDS:
        joint = np.zeros((2, BUCKETS), np.float32)
        low, high, share = translate(deal, amounts, raise_to) if raise_to else (action, action, 0.0)
        _add_joint(deal, own, transitions, amounts, policy, low, 1 - share, joint)
        if share:
            _add_joint(deal, own, transitions, amounts, policy, high, share, joint)
        scale = np.float32(1 / (total(joint[HOLDS]) + total(joint[RECKLESS]) + 1e-30))
        for hand in range(BUCKETS if scale < 1e20 else 0):
            own[HOLDS, hand] = scale * (joint[HOLDS, hand] + joint[RECKLESS, hand])
            own[RECKLESS, hand] = scale * joint[RECKLESS, hand]
        _look_ahead(
            deal.phase, own, transitions.becomes[action] if deal.phase == DRAWING else transitions.usually, joint
        )
    take_action(deals, action, raise_to)


@borrowing
def _look_ahead(phase: int, own: Array, becomes: Array, spare: Array) -> None:
    """Work out what the range will show down. At the draw, its buckets become those grades."""
    if phase != SECOND_ROUND:
        weigh_rows(own[HOLDS], becomes, spare[HOLDS])
    if phase == DRAWING:
        weigh_rows(own[RECKLESS], becomes, spare[RECKLESS])
        for grade in range(BUCKETS):
            own[HOLDS, grade], own[RECKLESS, grade] = spare[HOLDS, grade], spare[RECKLESS, grade]
    below, shown = np.float32(0), own[HOLDS] if phase == SECOND_ROUND else spare[HOLDS]
    for grade in range(BUCKETS):
        own[BEATEN, grade], below = min(below + shown[grade] * np.float32(0.5), np.float32(1)), below + shown[grade]


@kernel
def winning_chances(ranges: Array, rivals: int, chances: Array) -> None:
    """For each grade, the chance that it beats all these seats."""
    for grade in range(BUCKETS):
        chances[grade] = grade < GRADES or not rivals
    for seat in range(len(ranges)):
        if holds(rivals, seat):
            for grade in range(BUCKETS):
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
