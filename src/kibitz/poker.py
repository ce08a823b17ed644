"""Poker hands outside a game: one at a time, or millions in a NumPy array."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from kibitz.core.cards import CARDS, Cards, mask_of, read_cards
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.games.poker.rules.hands import (
    CATEGORIES,
    CATEGORY_SHIFT,
    HAND_SIZE,
    category_of,
    name_of,
    rate_rows,
    strength,
)
from kibitz.games.poker.rules.options import PokerOptions, wild_cards

__all__ = ["CATEGORIES", "PokerHand", "categories", "poker_hand", "strengths"]

_WILD = PokerOptions.settings()["wild"].kind


@dataclass(frozen=True, order=True, slots=True)
class PokerHand:
    """The better hand is the greater, and hands that would share a pot are equal."""

    strength: int = field(repr=False)
    category: str = field(compare=False)  # such as "full house"
    name: str = field(compare=False)  # such as "a full house, kings over fives"

    def __str__(self) -> str:
        return self.name


def poker_hand(cards: str | Iterable[object], *, wild: object = None) -> PokerHand:
    """What five cards make. `wild` names wild ranks, such as "2". The jokers X1 and X2 are always wild."""
    hand = read_cards(cards)
    if len(hand) != HAND_SIZE:
        raise KibitzError(f"A poker hand has five cards, not {len(hand)}.")
    value = strength(mask_of(hand), _read_wild(wild))
    return PokerHand(value, category_of(value), name_of(value))


def strengths(hands: ArrayLike, *, wild: object = None) -> Array:
    """`poker_hand(...).strength` for each hand in an array whose last axis holds five card numbers."""
    cards = _read_array(hands)
    rows = np.ascontiguousarray(cards.reshape(-1, HAND_SIZE), cards.dtype.newbyteorder("="))
    found = np.empty(len(rows), np.int32)
    if (done := rate_rows(rows, _read_wild(wild), len(CARDS), found)) < len(rows):
        raise KibitzError(f"Hand {done} is {rows[done].tolist()}. Each must be five different numbers from 0 to 53.")
    return found.reshape(cards.shape[:-1])


def categories(hands: ArrayLike, *, wild: object = None) -> Array:
    """As `strengths`, but each hand's place in `CATEGORIES`: 0 for high card, up to 9 for five of a kind."""
    return strengths(hands, wild=wild) >> CATEGORY_SHIFT


def _read_wild(ranks: object) -> Cards:
    return wild_cards(None if ranks is None else _WILD.read_as("wild", ranks))


def _read_array(hands: ArrayLike) -> Array:
    try:
        cards = np.asarray(hands)
    except ValueError:
        cards = np.empty(0)
    if cards.dtype.kind not in "iu" or cards.shape[-1:] != (HAND_SIZE,):
        raise KibitzError("Give an array of whole numbers with five cards in each row, or use `poker_hand` for text.")
    return cards
