"""Whole deals in a compiled loop."""

import numpy as np

from kibitz.core.cards import WHOLE_DECK, Cards
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, any_card, below
from kibitz.games.hearts.rules.kernels import (
    HAND_SIZE,
    NOBODY,
    PASS_SIZE,
    SEATS,
    begin,
    is_over,
    lay,
    legal,
    score,
    set_pass_aside,
)


@inlined
def any_cards(rng: Rng, cards: Cards, count: int) -> Cards:
    rest = cards
    for _ in range(count):
        rest ^= 1 << any_card(rng, rest)
    return cards ^ rest


@inlined
def deal_out(deal: Struct, deck: Array, rng: Rng) -> None:
    """Shuffle and deal in one pass. `deck` holds the 52 cards, in any order."""
    left, rest = len(deck), WHOLE_DECK
    for seat in range(SEATS - 1):
        hand = 0
        for _ in range(HAND_SIZE):
            place = below(rng, left)
            left -= 1
            deck[place], deck[left] = deck[left], deck[place]
            hand |= 1 << deck[left]
        deal.hands[seat] = hand
        rest ^= hand
    deal.hands[SEATS - 1] = rest
    begin(deal)


@kernel
def random_deals(deals: Array, rng: Rng, count: int) -> Array:
    """Each seat's points in `count` deals of random play, under the rules that `deals` holds."""
    deal, deck, points = deals[0], np.arange(SEATS * HAND_SIZE), np.empty((count, SEATS), np.int8)
    for number in range(count):
        deal_out(deal, deck, rng)
        if deal.turn == NOBODY:
            for seat in range(SEATS):
                set_pass_aside(deal, seat, any_cards(rng, deal.hands[seat], PASS_SIZE))
        while not is_over(deal):
            lay(deal, any_card(rng, legal(deal)))
        for seat in range(SEATS):
            points[number, seat] = score(deal, seat)
    return points
