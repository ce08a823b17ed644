"""The exact odds of a draw. It counts sets of ranks, not of cards: 6,188 of them at most, in place of 1.5 million."""

import numpy as np

from kibitz.core.bits import size
from kibitz.core.cards import ONE_SUIT, RANKS, SUITS, Cards
from kibitz.core.jit import Array, borrowing, kernel
from kibitz.games.poker.ai.abstraction import BUCKETS, grade_of
from kibitz.games.poker.rules.hands.high import EVERY_SUIT, HAND_SIZE, tally, tally_strength

_WILD = len(RANKS)  # wild cards count as one more rank
_SUITS = len(SUITS)


@borrowing
def _suits_holding(ranks: int, kept: Cards, unseen: Cards) -> int:
    """In how many suits all these ranks can be drawn to match every card kept."""
    suits = 0
    for suit in range(_SUITS):
        suits += not kept & ~(ONE_SUIT << 13 * suit) and not ranks << 13 * suit & ~unseen
    return suits


@borrowing
def _count(picks: Array, count: int, kept: Cards, unseen: Cards, wild: Cards, ways: Array) -> None:
    """Add every way to draw these ranks, which are in ascending order."""
    once, twice, thrice, four, _ = tally(kept & ~wild)
    wilds, drawn, natural_ways, wild_ways, repeats = size(kept & wild), 0, 1.0, 1.0, 0
    for place in range(count):
        rank = picks[place]
        repeats = repeats + 1 if place and picks[place - 1] == rank else 0
        if rank == _WILD:
            wilds, wild_ways = wilds + 1, wild_ways * (size(unseen & wild) - repeats) / (repeats + 1)
        else:
            natural_ways *= (size(unseen & ~wild & EVERY_SUIT << rank) - repeats) / (repeats + 1)
            bit = 1 << rank
            once, twice, thrice, four = once | bit, twice | once & bit, thrice | twice & bit, four | thrice & bit
            drawn |= bit
    if natural_ways * wild_ways == 0:
        return
    flushes = _suits_holding(drawn, kept & ~wild, unseen & ~wild) if once and not twice else 0
    ways[grade_of(tally_strength(once, twice, thrice, four, False, wilds))] += (natural_ways - flushes) * wild_ways
    if flushes:
        ways[grade_of(tally_strength(once, twice, thrice, four, True, wilds))] += flushes * wild_ways


@kernel
def _count_draws(kept: Cards, unseen: Cards, wild: Cards, picks: Array, ways: Array) -> None:
    count, last = HAND_SIZE - size(kept), _WILD if unseen & wild else _WILD - 1
    while True:
        _count(picks, count, kept, unseen, wild, ways)
        place = count - 1
        while place >= 0 and picks[place] == last:
            place -= 1
        if place < 0:
            return
        rank = picks[place] + 1
        for later in range(place, count):
            picks[later] = rank


def draw_odds(kept: Cards, unseen: Cards, wild: Cards) -> Array:
    """The chance of each grade when the cards kept are made up to five from those unseen."""
    ways = np.zeros(BUCKETS)
    _count_draws(kept, unseen, wild, np.zeros(HAND_SIZE, np.int64), ways)
    return ways / float(ways.sum())
