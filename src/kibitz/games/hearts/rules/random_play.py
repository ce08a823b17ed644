"""Whole deals in a compiled loop."""

import numpy as np

from kibitz.core.bits import nth, size
from kibitz.core.jit import Array, Struct, copy_into, inlined, kernel
from kibitz.core.rng import Rng, any_card, below
from kibitz.engine.options import MOST_POINTS
from kibitz.games.hearts.rules.kernels import (
    NOBODY,
    PASS_SIZE,
    add_to_pass,
    begin,
    hand_size,
    lay,
    legal,
    score_deal,
)

_AT_ONCE = 4  # deals. Each card waits for the last, so the processor has time for the others meanwhile


@inlined
def new_deck(deal: Struct) -> Array:
    deck = np.empty(size(deal.deck), np.int64)
    for place in range(len(deck)):
        deck[place] = nth(deal.deck, place)
    return deck


@inlined
def deal_out(deal: Struct, deck: Array, rng: Rng) -> None:
    """Shuffle and deal in one pass. `deck` holds the deal's cards, in any order."""
    left, rest, each = len(deck), deal.deck, hand_size(deal)
    for seat in range(deal.seats - 1):
        hand = 0
        for _ in range(each):
            place = below(rng, left)
            left -= 1
            deck[place], deck[left] = deck[left], deck[place]
            hand |= 1 << deck[left]
        deal.hands[seat] = hand
        rest ^= hand
    deal.hands[deal.seats - 1] = rest
    begin(deal)


@inlined
def _pass_at_random(deal: Struct, rng: Rng) -> None:
    for seat in range(deal.seats if deal.turn == NOBODY else 0):
        picked = 0
        for _ in range(PASS_SIZE):
            picked = add_to_pass(deal, seat, picked, any_card(rng, deal.hands[seat] & ~picked))


@kernel
def random_deals(blanks: Array, rng: Rng, count: int) -> Array:
    """Each seat's points in `count` deals of random play, under the rules that `blanks` holds."""
    deals, deck, seats = np.empty(_AT_ONCE, blanks.dtype), new_deck(blanks[0]), blanks[0].seats
    scores, points = np.zeros(seats, np.int16), np.empty((count + _AT_ONCE, seats), np.int16)
    for deal in deals:
        copy_into(deal, blanks[0])
    for first in range(0, count, _AT_ONCE):
        for table in range(_AT_ONCE):
            deal_out(deals[table], deck, rng)
            _pass_at_random(deals[table], rng)
        for _ in range(len(deck)):
            for table in range(_AT_ONCE):
                lay(deals[table], any_card(rng, legal(deals[table])))
        for table in range(_AT_ONCE):
            score_deal(deals[table], scores, MOST_POINTS, points[first + table])
    return points[:count]
