"""A deal before its cards: the options as the kernels keep them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from kibitz.core.cards import Cards
from kibitz.core.jit import Array
from kibitz.games.hearts.rules.kernels import DEAL, HEARTS, JACK, POINT_CARDS, worth_of
from kibitz.games.hearts.rules.options import MOONS, HeartsOptions


def breakers(options: HeartsOptions) -> Cards:
    return POINT_CARDS if options.queen_breaks_hearts else HEARTS


def new_state(options: HeartsOptions, direction: str, hands: Sequence[Cards] = ()) -> Array:
    barred, bonus = 0 if options.first_trick_points else POINT_CARDS, JACK if options.jack_of_diamonds else 0
    rules = options.players, options.deck, options.shift(direction), breakers(options), barred, bonus
    state = np.frombuffer(bytearray(_blank(*rules, options.scoring == "spot", MOONS.index(options.moon))), DEAL)
    state["hands"][0, : len(hands)] = hands
    return state


@cache
def _blank(*rules: int) -> bytes:
    """They are the struct's first fields."""
    return np.array(rules, np.int64).tobytes().ljust(DEAL.itemsize, b"\0")


def points_in(options: HeartsOptions, cards: Cards) -> int:
    """What these cards cost, short of a moon."""
    return worth_of(new_state(options, "hold"), cards)
