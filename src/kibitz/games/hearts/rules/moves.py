"""The moves of Hearts: each is made once, and then looked up."""

from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.cards import DECK, Cards, read_cards, tidy
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array, kernel
from kibitz.engine.moves import Move
from kibitz.games.hearts.rules.kernels import HAND_SIZE, PASS_SIZE

PLAYS = tuple(Move("play", (card,), spoken=False) for card in DECK)
_PASSES_IN_A_HAND = comb(HAND_SIZE, PASS_SIZE)


def passes(hand: Cards) -> tuple[Move, ...]:
    """A full hand's 286 passes. One `take` fetches them ten times as fast as a look-up for each."""
    places = np.empty(_PASSES_IN_A_HAND, np.int64)
    _find_passes(hand, places)
    return tuple(_every_pass().take(places).tolist())


@cache
def _every_pass() -> Array:
    """Ordered by the highest card, then the middle one, then the lowest."""
    descending = combinations(DECK[::-1], PASS_SIZE)
    return np.array([Move("pass", cards[::-1]) for cards in descending][::-1], object)


@cache
def _by_text() -> dict[str, Move]:
    return {move: move for move in (*PLAYS, *_every_pass())}


@kernel
def _find_passes(hand: Cards, places: Array) -> None:
    found, lows = 0, hand
    while lows:
        low, lows = lowest(lows), without_lowest(lows)
        middles = lows
        while middles:
            middle, middles = lowest(middles), without_lowest(middles)
            highs = middles
            while highs:
                high, highs = lowest(highs), without_lowest(highs)
                places[found] = high * (high - 1) * (high - 2) // 6 + middle * (middle - 1) // 2 + low
                found += 1


def read_move(text: str) -> Move:
    """The verb may be left out: one card is a play, and several are a pass."""
    if known := _by_text().get(text):
        return known
    words = tidy(text)
    cards = tuple(sorted(read_cards(words[4:] if words.startswith(("PASS", "PLAY")) else words)))
    if not cards or cards[-1] not in DECK:
        raise KibitzError('Name a card of the 52 to play, as in "QS", or three to pass, as in "pass 2C 3D QS".')
    if len(cards) == 1 and not words.startswith("PASS"):
        return PLAYS[cards[0]]
    if words.startswith("PLAY"):
        raise KibitzError('Play one card at a time, as in "QS". To pass three, write "pass" before them.')
    return Move("pass", cards)
