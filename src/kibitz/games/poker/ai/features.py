"""The blueprint's inputs. They speak of equities and shares of the pot, so one network serves every deck and stake.

The public belief state goes into the network. Each hand has features of its own, which the network's outputs weigh.
"""

import math

import numpy as np

from kibitz.ai.cfr import weigh_rows
from kibitz.core.bits import holds, size
from kibitz.core.jit import Array, Struct, borrowing
from kibitz.games.poker.ai.abstraction import BUCKETS, DRAW_SIZES
from kibitz.games.poker.ai.actions import ACTIONS, NOT_OFFERED
from kibitz.games.poker.ai.draw_transitions import SUMMARY_MARKS, USUAL, DrawTransitions
from kibitz.games.poker.ai.ranges import BEATEN, HOLDS, RECKLESS, total, winning_chances
from kibitz.games.poker.rules.kernels import to_call, with_chips
from kibitz.games.poker.rules.state import DRAWING, LIMIT, NO_LIMIT, SECOND_ROUND, next_seat

_ZERO, _ONE = np.float32(0), np.float32(1)


def _knots(*places: float) -> Array:
    """A figure is spread over the two knots nearest to it, so that a weighted sum can be any piecewise linear curve."""
    return np.array(places, np.float32)


_EQUITY = _knots(0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.26, 0.33, 0.41, 0.5, 0.6, 0.7, 0.8, 0.88, 0.94, 0.98, 1)
_OWN_PERCENTILE = _knots(0, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.96, 1)
_PERCENTILE = _knots(0, 0.2, 0.4, 0.55, 0.7, 0.8, 0.88, 0.94, 0.975, 0.995, 1)
_PAT_EQUITY = _knots(0, 0.05, 0.2, 0.5, 1)
_POTENTIAL = _knots(0, 0.3, 0.55, 0.8, 1)
_PRICE = _knots(0, 0.1, 0.17, 0.25, 0.33, 0.42, 0.5)
_POTS = _knots(-4, -2.5, -1.5, -0.7, 0, 0.8, 1.7, 2.7, 4, 5.5)  # logarithms of chips as a share of the pot

CONSTANT_FEATURE = len(_EQUITY) + len(_OWN_PERCENTILE) + len(_PERCENTILE)
LAST_ROUND_FEATURES = CONSTANT_FEATURE + 3
HAND_FEATURES = LAST_ROUND_FEATURES + len(_PAT_EQUITY) + len(_POTENTIAL) + 2 * DRAW_SIZES

PUBLIC_FEATURES = np.dtype(
    [
        ("limit", "f4"),
        ("no_limit", "f4"),
        ("rivals", "f4", 5),  # counts are in unary
        ("still_to_act", "f4", 4),
        ("seated_after", "f4", 4),  # rivals who act later in the rounds to come
        ("all_in", "f4", 2),
        ("raises", "f4", 4),
        ("offered", "f4", ACTIONS),
        ("price", "f4", len(_PRICE)),
        ("least_raise", "f4", len(_POTS)),
        ("last_round_bet", "f4", len(_POTS)),
        ("stack", "f4", len(_POTS)),  # the effective one
        ("shortest_stack", "f4"),
        ("own_bet", "f4"),
        ("side_pot", "f4"),
        ("reckless", "f4", 2),  # the seat itself, and the most suspect rival
        ("own_equity", "f4", 5),  # the mean of the seat's range, and the shares beyond some marks
        ("ranges", "f4", (4, len(SUMMARY_MARKS))),  # its own, the leading rival's, all rivals', those still to act
    ]
)
SCRATCH = np.dtype([(name, "f4", BUCKETS) for name in ("wins", "later_wins", "equity", "figure", "squares")])


@borrowing
def _hat(knots: Array, knot: int, figure: np.float32) -> np.float32:
    rising = (figure - knots[knot - 1]) / (knots[knot] - knots[knot - 1]) if knot else _ONE
    falling = (knots[knot + 1] - figure) / (knots[knot + 1] - knots[knot]) if knot + 1 < len(knots) else _ONE
    return max(_ZERO, min(rising, falling))


