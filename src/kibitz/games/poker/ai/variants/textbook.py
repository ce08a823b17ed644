"""How a lowball hand compares with others that have been drawn to by the book."""

from functools import cache

import numpy as np

from kibitz.core.bits import size
from kibitz.core.cards import ONE_SUIT, Cards
from kibitz.core.jit import Array, kernel
from kibitz.core.rng import Rng, any_card, new_rng
from kibitz.games.poker.ai.variants.throws import book_count, throw_of
from kibitz.games.poker.rules.hands.high import HAND_SIZE, tally
from kibitz.games.poker.rules.hands.rankings import hand_value, low_ranks

_HANDS = 4000


@kernel
def promise(hand: Cards, wild: Cards, ranking: int, draws_left: int) -> int:
    """A number that orders hands: by the cards that they need, and then by those that they keep."""
    count = book_count(hand, wild, ranking, draws_left - 1, False) if draws_left else 0
    if not count:
        return hand_value(hand, wild, ranking)
    kept = hand ^ throw_of(hand, wild, ranking, count, False)
    return -count * (ONE_SUIT + 1) - low_ranks(tally(kept & ~wild)[0], ranking)


@kernel
def _draw_out(deck: Cards, wild: Cards, ranking: int, draws: int, promises: Array, rng: Rng) -> None:
    for number in range(promises.shape[1]):
        hand, unseen = 0, deck
        for draws_left in range(draws, -1, -1):
            while size(hand) < HAND_SIZE:
                hand |= 1 << any_card(rng, unseen & ~hand)
            promises[draws_left, number], unseen = promise(hand, wild, ranking, draws_left), unseen & ~hand
            hand ^= throw_of(hand, wild, ranking, book_count(hand, wild, ranking, draws_left - 1, False), False)


@cache
def promises_of(deck: Cards, wild: Cards, ranking: int, draws: int) -> Array:
    """Those of many hands, for each number of draws left."""
    promises = np.empty((draws + 1, _HANDS))
    _draw_out(deck, wild, ranking, draws, promises, new_rng(0))
    return promises
