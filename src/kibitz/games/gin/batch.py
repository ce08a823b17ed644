"""Deals played in bulk, without leaving compiled code."""

from kibitz.bits import nth, size
from kibitz.dice import Dice, below, shuffle
from kibitz.games.gin.grid import DECK_SLOTS
from kibitz.games.gin.kernels import OVER, VERBS, advance, begin, legal_cards, move_of
from kibitz.jit import Array, Struct, inlined, kernel


@inlined
def random_move(deal: Struct, dice: Dice) -> int:
    """Any legal move, each as likely as the next."""
    move = counted = 0
    for verb in range(len(VERBS)):
        cards = legal_cards(deal, verb)
        if cards:
            counted += size(cards)
            place = below(dice, counted)
            if place < size(cards):
                move = move_of(verb, nth(cards, place))
    return move


@kernel
def play_random_deals(deals: Array, count: int, dice: Dice) -> int:
    """Shuffle, deal and play out `count` deals at random. Returns the number of moves made."""
    deal, deck, moves = deals[0], DECK_SLOTS.copy(), 0
    for number in range(count):
        shuffle(dice, deck)
        begin(deals, number % 2, deck)
        while deal.phase != OVER:
            advance(deal, random_move(deal, dice))
            moves += 1
    return moves
