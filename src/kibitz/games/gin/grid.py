"""The deck as gin's kernels see it: a row of 16 bits for each suit, with the ace first.

The three spare bits of each row keep a shift from running one suit into the next.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

import numpy as np

from kibitz.bits import highest, size
from kibitz.cards import DECK, ONE_SUIT, Card
from kibitz.jit import inlined

Grid: TypeAlias = int  # a set of cards: bit n stands for the card in slot n

ROW = 16
SLOTS = 4 * ROW
NO_CARD = ROW - 1  # a spare slot
ACES: Grid = sum(1 << ROW * suit for suit in range(4))
ALL_CARDS: Grid = ONE_SUIT * ACES
MOST_PIPS = 10

SLOT_OF = tuple(ROW * card.suit + (card.rank + 1) % 13 for card in DECK)
CARD_AT = dict(zip(SLOT_OF, DECK, strict=True))
DECK_SLOTS = np.array(SLOT_OF, np.uint8)

# The cards whose worth has each binary digit set, so that four bit counts add up a hand.
_ONES, _TWOS, _FOURS, _EIGHTS = (
    sum(1 << slot for slot in SLOT_OF if min(slot % ROW + 1, MOST_PIPS) & digit) for digit in (1, 2, 4, 8)
)


def grid_of(cards: Iterable[Card]) -> Grid:
    grid = 0
    for card in cards:
        grid |= 1 << SLOT_OF[card]
    return grid


def cards_on(grid: Grid) -> tuple[Card, ...]:
    """By suit, and then from the ace up."""
    return (
        _row(grid & ONE_SUIT)
        + _row(grid & ONE_SUIT << ROW)
        + _row(grid & ONE_SUIT << 2 * ROW)
        + _row(grid & ONE_SUIT << 3 * ROW)
    )


@cache
def _row(grid: Grid) -> tuple[Card, ...]:
    return tuple(CARD_AT[slot] for slot in sorted(CARD_AT) if grid >> slot & 1)


@inlined
def worth(card: int) -> int:
    return min((card & ROW - 1) + 1, MOST_PIPS)


@inlined
def total(cards: Grid) -> int:
    """What the cards count as deadwood."""
    return int(size(cards & _ONES) + 2 * size(cards & _TWOS) + 4 * size(cards & _FOURS) + 8 * size(cards & _EIGHTS))


@inlined
def ranks(cards: Grid) -> int:
    """The ranks that appear among the cards, as one row."""
    return (cards | cards >> ROW | cards >> 2 * ROW | cards >> 3 * ROW) & ONE_SUIT


@inlined
def of_same_rank(cards: Grid) -> Grid:
    return ranks(cards) * ACES


@inlined
def beside(cards: Grid, distance: int) -> Grid:
    """The cards that are `distance` ranks from one of these, in its suit."""
    return (cards << distance | cards >> distance) & ALL_CARDS


@inlined
def top_worth(cards: Grid) -> int:
    """The worth of the highest card, or 0 if there is none."""
    return min(highest(ranks(cards)) + 1, MOST_PIPS)
