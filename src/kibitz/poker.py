"""Poker hands outside a game: one at a time, or millions in a NumPy array."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from kibitz.core.cards import CARDS, mask_of, read_cards
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array
from kibitz.games.poker.rules.hands.high import CATEGORY_SHIFT, HAND_SIZE
from kibitz.games.poker.rules.hands.names import CATEGORIES, category_of, name_of
from kibitz.games.poker.rules.hands.rankings import LOW, hand_value, rate_rows
from kibitz.games.poker.rules.match import RULES
from kibitz.games.poker.rules.options import PokerOptions

__all__ = ["CATEGORIES", "PokerHand", "categories", "poker_hand", "strengths"]

_USUAL = PokerOptions()


@dataclass(frozen=True, order=True, slots=True)
class PokerHand:
    """The better hand is the greater, and hands that would share a pot are equal."""

    strength: int = field(repr=False)
    category: str = field(compare=False)  # such as "full house"
    name: str = field(compare=False)  # such as "a full house, kings over fives"

    def __str__(self) -> str:
        return self.name


def poker_hand(
    cards: str | Iterable[object], *, wild: object = None, ranking: str = "high", bug: bool = False
) -> PokerHand:
    """What five cards make, under the options of these names. The jokers X1 and X2 are wild, or else the bug."""
    hand, options = read_cards(cards), _read_options(wild, ranking, bug)
    if len(hand) != HAND_SIZE:
        raise KibitzError(f"A poker hand has five cards, not {len(hand)}.")
    value = hand_value(mask_of(hand), options.wild_cards, code := options.ranking_code)
    return PokerHand(value, category_of(value, code), name_of(value, code))


def strengths(hands: ArrayLike, *, wild: object = None, ranking: str = "high", bug: bool = False) -> Array:
    """`poker_hand(...).strength` for each hand in an array whose last axis holds five card numbers."""
    cards, options = _read_array(hands), _read_options(wild, ranking, bug)
    rows = np.ascontiguousarray(cards.reshape(-1, HAND_SIZE), cards.dtype.newbyteorder("="))
    found = np.empty(len(rows), np.int32)
    if (done := rate_rows(rows, options.wild_cards, options.ranking_code, len(CARDS), found)) < len(rows):
        raise KibitzError(f"Hand {done} is {rows[done].tolist()}. Each must be five different numbers from 0 to 53.")
    return found.reshape(cards.shape[:-1])


def categories(hands: ArrayLike, *, wild: object = None, ranking: str = "high", bug: bool = False) -> Array:
    """As `strengths`, but each hand's place in `CATEGORIES`: 0 for high card, up to 9 for five of a kind."""
    values = strengths(hands, wild=wild, ranking=ranking, bug=bug)
    is_lowball = _read_options(wild, ranking, bug).is_lowball
    return np.asarray((LOW - values if is_lowball else values) >> CATEGORY_SHIFT)


def _read_options(wild: object, ranking: object, bug: object) -> PokerOptions:
    if wild is None and ranking == "high" and bug is False:  # reading options takes longer than rating a hand
        return _USUAL
    return RULES.options(None, {"wild": wild, "ranking": ranking, "bug": bug, "jokers": 2})


def _read_array(hands: ArrayLike) -> Array:
    try:
        cards = np.asarray(hands)
    except ValueError:
        cards = np.empty(0)
    if cards.dtype.kind not in "iu" or cards.shape[-1:] != (HAND_SIZE,):
        raise KibitzError("Give an array of whole numbers with five cards in each row, or use `poker_hand` for text.")
    return cards
