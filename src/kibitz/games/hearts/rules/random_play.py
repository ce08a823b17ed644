"""Whole deals in a compiled loop."""

import numpy as np

from kibitz.core.bits import nth, size
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, any_card, below
from kibitz.engine.options import MOST_POINTS
from kibitz.games.hearts.rules.kernels import (
    NOBODY,
    PASS_SIZE,
    add_to_pass,
    begin,
    hand_size,
    is_over,
    lay,
    legal,
    score_deal,
)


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


@kernel
def random_deals(deals: Array, rng: Rng, count: int) -> Array:
    """Each seat's points in `count` deals of random play, under the rules that `deals` holds."""
    deal = deals[0]
    deck, scores, points = new_deck(deal), np.zeros(deal.seats, np.int16), np.empty((count, deal.seats), np.int16)
    for number in range(count):
        deal_out(deal, deck, rng)
        for seat in range(deal.seats if deal.turn == NOBODY else 0):
            picked = 0
            for _ in range(PASS_SIZE):
                picked = add_to_pass(deal, seat, picked, any_card(rng, deal.hands[seat] & ~picked))
        while not is_over(deal):
            lay(deal, any_card(rng, legal(deal)))
        score_deal(deal, scores, MOST_POINTS, points[number])
    return points
