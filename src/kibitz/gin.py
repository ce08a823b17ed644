"""Gin Rummy's hand arithmetic: the least deadwood, and the melds that give it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kibitz.core.cards import JOKERS, Card, read_cards
from kibitz.core.errors import KibitzError
from kibitz.games.gin.rules import melds as kernels
from kibitz.games.gin.rules.grid import DECK_SLOTS, grid_of
from kibitz.games.gin.rules.view import best_spread

__all__ = ["deadwood", "deadwoods", "melds"]

_MOST_CARDS = 20  # the search can double with each card


def deadwood(cards: str | Iterable[object]) -> int:
    """The least deadwood that the cards can be arranged to leave. Every card counts: none is discarded first."""
    return kernels.deadwood(grid_of(_read_hand(cards)))


def melds(cards: str | Iterable[object]) -> tuple[tuple[Card, ...], ...]:
    """The melds of an arrangement with the least deadwood: its sets, then its runs."""
    return best_spread(_read_hand(cards)).melds


def deadwoods(hands: ArrayLike) -> NDArray[np.int64]:
    """The least deadwood of many hands. The last axis holds each hand's cards, as the numbers of `kibitz.Card`."""
    try:
        cards = np.asarray(hands)
    except ValueError:
        raise KibitzError("The hands differ in size. Give an array with the same number of cards in each.") from None
    if cards.ndim == 0 or cards.dtype.kind not in "iu":
        raise KibitzError("Give the hands as an array of whole numbers, one row a hand, from 0 (2C) to 51 (AS).")
    _check_size(cards.shape[-1])
    counts = np.empty(cards.shape[:-1], np.int64)
    rows = np.ascontiguousarray(cards, cards.dtype.newbyteorder("=")).reshape(counts.size, cards.shape[-1])
    if (bad := kernels.deadwood_of_each(rows, DECK_SLOTS, counts.reshape(-1))) >= 0:
        raise KibitzError(f"Hand {bad} is {rows[bad].tolist()}. Its cards must differ, and be from 0 (2C) to 51 (AS).")
    return counts


def _read_hand(text: str | Iterable[object]) -> tuple[Card, ...]:
    cards = read_cards(text)
    if set(cards) & set(JOKERS):
        raise KibitzError("Gin Rummy has no jokers. Leave them out.")
    _check_size(len(cards))
    return cards


def _check_size(cards: int) -> None:
    if cards > _MOST_CARDS:
        raise KibitzError(f"A hand of {cards} cards is too large to arrange: the limit is {_MOST_CARDS}.")
