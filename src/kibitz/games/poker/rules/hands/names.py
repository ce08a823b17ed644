"""A hand as a player holds it and speaks of it."""

from functools import cache

from kibitz.core.bits import highest, lowest
from kibitz.core.cards import ONE_SUIT, RANK_NAMES, RANKS, Cards
from kibitz.core.jit import kernel
from kibitz.games.poker.rules.hands.high import ACE, CATEGORY_SHIFT, EVERY_SUIT, HIGH_CARD, MAJOR_SHIFT, tally
from kibitz.games.poker.rules.hands.rankings import strength_of
from kibitz.games.poker.rules.options import ACE_TO_FIVE, RANK_PLURALS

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


def category_of(value: int, ranking: int) -> str:
    return CATEGORIES[strength_of(value, ranking) >> CATEGORY_SHIFT]


@cache
def name_of(value: int, ranking: int) -> str:
    """Such as `a pair of kings`, `an ace-high flush`, or in lowball `8-6-4-3-2`."""
    made, shift = strength_of(value, ranking), ranking == ACE_TO_FIVE
    major, minor = made >> MAJOR_SHIFT & ONE_SUIT, made & ONE_SUIT
    if made != value and made >> CATEGORY_SHIFT == HIGH_CARD:
        ranks = (rank for rank in reversed(range(len(RANKS))) if (major | minor) >> rank & 1)
        return "-".join(RANKS[rank - shift].replace("T", "10") for rank in ranks)
    top, low, other = (max(ranks.bit_length() - 1, 0) - shift for ranks in (major, major & -major, minor))
    name = RANK_NAMES[top]
    return _NAMES[category_of(value, ranking)].format(
        top=name,
        a_top=f"an {name}" if name[0] in "ae" else f"a {name}",
        tops=RANK_PLURALS[top],
        lows=RANK_PLURALS[low],
        others=RANK_PLURALS[other],
    )


@kernel
def arranged(hand: Cards, wild: Cards, ranking: int) -> int:
    """The cards, a byte each: wild ones, then the larger groups, then the higher ranks."""
    _, twice, thrice, _, _ = tally(hand & ~wild)
    order, left, last = 0, hand, (ranking == ACE_TO_FIVE) << ACE
    while left:
        ranks = tally(left)[0]
        ranks = ranks & thrice or ranks & twice or ranks
        cards = left & wild or left & EVERY_SUIT << highest(ranks & ~last or ranks)
        order, left = order << 8 | lowest(cards), left ^ cards & -cards
    return order
