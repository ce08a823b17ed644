"""The moves of Hearts: each is made once, and then looked up."""

from functools import cache, lru_cache
from itertools import combinations, permutations
from math import comb

import numpy as np

from kibitz.core.bits import lowest, without_lowest
from kibitz.core.cards import DECK, Cards, cards_in, read_cards, tidy
from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array, kernel
from kibitz.engine.moves import Move
from kibitz.games.hearts.rules.kernels import PASS_SIZE

PLAYS = tuple(Move("play", (card,), spoken=False) for card in DECK)


def passes(hand: Cards, scatters: bool = False) -> tuple[Move, ...]:
    """One `take` fetches a hand's passes ten times as fast as a look-up for each."""
    if scatters:
        return _scatter_passes(hand)
    places = np.empty(comb(hand.bit_count(), PASS_SIZE), np.int64)
    _find_passes(hand, places)
    return tuple(_every_pass().take(places).tolist())


@lru_cache(maxsize=16)
def _scatter_passes(hand: Cards) -> tuple[Move, ...]:
    return tuple(Move("pass", cards) for cards in permutations(cards_in(hand), PASS_SIZE))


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
    """The verb may be left out: one card is a play, and several are a pass, whose order may matter."""
    if known := _by_text().get(text):
        return known
    words = tidy(text)
    cards = read_cards(words[4:] if words.startswith(("PASS", "PLAY")) else words)
    if not cards or max(cards) not in DECK:
        raise KibitzError('Name a card of the 52 to play, as in "QS", or three to pass, as in "pass 2C 3D QS".')
    if len(cards) == 1 and not words.startswith("PASS"):
        return PLAYS[cards[0]]
    if words.startswith("PLAY"):
        raise KibitzError('Play one card at a time, as in "QS". To pass three, write "pass" before them.')
    return Move("pass", cards)
