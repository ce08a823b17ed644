"""Whole deals in a compiled loop."""

import numpy as np

from kibitz.cards import WHOLE_DECK, Cards
from kibitz.dice import Dice, any_card, below
from kibitz.games.hearts.kernels import HAND_SIZE, NOBODY, PASS_SIZE, SEATS, begin, is_over, lay, legal, score, seal
from kibitz.jit import Array, Struct, inlined, kernel


@inlined
def any_cards(dice: Dice, cards: Cards, count: int) -> Cards:
    rest = cards
    for _ in range(count):
        rest ^= 1 << any_card(dice, rest)
    return cards ^ rest


@inlined
def deal_out(deal: Struct, deck: Array, dice: Dice) -> None:
    """Shuffle and deal in one pass. `deck` holds the 52 cards, in any order."""
    left, rest = len(deck), WHOLE_DECK
    for seat in range(SEATS - 1):
        hand = 0
        for _ in range(HAND_SIZE):
            place = below(dice, left)
            left -= 1
            deck[place], deck[left] = deck[left], deck[place]
            hand |= 1 << deck[left]
        deal.hands[seat] = hand
        rest ^= hand
    deal.hands[SEATS - 1] = rest
    begin(deal)


@kernel
def random_deals(deals: Array, dice: Dice, count: int) -> Array:
    """Each seat's points in `count` deals of random play, under the rules that `deals` holds."""
    deal, deck, points = deals[0], np.arange(SEATS * HAND_SIZE), np.empty((count, SEATS), np.int8)
    for number in range(count):
        deal_out(deal, deck, dice)
        if deal.turn == NOBODY:
            for seat in range(SEATS):
                seal(deal, seat, any_cards(dice, deal.hands[seat], PASS_SIZE))
        while not is_over(deal):
            lay(deal, any_card(dice, legal(deal)))
        for seat in range(SEATS):
            points[number, seat] = score(deal, seat)
    return points
