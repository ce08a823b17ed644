"""The deck as gin's kernels see it: a row of 16 bits for each suit, with the ace first.

The three spare bits of each row keep a shift from running one suit into the next.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

import numpy as np

from kibitz.core.bits import highest, size
from kibitz.core.cards import DECK, ONE_SUIT, Card
from kibitz.core.jit import inlined

Grid: TypeAlias = int  # a set of cards: bit n stands for the card in slot n
Item = TypeVar("Item")

ROW = 16
SLOTS = 4 * ROW
NO_CARD = ROW - 1  # a spare slot
ACES: Grid = sum(1 << ROW * suit for suit in range(4))
ALL_CARDS: Grid = ONE_SUIT * ACES
MOST_PIPS = 10
_CLUBS, _DIAMONDS, _HEARTS, SPADES = (ONE_SUIT << ROW * suit for suit in range(4))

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


class Lister(dict[Grid, tuple[Item, ...]]):
    """Lists an item for each card of a set, by suit and then from the ace up. It remembers each suit's answers."""

    def __init__(self, item: Callable[[Card], Item]) -> None:
        self._items = {slot: item(CARD_AT[slot]) for slot in sorted(CARD_AT)}

    def __missing__(self, row: Grid) -> tuple[Item, ...]:
        self[row] = items = tuple(item for slot, item in self._items.items() if row >> slot & 1)
        return items

    def on(self, grid: Grid) -> tuple[Item, ...]:
        return self[grid & _CLUBS] + self[grid & _DIAMONDS] + self[grid & _HEARTS] + self[grid & SPADES]


cards_on = Lister(lambda card: card).on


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
def up_to(pips: int) -> Grid:
    """The cards of that many pips or fewer."""
    return ((1 << max(pips, 0)) - 1) * ACES


@inlined
def top_worth(cards: Grid) -> int:
    """The worth of the highest card, or 0 if there is none."""
    return min(highest(ranks(cards)) + 1, MOST_PIPS)


@inlined
def top_card(cards: Grid) -> Grid:
    """One card of the highest rank, as a set of its own, which is empty if `cards` is."""
    top = cards & ACES << highest(ranks(cards) | 1)
    return top & -top
