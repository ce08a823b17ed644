"""Hands as players name them."""

from functools import cache

from kibitz.cards import ONE_SUIT, RANK_NAMES
from kibitz.games.poker.hands import CATEGORY_SHIFT, MAJOR_SHIFT
from kibitz.games.poker.options import RANK_PLURALS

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
