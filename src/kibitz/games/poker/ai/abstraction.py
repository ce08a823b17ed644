"""The card abstraction: a grade for each finished hand, and a bucket for each hand that may yet draw."""

from itertools import product

import numpy as np

from kibitz.core.bits import highest, holds, lowest, size, without_lowest
from kibitz.core.cards import RANKS, Cards
from kibitz.core.jit import Array, borrowing, inlined, kernel
from kibitz.games.poker.rules.hands import high
from kibitz.games.poker.rules.hands.high import (
    ACE,
    ACES,
    CATEGORY_SHIFT,
    EVERY_SUIT,
    HAND_SIZE,
    MAJOR_SHIFT,
    NO_STRAIGHT,
    straight_top,
    strength,
    tally,
)


def floor_of(category: int, major: str, minor: str = "") -> int:
    """The least strength of a hand of this category whose leading ranks are these."""

    def ranks(letters: str) -> int:
        return sum(1 << RANKS.index(letter) for letter in set(letters))

    return category << CATEGORY_SHIFT | ranks(major) << MAJOR_SHIFT | ranks(minor)


# The least strength of each grade. Grades are finest among the hands that meet most often.
FLOORS = np.unique(
    [
        0,
        *(floor_of(high.HIGH_CARD, name[0], name[1:]) for name in ("T", "J", "Q", "K", "KJ", "KQ")),
        *(floor_of(high.HIGH_CARD, "A", kicker) for kicker in ("", "T", "J", "Q", "K")),
        *(floor_of(high.PAIR, rank, kicker) for rank, kicker in product(RANKS[:ACE], ("", "Q", "A"))),
        *(floor_of(high.PAIR, "A", kicker) for kicker in ("", "Q", "K")),
        *(floor_of(high.TWO_PAIR, RANKS[top] + RANKS[low]) for top in range(1, 13) for low in (0, top // 2)),
        *(floor_of(high.TRIPS, rank) for rank in RANKS),
        *(floor_of(high.STRAIGHT, rank) for rank in "56789TJQKA"),
        *(floor_of(high.FLUSH, name[0], name[1:]) for name in ("2", "T", "J", "Q", "K", "A", "AQ", "AK")),
        *(floor_of(category, rank) for category in (high.FULL_HOUSE, high.QUADS) for rank in "2468TQA"),
        *(floor_of(high.STRAIGHT_FLUSH, rank) for rank in "59K"),
        *(floor_of(high.FIVE_OF_A_KIND, rank) for rank in "26TKA"),
    ]
)
GRADES = len(FLOORS)

# A hand below two pair that lacks one card of a straight or a flush has a bucket for that, and a coarser grade.
NO_DRAW, INSIDE_STRAIGHT, OPEN_STRAIGHT, FOUR_FLUSH, STRAIGHT_OR_FLUSH = range(5)
_BANDS = np.array([0, floor_of(high.HIGH_CARD, "A"), *(floor_of(high.PAIR, rank) for rank in "26TQA")])
_TWO_PAIR = floor_of(high.TWO_PAIR, "")
BUCKETS = -(-(GRADES + STRAIGHT_OR_FLUSH * len(_BANDS)) // 32) * 32  # padded with empty ones, so that loops vectorise
DRAW_SIZES = HAND_SIZE + 1


def category_span(category: int) -> slice:
    """The grades of one category."""
    return slice(*FLOORS.searchsorted([category << CATEGORY_SHIFT, category + 1 << CATEGORY_SHIFT]))


def made_part(bucket: int) -> tuple[int, bool]:
    """The least strength in a bucket, and whether it also has a draw that is worth making."""
    draw, band = divmod(bucket - GRADES, len(_BANDS))
    return (int(FLOORS[bucket]), False) if bucket < GRADES else (int(_BANDS[band]), draw + 1 >= OPEN_STRAIGHT)


@borrowing
def grade_among(floors: Array, value: int) -> int:
    """The place of the last floor that the value reaches, by a binary search with no branch to mispredict."""
    grade, span = 0, len(floors)
    while span > 1:
        half = span >> 1
        grade += half * (floors[grade + half] <= value)
        span -= half
    return grade


@inlined
def grade_of(value: int) -> int:
    return grade_among(FLOORS, value)


@kernel
def grade_of_hand(hand: Cards, wild: Cards) -> int:
    return grade_of(strength(hand, wild))


@kernel
def one_card_draw(hand: Cards, wild: Cards) -> tuple[int, Cards]:
    """The best straight or flush that the hand lacks one card of, and the card to throw for it."""
    best, spare, naturals = NO_DRAW, 0, hand & ~wild
    while naturals:
        card, naturals = naturals & -naturals, without_lowest(naturals)
        ranks, twice, _, _, suited = tally(hand & ~wild ^ card)
        connected = not twice and straight_top(ranks) != NO_STRAIGHT
        draw = FOUR_FLUSH + connected if suited else NO_DRAW
        if connected and not suited:
            open_ended = highest(ranks) - lowest(ranks) < HAND_SIZE - 1 and not holds(ranks, ACE)
            draw = OPEN_STRAIGHT if open_ended else INSIDE_STRAIGHT
        if draw > best:
            best, spare = draw, card
    return best, spare


@kernel
def bucket_of(hand: Cards, wild: Cards) -> int:
    value = strength(hand, wild)
    draw = one_card_draw(hand, wild)[0] if value < _TWO_PAIR else NO_DRAW
    if draw == NO_DRAW:
        return grade_of(value)
    band = len(_BANDS) - 1
    while _BANDS[band] > value:
        band -= 1
    return GRADES + (draw - 1) * len(_BANDS) + band


@kernel
def usual_throw(hand: Cards, wild: Cards, count: int, ace_rule: bool) -> Cards:
    """Which cards a player throws who draws this many: the spare card of a draw, or else the least useful."""
    if count == 1 and strength(hand, wild) < _TWO_PAIR:
        draw, spare = one_card_draw(hand, wild)
        if draw != NO_DRAW:
            return spare
    aces = hand & wild or hand & ACES
    if count == HAND_SIZE - 1 and ace_rule and aces:
        return hand ^ aces & -aces
    _, twice, thrice, _, _ = tally(hand & ~wild)
    kept = hand
    while size(hand ^ kept) < count:
        left = tally(kept & ~wild)[0]
        ranks = left & ~twice or left & ~thrice or left
        cards = kept & ~wild & EVERY_SUIT * (ranks & -ranks) or kept
        kept ^= cards & -cards
    return hand ^ kept


@kernel
def natural_count(hand: Cards, wild: Cards, ace_rule: bool) -> int:
    """How many cards the books say to draw."""
    value = strength(hand, wild)
    category = value >> CATEGORY_SHIFT
    if category >= high.TWO_PAIR:
        return 1 if category in (high.TWO_PAIR, high.QUADS) else 2 * (category == high.TRIPS)
    draw = one_card_draw(hand, wild)[0]
    if category == high.PAIR:
        return 1 if draw == STRAIGHT_OR_FLUSH else 3
    if draw >= OPEN_STRAIGHT:
        return 1
    return 4 if hand & ACES or not ace_rule else 3
