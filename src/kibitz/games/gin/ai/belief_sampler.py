"""Determinization weighted by the belief networks: whole hands for the opponent, and an order for the stock.

Cards picked one by one, each by its own chance, would make hands with too few melds and too much deadwood.
So a Metropolis chain swaps cards between the hand and the stock, and also weighs the hand's deadwood.
"""

import math

import numpy as np

from kibitz.core.bits import lowest, size, without_lowest
from kibitz.core.jit import Array, Struct, inlined, kernel
from kibitz.core.rng import Rng, below, fraction, shuffle
from kibitz.games.gin.rules.grid import Grid, total
from kibitz.games.gin.rules.kernels import DECK_SIZE, unseen_cards
from kibitz.games.gin.rules.melds import own_melds
from kibitz.games.gin.rules.options import HAND_SIZE

STAGES = 12  # of a deal, by the opponent's discards so far; the last stands for all later ones
BANDS = 20  # of deadwood, narrowest at the low end
_BAND_SCALE = 3.4  # so that a band ends at 10, where knocking begins
_SWAPS = 150  # tried between one guess and the next
_SWAPS_TO_SETTLE = 1000

# How much likelier than its cards alone suggest a hand is, by its deadwood and by its number of loose cards.
HAND_WEIGHTS = np.dtype([("by_deadwood", "f4", (STAGES, BANDS)), ("by_loose_cards", "f4", (STAGES, HAND_SIZE + 1))])


@inlined
def stage_of(deal: Struct) -> int:
    return int(min(deal.throws[1 - deal.seat], STAGES - 1))


@inlined
def band_of(count: int) -> int:
    return min(int(math.sqrt(_BAND_SCALE * count)), BANDS - 1)


@inlined
def middle_of(band: int) -> int:
    return int((band + 0.5) ** 2 / _BAND_SCALE + 0.5)


@inlined
def deadwood_class(hand: Grid) -> tuple[int, int]:
    """The hand's band of deadwood, and its number of loose cards."""
    loose = own_melds(hand)[1]
    return band_of(total(loose)), size(loose)


@inlined
def _fit(hand_weights: Struct, stage: int, hand: Grid) -> float:
    band, loose_cards = deadwood_class(hand)
    return float(hand_weights.by_deadwood[stage, band] * hand_weights.by_loose_cards[stage, loose_cards])


@kernel
def sample(hand_weights: Struct, held: Array, deal: Struct, rng: Rng, deals: Array) -> None:
    """Fill in the opponent's hand and the stock in each of `deals`, which are copies of the deal."""
    cards, unseen = np.empty(DECK_SIZE, np.int64), unseen_cards(deal)
    count, stage, hand = size(unseen), stage_of(deal), deal.shown[1 - deal.seat]
    for place in range(count):
        cards[place], unseen = lowest(unseen), without_lowest(unseen)
    shuffle(rng, cards[:count])
    hidden = HAND_SIZE - size(hand)  # the first cards are in the hand, and the rest in the stock
    for place in range(hidden):
        hand |= 1 << cards[place]
    fit = _fit(hand_weights, stage, hand)
    for number in range(len(deals)):
        for _ in range((_SWAPS if number else _SWAPS_TO_SETTLE) * (hidden > 0)):
            inside, outside = below(rng, hidden), hidden + below(rng, count - hidden)
            old, new = cards[inside], cards[outside]
            other_hand = hand ^ 1 << old ^ 1 << new
            other_fit = _fit(hand_weights, stage, other_hand)
            if fraction(rng) * fit * held[old] * (1 - held[new]) < other_fit * held[new] * (1 - held[old]):
                hand, fit, cards[inside], cards[outside] = other_hand, other_fit, new, old
        shuffle(rng, cards[hidden:count])
        sampled = deals[number]
        sampled.hands[1 - deal.seat] = hand
        for place in range(count - hidden):
            sampled.stock[place] = cards[hidden + place]
