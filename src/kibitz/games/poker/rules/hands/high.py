"""What five cards are worth when the highest hand wins, as one number that orders all hands.

A strength holds the category, then the set of ranks that name the hand, then the set of ranks that break ties.
Two sets of one size compare as numbers just as they do card by card, from the top.
"""

import numpy as np

from kibitz.core.bits import highest, lowest, size
from kibitz.core.cards import ONE_SUIT, Cards
from kibitz.core.jit import inlined, kernel

HAND_SIZE = 5
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE_OF_A_KIND = range(10)
FIVE, ACE = 3, 12
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39  # times a set of ranks, it gives all their cards
ACES: Cards = EVERY_SUIT << ACE
CATEGORY_SHIFT, MAJOR_SHIFT = 26, 13
NO_STRAIGHT = -1

WHEEL = 1 << ACE | 0b1111
_CATEGORY = np.full((HAND_SIZE + 2, HAND_SIZE + 1), FIVE_OF_A_KIND)  # by the largest group and the number of ranks
_CATEGORY[1, 5], _CATEGORY[2, 4], _CATEGORY[2, 3] = HIGH_CARD, PAIR, TWO_PAIR
_CATEGORY[3, 3], _CATEGORY[3, 2], _CATEGORY[4, 2] = TRIPS, FULL_HOUSE, QUADS


@inlined
def rated(category: int, major: int, minor: int) -> int:
    return category << CATEGORY_SHIFT | major << MAJOR_SHIFT | minor


@inlined
def tally(cards: Cards) -> tuple[int, int, int, int, bool]:
    """The ranks held at least once, twice, three and four times, and whether the cards are all of one suit."""
    clubs, diamonds = cards & ONE_SUIT, cards >> 13 & ONE_SUIT
    hearts, spades = cards >> 26 & ONE_SUIT, cards >> 39 & ONE_SUIT
    either_low, both_low, either_high, both_high = clubs | diamonds, clubs & diamonds, hearts | spades, hearts & spades
    twice = both_low | both_high | either_low & either_high
    thrice = both_low & either_high | both_high & either_low
    suited = (clubs != 0) + (diamonds != 0) + (hearts != 0) + (spades != 0) <= 1
    return either_low | either_high, twice, thrice, both_low & both_high, suited


@inlined
def straight_top(ranks: int) -> int:
    """The top of the highest straight that has room for all these ranks."""
    if highest(ranks) - lowest(ranks) < HAND_SIZE:
        return min(int(lowest(ranks)) + HAND_SIZE - 1, ACE)
    return NO_STRAIGHT if ranks & ~WHEEL else FIVE


@inlined
def flush_strength(ranks: int) -> int:
    """Wild cards stand for the highest ranks that are missing."""
    while size(ranks) < HAND_SIZE:
        ranks |= 1 << highest(ONE_SUIT & ~ranks)
    top = 1 << highest(ranks)
    return rated(FLUSH, top, ranks ^ top)


@inlined
def group_strength(once: int, twice: int, thrice: int, four: int, wilds: int) -> int:
    """By cards of one rank alone. There must be a natural card."""
    group = four or thrice or twice or once
    category = _CATEGORY[1 + (twice != 0) + (thrice != 0) + (four != 0) + wilds, size(once)]
    major = group if category == TWO_PAIR else 1 << highest(group)
    return rated(category, major, once ^ major)


@inlined
def run_strength(once: int, twice: int, suited: bool) -> int:
    """As a straight or a flush, with wild cards for any that are missing, or 0 if it is neither."""
    best, top = 0, straight_top(once)
    if (twice == 0) & (top != NO_STRAIGHT):
        best = rated(STRAIGHT_FLUSH if suited else STRAIGHT, 1 << top, 0)
    return max(best, flush_strength(once)) if suited else best


@inlined
def tally_strength(once: int, twice: int, thrice: int, four: int, suited: bool, wilds: int) -> int:
    """The strength of natural cards with this tally, made up to five by wild ones."""
    once = once or 1 << ACE
    return max(group_strength(once, twice, thrice, four, wilds), run_strength(once, twice, suited))


@kernel
def strength(hand: Cards, wild: Cards) -> int:
    once, twice, thrice, four, suited = tally(hand & ~wild)
    return tally_strength(once, twice, thrice, four, suited, size(hand & wild))
