"""What five cards are worth, as one number that orders all hands.

A strength holds the category, then the set of ranks that name the hand, then the set of ranks that break ties.
Two sets of one size compare as numbers just as they do card by card, from the top.
"""

from functools import cache

import numpy as np

from kibitz.core.bits import highest, lowest, size
from kibitz.core.cards import ONE_SUIT, RANK_NAMES, Cards
from kibitz.core.jit import Array, inlined, kernel
from kibitz.games.poker.rules.options import RANK_PLURALS

HAND_SIZE = 5
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE_OF_A_KIND = range(10)
FIVE, ACE = 3, 12
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39  # times a set of ranks, it gives all their cards
ACES: Cards = EVERY_SUIT << ACE
CATEGORY_SHIFT, MAJOR_SHIFT = 26, 13
NO_STRAIGHT = -1

_WHEEL = 1 << ACE | 0b1111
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
    return NO_STRAIGHT if ranks & ~_WHEEL else FIVE


@inlined
def _flush(ranks: int) -> int:
    """Wild cards stand for the highest ranks that are missing."""
    while size(ranks) < HAND_SIZE:
        ranks |= 1 << highest(ONE_SUIT & ~ranks)
    top = 1 << highest(ranks)
    return rated(FLUSH, top, ranks ^ top)


@inlined
def tally_strength(once: int, twice: int, thrice: int, four: int, suited: bool, wilds: int) -> int:
    """The strength of natural cards with this tally, made up to five by wild ones."""
    once = once or 1 << ACE
    group = four or thrice or twice or once
    category = _CATEGORY[1 + (twice != 0) + (thrice != 0) + (four != 0) + wilds, size(once)]
    major = group if category == TWO_PAIR else 1 << highest(group)
    best, top = rated(category, major, once ^ major), straight_top(once)
    if (twice == 0) & (top != NO_STRAIGHT):
        best = max(best, rated(STRAIGHT_FLUSH if suited else STRAIGHT, 1 << top, 0))
    return max(best, _flush(once)) if suited else best


@kernel
def strength(hand: Cards, wild: Cards) -> int:
    once, twice, thrice, four, suited = tally(hand & ~wild)
    return tally_strength(once, twice, thrice, four, suited, size(hand & wild))


@kernel
def arranged(hand: Cards, wild: Cards) -> int:
    """The cards as a player holds them, a byte each: wild ones, then the larger groups, then the higher ranks."""
    _, twice, thrice, _, _ = tally(hand & ~wild)
    order, left = 0, hand
    while left:
        ranks = tally(left)[0]
        cards = left & wild or left & EVERY_SUIT << highest(ranks & thrice or ranks & twice or ranks)
        order, left = order << 8 | lowest(cards), left ^ cards & -cards
    return order


@kernel
def rate_rows(hands: Array, wild: Cards, deck_size: int, strengths: Array) -> int:
    """Fill in each row's strength. Returns how many were done: it stops at a row that is not five different cards."""
    for row in range(len(hands)):
        hand, sound = 0, True
        for place in range(HAND_SIZE):
            card = int(np.int64(hands[row, place]))
            sound &= (card >= 0) & (card < deck_size)
            hand |= 1 << (card & 63)
        if not sound or size(hand) != HAND_SIZE:
            return row
        strengths[row] = strength(hand, wild)
    return len(hands)


_NAMES = {
    "high card": "{top} high",
    "pair": "a pair of {tops}",
    "two pair": "two pair, {tops} and {lows}",
    "three of a kind": "three {tops}",
    "straight": "{a_top}-high straight",
    "flush": "{a_top}-high flush",
    "full house": "a full house, {tops} over {others}",
    "four of a kind": "four {tops}",
    "straight flush": "{a_top}-high straight flush",
    "five of a kind": "five {tops}",
}
CATEGORIES = tuple(_NAMES)


def category_of(strength: int) -> str:
    return CATEGORIES[strength >> CATEGORY_SHIFT]


@cache
def name_of(strength: int) -> str:
    """Such as `a pair of kings` or `an ace-high flush`."""
    major, minor = strength >> MAJOR_SHIFT & ONE_SUIT, strength & ONE_SUIT
    top, low, other = (ranks.bit_length() - 1 for ranks in (major, major & -major, minor))
    name = RANK_NAMES[top]
    return _NAMES[category_of(strength)].format(
        top=name,
        a_top=f"an {name}" if name[0] in "ae" else f"a {name}",
        tops=RANK_PLURALS[top],
        lows=RANK_PLURALS[low],
        others=RANK_PLURALS[other],
    )