@borrowing
def _spread_one(knots: Array, figure: float, features: Array) -> None:
    for knot in range(len(knots)):
        features[knot] = min(_ONE, _hat(knots, knot, np.float32(figure)))


@borrowing
def _spread(knots: Array, figures: Array, features: Array, first: int) -> int:
    """Fill a row for each knot. Returns the next row."""
    for knot in range(len(knots)):
        low, high = knots[knot - 1] if knot else -_ONE, knots[knot + 1] if knot + 1 < len(knots) else np.float32(2)
        up, down, row = _ONE / (knots[knot] - low), _ONE / (high - knots[knot]), features[first + knot]
        for hand in range(BUCKETS):
            row[hand] = max(_ZERO, min((figures[hand] - low) * up, (high - figures[hand]) * down))
    return first + len(knots)


@borrowing
def _unary(count: int, features: Array) -> None:
    for place in range(len(features)):
        features[place] = count > place


@borrowing
def contested_pot(deal: Struct) -> int:
    """What the seat to move would play for by calling, with its call."""
    pot = to_call(deal)
    for seat in range(deal.players):
        pot += min(deal.paid[seat], deal.paid[deal.turn] + to_call(deal))
    return max(pot, 1)


@borrowing
def encode_hands(deal: Struct, ranges: Array, transitions: DrawTransitions, scratch: Struct, features: Array) -> int:
    """Fill in [feature, hand]. Returns how many features this phase has."""
    drawn, own, equity, figure = int(deal.phase == SECOND_ROUND), ranges[deal.turn], scratch.equity, scratch.figure
    winning_chances(ranges, deal.live ^ 1 << deal.turn, equity if drawn else scratch.wins)
    if not drawn:
        weigh_rows(scratch.wins, transitions.sources[USUAL], equity)
    below = _ZERO
    for hand in transitions.order[drawn]:
        figure[hand], below = below + own[HOLDS, hand] * np.float32(0.5), below + own[HOLDS, hand]
    row = _spread(_EQUITY, equity, features, 0)
    row = _spread(_OWN_PERCENTILE, figure, features, row)
    row = _spread(_PERCENTILE, transitions.percentiles[drawn], features, row)
    even = np.float32(to_call(deal) / contested_pot(deal) or 1 / size(deal.live))
    for hand in range(BUCKETS):
        edge = equity[hand] - even
        features[row, hand], features[row + 1, hand] = _ONE, np.float32(4) * edge
        features[row + 2, hand] = max(-_ONE, min(np.float32(12) * edge, _ONE))
    if not drawn:
        _encode_draws(deal, transitions, scratch, features)
    return LAST_ROUND_FEATURES if drawn else HAND_FEATURES


@borrowing
def _encode_draws(deal: Struct, transitions: DrawTransitions, scratch: Struct, features: Array) -> None:
    """A hand's potential is its mean chance of winning in the deals that it wins: high for a draw to a flush."""
    equity, figure = scratch.equity, scratch.figure
    weigh_rows(scratch.wins, transitions.sources[0], figure)
    row = _spread(_PAT_EQUITY, figure, features, LAST_ROUND_FEATURES)
    for grade in range(BUCKETS):
        scratch.squares[grade] = scratch.wins[grade] * scratch.wins[grade]
    weigh_rows(scratch.squares, transitions.sources[USUAL], figure)
    for hand in range(BUCKETS):
        figure[hand] /= equity[hand] + np.float32(1e-9)
    row = _spread(_POTENTIAL, figure, features, row)
    for count in range(DRAW_SIZES):
        if deal.phase == DRAWING:
            weigh_rows(scratch.wins, transitions.sources[count], figure)
        scale = np.float32(30 * (deal.phase == DRAWING))
        for hand in range(BUCKETS):
            features[row + count, hand] = transitions.counts[hand] == count
            gain = scale * (figure[hand] - equity[hand])
            features[row + DRAW_SIZES + count, hand] = max(np.float32(-3), min(gain, np.float32(3)))


