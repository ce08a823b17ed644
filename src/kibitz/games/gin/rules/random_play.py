"""Deals played in bulk, without leaving compiled code."""

from kibitz.core.bits import nth, size
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, below, shuffle
from kibitz.games.gin.rules.grid import DECK_SLOTS
from kibitz.games.gin.rules.kernels import OVER, VERBS, advance, begin, legal_cards, move_of


@inlined
def random_move(deal: Struct, rng: Rng) -> int:
    """Any legal move, each as likely as the next."""
    move = counted = 0
    for verb in range(len(VERBS)):
        cards = legal_cards(deal, verb)
        if cards:
            counted += size(cards)
            place = below(rng, counted)
            if place < size(cards):
                move = move_of(verb, nth(cards, place))
    return move


@kernel
def play_random_deals(deals: Array, count: int, rng: Rng) -> int:
    """Shuffle, deal and play out `count` deals at random. Returns the number of moves made."""
    deal, deck, moves = deals[0], DECK_SLOTS.copy(), 0
    for number in range(count):
        shuffle(rng, deck)
        begin(deal, number % 2, deck)
        while deal.phase != OVER:
            advance(deal, random_move(deal, rng))
            moves += 1
    return moves
