"""Determinization weighted by the belief head: a Metropolis chain swaps cards between the hidden hand and the stock.

Cards picked one by one, each by its own chance, would make hands with too few melds. The head judges whole hands.
"""

import math

import numpy as np

from kibitz.ai.neural.card_network import plausibility
from kibitz.core.bits import lowest, size, without_lowest
from kibitz.core.jit import Array, Struct, borrowing, copy_into, kernel
from kibitz.core.rng import Rng, any_card, fraction, shuffle
from kibitz.games.gin.ai.hidden_features import encode_hidden
from kibitz.games.gin.rules.grid import Grid
from kibitz.games.gin.rules.kernels import DECK_SIZE, unseen_cards
from kibitz.games.gin.rules.options import HAND_SIZE

_SWAPS = 60  # tried between one guess and the next
_SWAPS_TO_SETTLE = 600


@kernel
def deal_hidden_cards(net: Struct, work: Struct, deals: Array, rng: Rng) -> None:
    """`deals[0]` is the deal as its mover knows it, for which `work` is prepared. Fill all with whole deals."""
    deal, stock = deals[0], np.empty(DECK_SIZE, np.uint8)
    other, unseen = 1 - deal.seat, unseen_cards(deal)
    while size(deal.hands[other]) < HAND_SIZE:
        deal.hands[other] |= 1 << any_card(rng, unseen & ~deal.hands[other])
    _swap_cards(net, work, deal, _SWAPS_TO_SETTLE, rng)
    for number in range(len(deals) - 1, -1, -1):
        _swap_cards(net, work, deal, _SWAPS, rng)
        cards = unseen & ~deal.hands[other]  # with any discards that a player has not named
        count = size(cards)
        for place in range(count):
            stock[place], cards = lowest(cards), without_lowest(cards)
        shuffle(rng, stock[:count])
        for place in range(deal.stock_size):
            deal.stock[place] = stock[place]
        copy_into(deals[number], deal)


@kernel
def _swap_cards(net: Struct, work: Struct, deal: Struct, tries: int, rng: Rng) -> None:
    encode_hidden(work.hidden, deal)
    fit = plausibility(net, work)
    for _ in range(tries):
        cards = propose_swap(deal, rng)
        deal.hands[1 - deal.seat] ^= cards
        encode_hidden(work.hidden, deal)
        other_fit = plausibility(net, work)
        if fraction(rng) < math.exp(other_fit - fit):
            fit = other_fit
        else:
            deal.hands[1 - deal.seat] ^= cards


@borrowing
def propose_swap(deal: Struct, rng: Rng) -> Grid:
    """One of the opponent's hidden cards and one of the stock's, to exchange. There may be none."""
    unseen = unseen_cards(deal)
    hidden = unseen & deal.hands[1 - deal.seat]
    return 1 << any_card(rng, hidden) | 1 << any_card(rng, unseen ^ hidden) if hidden else 0
