"""What five cards are worth under each ranking. The greater value is always the better hand.

A low hand's value is `LOW` less the strength of what it makes, so that it counts down from the worst.
"""

import numpy as np

from kibitz.core.bits import holds, lowest, size
from kibitz.core.cards import JOKERS, ONE_SUIT, Cards, mask_of
from kibitz.core.jit import Array, inlined, kernel
from kibitz.games.poker.rules.hands.high import (
    ACE,
    CATEGORY_SHIFT,
    FIVE_OF_A_KIND,
    HAND_SIZE,
    MAJOR_SHIFT,
    PAIR,
    WHEEL,
    flush_strength,
    group_strength,
    run_strength,
    strength,
    tally,
)
from kibitz.games.poker.rules.options import ACE_TO_FIVE, HIGH, HIGH_WITH_BUG

LOW = FIVE_OF_A_KIND + 1 << CATEGORY_SHIFT
JACKS = PAIR << CATEGORY_SHIFT | 1 << 9 << MAJOR_SHIFT  # the least value of a pair of them
_JOKERS = mask_of(JOKERS)


@inlined
def is_low(ranking: int) -> bool:
    return ranking not in (HIGH, HIGH_WITH_BUG)


@inlined
def low_ranks(ranks: int, ranking: int) -> int:
    """A set of ranks, with the ace moved below the two where it is low."""
    return (ranks << 1 | ranks >> ACE) & ONE_SUIT if ranking == ACE_TO_FIVE else ranks


@inlined
def _is_straight(ranks: int) -> bool:
    return bool(ranks >> lowest(ranks) == 2**HAND_SIZE - 1)


@inlined
def _low_strength(hand: Cards, wild: Cards, ranking: int) -> int:
    """Wild cards stand for the lowest ranks that make no pair, straight or flush."""
    once, twice, thrice, four, suited = tally(hand & ~wild)
    once, twice = low_ranks(once, ranking), low_ranks(twice, ranking)
    wilds, runs_count = size(hand & wild), ranking != ACE_TO_FIVE
    rank = 0
    for _ in range(wilds):
        while holds(once, rank) or (runs_count and _is_straight(once | 1 << rank)):
            rank += 1
        once |= 1 << rank
    made = group_strength(once, twice, low_ranks(thrice, ranking), low_ranks(four, ranking), 0)
    if wilds or not runs_count:
        return made
    if once == WHEEL:
        return flush_strength(once) if suited else made
    return max(made, run_strength(once, twice, suited))


@inlined
def _strength_with_bug(hand: Cards, wild: Cards) -> int:
    once, twice, thrice, four, suited = tally(hand & ~wild)
    as_run, wilds = run_strength(once or 1 << ACE, twice, suited), size(hand & wild & ~_JOKERS)
    for _ in range(size(hand & _JOKERS)):
        ace, wilds = 1 << ACE, wilds + holds(four, ACE)  # a fifth ace is counted as a wild card is
        once, twice, thrice, four = once | ace, twice | once & ace, thrice | twice & ace, four | thrice & ace
    return max(as_run, group_strength(once or 1 << ACE, twice, thrice, four, wilds))


@kernel
def hand_value(hand: Cards, wild: Cards, ranking: int) -> int:
    if ranking == HIGH:
        return strength(hand, wild)
    return LOW - _low_strength(hand, wild, ranking) if is_low(ranking) else _strength_with_bug(hand, wild)


@kernel
def strength_of(value: int, ranking: int) -> int:
    """What a hand of this value makes. Under ace-to-five its ranks are as `low_ranks` gives them."""
    return LOW - value if is_low(ranking) else value


@kernel
def rate_rows(hands: Array, wild: Cards, ranking: int, deck_size: int, values: Array) -> int:
    """Fill in each row's value. Returns how many were done: it stops at a row that is not five different cards."""
    for row in range(len(hands)):
        hand, sound = 0, True
        for place in range(HAND_SIZE):
            card = int(np.int64(hands[row, place]))
            sound &= (card >= 0) & (card < deck_size)
            hand |= 1 << (card & 63)
        if not sound or size(hand) != HAND_SIZE:
            return row
        values[row] = strength(hand, wild) if ranking == HIGH else hand_value(hand, wild, ranking)  # the first inlines
    return len(hands)