@borrowing
def encode_public(
    deal: Struct, ranges: Array, transitions: DrawTransitions, amounts: Array, scratch: Struct, inputs: Struct
) -> None:
    """After `encode_hands`."""
    seat, pot, price = deal.turn, contested_pot(deal), to_call(deal)
    rivals, leader = deal.live ^ 1 << seat, next_seat(deal.live, seat)
    deepest, shortest, later, suspicion = 0, deal.stacks[seat], 0, 0.0
    for other in range(deal.players):
        if holds(rivals, other):
            behind = deal.stacks[other] + deal.bets[other] - deal.high
            deepest, shortest = max(deepest, behind), min(shortest, behind if behind > 0 else shortest)
            later += (other - deal.dealer - 1) % deal.players > (seat - deal.dealer - 1) % deal.players
            suspicion = max(suspicion, total(ranges[other, RECKLESS]))
            if ranges[other, BEATEN, transitions.marks[5]] < ranges[leader, BEATEN, transitions.marks[5]]:
                leader = other
    stack = max(0, min(deal.stacks[seat] - price, deepest))
    inputs.limit, inputs.no_limit = deal.betting == LIMIT, deal.betting == NO_LIMIT
    _unary(size(rivals) - 1, inputs.rivals)
    _unary(size(deal.owing & rivals), inputs.still_to_act)
    _unary(later, inputs.seated_after)
    _unary(size(rivals & ~with_chips(deal)), inputs.all_in)
    _unary(deal.raises, inputs.raises)
    for action in range(ACTIONS):
        inputs.offered[action] = amounts[action] != NOT_OFFERED
    _spread_one(_PRICE, price / pot, inputs.price)
    _spread_one(_POTS, math.log(deal.step / pot), inputs.least_raise)
    _spread_one(_POTS, math.log(deal.second_bet / pot), inputs.last_round_bet)
    useful = min(stack, 8 * max(deal.step, deal.second_bet)) if deal.betting == LIMIT else stack
    _spread_one(_POTS, math.log(useful / pot + 1e-3), inputs.stack)
    inputs.shortest_stack, inputs.own_bet = min(shortest, useful) / (useful + 1), deal.bets[seat] / pot
    inputs.side_pot = 1 - deal.pot_chips[0] / pot if deal.pots > 1 else 0
    inputs.reckless[0], inputs.reckless[1] = total(ranges[seat, RECKLESS]), suspicion
    _encode_ranges(deal, ranges, transitions, leader, scratch, inputs)


@borrowing
def _encode_ranges(
    deal: Struct, ranges: Array, transitions: DrawTransitions, leader: int, scratch: Struct, inputs: Struct
) -> None:
    mean = hopeless = ahead = strong = nuts = _ZERO
    for hand in range(BUCKETS):
        held, equity = ranges[deal.turn, HOLDS, hand], scratch.equity[hand]
        mean, hopeless, ahead = mean + held * equity, hopeless + held * (equity < 0.15), ahead + held * (equity > 0.5)
        strong, nuts = strong + held * (equity > 0.75), nuts + held * (equity > 0.93)
    for place, share in enumerate((mean, hopeless, ahead, strong, nuts)):
        inputs.own_equity[place] = math.sqrt(share)
    rivals = deal.live ^ 1 << deal.turn
    for row, seats in enumerate((1 << deal.turn, 1 << leader, rivals, rivals & deal.owing)):
        winning_chances(ranges, seats, scratch.later_wins)
        for place, grade in enumerate(transitions.marks):
            inputs.ranges[row, place] = math.sqrt(max(_ZERO, _ONE - scratch.later_wins[grade]))
