"""How the cards lie at the start of a deal, and the shuffle that puts them there."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from typing import Any

import numpy as np

from kibitz.core.errors import KibitzError, counted
from kibitz.engine.moves import Turn

Pile = tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Layout:
    """All the chance in one deal."""

    hands: tuple[Pile, ...]
    stock: Pile  # top first
    cut: int | None = None  # how many cards the cutter lifted, in a game with a cut
    reshuffle: Pile = ()  # the whole deck, in the order that cards take when shuffled into a new stock


@dataclass(frozen=True, slots=True)
class Arrangement:
    """As much of a layout as a user or a record has fixed. The shuffle decides the rest."""

    hands: Sequence[Pile | None] | None = None
    stock: Pile = ()
    cut: int | None = None
    reshuffle: Pile = ()


AS_SHUFFLED = Arrangement()


def shuffled(cards: Sequence[Any], key: str) -> Pile:
    """The order that `key` gives these cards. It rests on SHAKE-256 alone, so no machine or release changes it."""
    lots = np.frombuffer(hashlib.shake_256(key.encode()).digest(8 * len(cards)), "<u8")
    return itemgetter(*lots.argsort(kind="stable").tolist())(cards) if len(cards) > 1 else tuple(cards)


def picked(numbers: range, key: str) -> int:
    return numbers[int.from_bytes(hashlib.shake_256(key.encode()).digest(8)) % len(numbers)]


def dealt(deck: Pile, sizes: Sequence[int], arranged: Arrangement) -> tuple[tuple[Pile, ...], Pile]:
    """Hands and a stock from the top of `deck`, around the cards that are arranged already."""
    hands, stock = [None] * len(sizes) if arranged.hands is None else arranged.hands, arranged.stock
    fixed = _checked(deck, sizes, hands, stock) if stock or arranged.hands is not None else None
    rest = iter([card for card in deck if card not in fixed] if fixed else deck)
    full = tuple([tuple(sorted(hand or islice(rest, size))) for hand, size in zip(hands, sizes, strict=True)])
    return full, (*stock, *rest)


def _checked(deck: Pile, sizes: Sequence[int], hands: Sequence[Pile | None], stock: Pile) -> set[Any]:
    if len(hands) != len(sizes):
        raise KibitzError(f"This game deals {counted(len(sizes), 'hand')}, not {len(hands)}.")
    fixed = set()
    for card in chain(*filter(None, hands), stock):
        if card in fixed:
            raise KibitzError(f"{card} is dealt twice. There is only one of each card.")
        if card not in deck:
            raise KibitzError(f"{card} is not in this game's deck. Leave it out, or change the options.")
        fixed.add(card)
    for seat, (hand, size) in enumerate(zip(hands, sizes, strict=True)):
        if hand is not None and len(hand) != size:
            raise KibitzError(f"Seat {seat} must be dealt {counted(size, 'card')}, not {len(hand)}.")
    if len(stock) > (room := len(deck) - sum(sizes)):
        raise KibitzError(f"The stock holds {counted(room, 'card')} once the hands are dealt, not {len(stock)}.")
    return fixed


Determinization = tuple[Arrangement, Sequence[Turn]]  # how a deal lay, and its moves so far
